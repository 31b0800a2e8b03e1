#pragma once

#include <array>
#include <span>

#include "core/tick/plan.hpp"
#include "motion/object_run.hpp"

namespace cellstep::detail {

/// Goes through a job's batches, making a run of some members of each.
class BatchWalk {
 public:
  enum class Members : std::uint8_t { busy, moving };

  BatchWalk(Scene& scene, std::span<const Plan::Share> shares, Members members);

  /// Moves to the next batch, or the first. False when there is none.
  bool next();

  [[nodiscard]] const Plan::Share& share() const { return shares_[next_ - 1]; }
  /// Where in its batch the run's `index`th object is.
  [[nodiscard]] std::uint32_t place(std::size_t index) const { return places_[index]; }
  [[nodiscard]] physics::ObjectRun run() const {
    return {objects_.data(), size_, {upcoming_.data(), upcoming_size_, terrain_}};
  }

 private:
  [[nodiscard]] jobs::MemberBits chosen_in(std::uint32_t batch) const;
  void list_upcoming();

  Scene& scene_;
  std::span<const Plan::Share> shares_;
  Members members_;
  std::size_t next_ = 0;
  std::size_t size_ = 0;
  std::size_t upcoming_size_ = 0;
  const physics::Terrain* terrain_ = nullptr;
  std::array<Object*, jobs::batch_capacity> objects_;
  std::array<std::uint8_t, jobs::batch_capacity> places_;
  std::array<const Object*, jobs::batch_capacity> upcoming_;
};

}  // namespace cellstep::detail
