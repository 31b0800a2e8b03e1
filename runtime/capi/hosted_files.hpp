#pragma once

#include <deque>
#include <mutex>
#include <utility>

#include "cellstep/data_files.hpp"

namespace cellstep::capi {

/// Data files, with the problems whose messages a caller may be pointing to.
struct HostedFiles {
  explicit HostedFiles(DataFiles opened) : files(std::move(opened)) {}

  DataFiles files;
  std::mutex mutex;                  ///< guards `problems`
  std::deque<DataProblem> problems;  ///< a deque never moves them
};

}  // namespace cellstep::capi
