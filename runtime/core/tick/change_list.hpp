#pragma once

#include <span>

#include "cellstep/world.hpp"
#include "core/tick/job_runner.hpp"

namespace cellstep::detail {

/// Lists the objects that differ from when they were last listed, by ascending id.
///
/// It is a sample sort. Each job of one fork sorts what it finds among its slots, and each job of
/// the next takes one range of ids from all of those.
class ChangeList {
 public:
  void gather(Scene& scene, JobRunner& runner);

  [[nodiscard]] std::span<const Change> changes() const { return {changes_.data(), count_}; }
  [[nodiscard]] std::size_t bytes() const {
    return jobs::capacity_bytes(listed_, found_, merged_, spare_, runs_, samples_, changes_);
  }

 private:
  using Entry = ObjectStore::Entry;

  struct Listed {
    Change change;
    std::uint32_t generation = 0;
  };

  /// Gives the changed objects of some slots, by id.
  std::span<const Entry> find(Scene& scene, Job& job, Slot first, Slot last);
  /// Notes an object's present state, and says whether that is news.
  bool update(const Object& object, Slot slot);
  void take_samples(std::size_t ranges);
  void copy_range(std::size_t range, std::size_t ranges);

  jobs::Vector<Listed> listed_;  // by slot
  jobs::Vector<Entry> found_;
  jobs::Vector<Entry> merged_;
  jobs::Vector<Entry> spare_;
  jobs::Vector<std::span<const Entry>> runs_;  // of `found_`, by job
  jobs::Vector<ObjectId> samples_;
  jobs::Vector<Change> changes_;
  std::size_t count_ = 0;
};

}  // namespace cellstep::detail
