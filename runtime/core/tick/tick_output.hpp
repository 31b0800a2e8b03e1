#pragma once

#include "cellstep/world.hpp"
#include "core/state/event_merger.hpp"
#include "core/tick/change_list.hpp"
#include "core/tick/job_runner.hpp"

namespace cellstep::detail {

/// What a tick leaves for the host to read.
class TickOutput {
 public:
  /// Merges and empties the logs of events.
  void gather_events(Scene& scene, JobRunner& runner);

  [[nodiscard]] std::span<const Event> events() const { return {events_.data(), event_count_}; }
  [[nodiscard]] std::span<const Change> changes() const { return change_list.changes(); }
  [[nodiscard]] std::size_t bytes() const;

  jobs::Vector<Command> applied;
  jobs::Vector<Timing> timings;
  TickStats stats;
  ChangeList change_list;

 private:
  EventMerger merger_;
  jobs::Vector<Event> events_;  // never shortened, which spares constructing events twice
  std::size_t event_count_ = 0;
};

}  // namespace cellstep::detail
