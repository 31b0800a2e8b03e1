#pragma once

#include <cstdint>
#include <span>

#include "core/tick/crew.hpp"

namespace cellstep::detail {

/// One step's busy batches, shared out among jobs so that each has about as many busy objects. A
/// job keeps its batches through all phases, and so, mostly, does a thread's cache.
class Plan {
 public:
  struct Share {
    std::uint32_t batch;
    std::uint32_t first_intent;
  };

  /// `grain` is the fewest objects that are worth a job.
  void make(jobs::Batches& batches, const Crew& crew, std::size_t grain);

  [[nodiscard]] std::size_t job_count() const { return ends_.size(); }
  [[nodiscard]] std::span<const Share> shares() const { return shares_; }
  [[nodiscard]] std::span<const Share> shares_of(const Job& job) const {
    const std::size_t first = job.number == 0 ? 0 : ends_[job.number - 1];
    return shares().subspan(first, ends_[job.number] - first);
  }
  [[nodiscard]] std::size_t bytes() const { return jobs::capacity_bytes(shares_, ends_, intents); }

  jobs::Vector<physics::Intent> intents;

 private:
  jobs::Vector<Share> shares_;
  jobs::Vector<std::size_t> ends_;
};

/// The busy members of a batch, in its order.
struct BusyMembers {
  std::array<std::uint8_t, jobs::batch_capacity> places;
  std::array<Object*, jobs::batch_capacity> objects;
  std::size_t size = 0;

  BusyMembers(Scene& scene, std::uint32_t batch) {
    const jobs::Batch& members = scene.index.batches[batch];
    const std::uint32_t count = scene.index.batches.summary(batch).size;
    for (std::uint32_t place = 0; place < count; ++place) {
      places[size] = static_cast<std::uint8_t>(place);
      size += members.busy[place] ? 1 : 0;
    }
    for (std::size_t index = 0; index < size; ++index) {
      objects[index] = &scene.objects[members.item[places[index]]];
    }
  }

  /// Visits each `(index, object)`. Batches are in scrambled order, which no hardware prefetcher
  /// follows, so objects and then the first `agent_bytes` of their agents are fetched ahead.
  template <class Visit>
  void for_each(std::size_t agent_bytes, Visit&& visit) const {
    constexpr std::size_t lead = 6;
    const auto fetch_object = [&](std::size_t index) {
      if (index < size) jobs::prefetch(objects[index], sizeof(Object));
    };
    const auto fetch_agent = [&](std::size_t index) {
      if (index < size) jobs::prefetch(objects[index]->agent, agent_bytes);
    };
    for (std::size_t index = 0; index < 2 * lead; ++index) fetch_object(index);
    for (std::size_t index = 0; index < lead; ++index) fetch_agent(index);
    for (std::size_t index = 0; index < size; ++index) {
      fetch_object(index + 2 * lead);
      fetch_agent(index + lead);
      visit(index, *objects[index]);
    }
  }
};

}  // namespace cellstep::detail
