// The list behind `DataFiles::problems`.
#pragma once

#include <mutex>
#include <unordered_set>
#include <vector>

#include "dat/failure.hpp"

namespace cellstep::dat {

/// Any number of threads may call it at once. A problem that is met again is not listed again.
class ProblemLog {
 public:
  /// Puts the record's name in front of `cause`.
  void add(DataProblemKind kind, RecordId record, const std::string& cause);
  /// For a record that cannot be used at all. The error must name it already.
  void add(RecordId record, const Error& error);
  /// For a part of a record that is left out because of `error`.
  void add_dropped(RecordId record, const std::string& part, const Error& error);

  [[nodiscard]] std::vector<DataProblem> from(std::size_t first) const;

 private:
  void insert(DataProblem problem);

  mutable std::mutex mutex_;
  std::vector<DataProblem> problems_;
  std::unordered_set<std::string> messages_;
  bool has_damage_ = false;
  bool is_full_ = false;
};

}  // namespace cellstep::dat
