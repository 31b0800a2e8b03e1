#include "dat/problems.hpp"

#include <utility>

#include "cellstep/limits.hpp"

namespace cellstep::dat {
namespace {

DataProblemKind left_out_as(const Error& error) {
  return error.code == ErrorCode::over_limit ? DataProblemKind::over_limit
                                             : DataProblemKind::dropped;
}

}  // namespace

void ProblemLog::add(DataProblemKind kind, RecordId record, const std::string& cause) {
  insert({kind, record.file, record.id, name_of(record) + ": " + cause});
}

void ProblemLog::add(RecordId record, const Error& error) {
  const bool damaged = error.code == ErrorCode::bad_file;
  insert({damaged ? DataProblemKind::damaged : left_out_as(error), record.file, record.id,
          error.message});
}

void ProblemLog::add_dropped(RecordId record, const std::string& part, const Error& error) {
  add(left_out_as(error), record, part + " is left out: " + error.message);
}

std::vector<DataProblem> ProblemLog::from(std::size_t first) const {
  const std::scoped_lock lock(mutex_);
  if (first >= problems_.size()) return {};
  return {problems_.begin() + static_cast<std::ptrdiff_t>(first), problems_.end()};
}

void ProblemLog::insert(DataProblem problem) {
  const std::scoped_lock lock(mutex_);
  if (messages_.contains(problem.message)) return;
  if (problem.kind == DataProblemKind::damaged && !has_damage_) {
    has_damage_ = true;  // listed even over the limit, or damaged files could pass for sound ones
  } else if (problems_.size() >= limits::max_data_problems) {
    if (std::exchange(is_full_, true)) return;
    problem = {DataProblemKind::over_limit, problem.file, 0,
               "there are more problems, which are not listed"};
  }
  problems_.push_back(std::move(problem));
  messages_.insert(problems_.back().message);
}

}  // namespace cellstep::dat
