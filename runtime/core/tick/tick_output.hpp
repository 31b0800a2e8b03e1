#pragma once

#include "cellstep/world.hpp"
#include "core/state/event_merger.hpp"
#include "core/tick/job_runner.hpp"

namespace cellstep::detail {

/// What a tick leaves for the host to read.
class TickOutput {
 public:
  /// Merges and empties the logs of events.
  void gather_events(Scene& scene, JobRunner& runner);
  /// Lists the objects that differ from when they were last listed.
  void gather_changes(Scene& scene, JobRunner& runner);

  [[nodiscard]] std::span<const Event> events() const { return {events_.data(), event_count_}; }
  [[nodiscard]] std::span<const Change> changes() const {
    return {changes_.data(), changed_.size()};
  }
  [[nodiscard]] std::size_t bytes() const;

  jobs::Vector<Command> applied;
  jobs::Vector<Timing> timings;
  TickStats stats;

 private:
  struct Listed {
    Change change;
    std::uint32_t generation = 0;
  };

  EventMerger merger_;
  jobs::Vector<Event> events_;  // never shortened, which spares constructing events twice
  std::size_t event_count_ = 0;

  jobs::Vector<Listed> listed_;  // by slot
  jobs::Vector<ObjectStore::Entry> changed_;
  jobs::Vector<ObjectStore::Entry> spare_;
  jobs::Vector<Change> changes_;
};

}  // namespace cellstep::detail
