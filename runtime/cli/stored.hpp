// Snapshots and recordings as inputs.
#pragma once

#include "cellstep/storage.hpp"
#include "formats/text/failure.hpp"

namespace cellstep::cli {

/// The value of a read. Throws `Failure`: to the command line, a file that cannot be read is bad
/// input.
template <class T>
T must_read(Result<T> result) {
  if (!result && result.error().code == ErrorCode::io) {
    throw formats::Failure(ErrorCode::bad_file, result.error().message);
  }
  return formats::must(std::move(result));
}

}  // namespace cellstep::cli
