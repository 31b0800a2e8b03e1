#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <vector>

#include "cellstep/cellstep.hpp"
#include "support/flat_records.hpp"

namespace cellstep::test {

using Ids = std::vector<LandblockId>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A flat map whose builds a test can hold up, spoil and watch.
class FlatSource {
 public:
  [[nodiscard]] DataFiles files() {
    const auto list = [this](DataFile file, std::uint32_t first, std::uint32_t last) {
      std::vector<std::uint32_t> ids = flat_record_ids(file, first, last);
      std::erase_if(ids, [&](std::uint32_t id) { return missing.contains(id >> 16U); });
      return ids;
    };
    return *DataFiles::from_records({[this](auto... key) { return read(key...); }, list});
  }

  /// Makes every read of a landblock wait, or lets them all go on.
  void hold(bool held) {
    const std::lock_guard lock(mutex_);
    held_ = held;
    changed_.notify_all();
  }
  /// Waits for a read of a landblock to begin. The deadline only keeps a failure from hanging.
  [[nodiscard]] bool comes_to_read(LandblockId id) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::minutes(2),
                             [&] { return std::ranges::count(reads_, id) > 0; });
  }
  /// The landblocks that were read, in order.
  [[nodiscard]] Ids reads() {
    const std::lock_guard lock(mutex_);
    return reads_;
  }

  // Set these while no build can be running.
  std::set<std::uint32_t> missing, damaged, throwing;

 private:
  std::optional<std::vector<std::uint8_t>> read(DataFile file, std::uint32_t record) {
    if (!is_landblock_record(file, record)) return flat_record(file, record);
    const auto id = static_cast<LandblockId>(record >> 16U);
    std::unique_lock lock(mutex_);
    reads_.push_back(id);
    changed_.notify_all();
    changed_.wait(lock, [&] { return !held_; });
    if (throwing.contains(id)) throw 0;  // not a std::exception
    if (damaged.contains(id)) return std::vector<std::uint8_t>(7);
    return missing.contains(id) ? std::nullopt : flat_record(file, record);
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  bool held_ = false;
  Ids reads_;
};

/// The landblocks within `radius` of one, ascending.
inline Ids square_around(int center, int radius = 1) {
  Ids ids;
  for (int x = -radius; x <= radius; ++x) {
    for (int y = -radius; y <= radius; ++y) {
      ids.push_back(static_cast<LandblockId>(center + x * 256 + y));
    }
  }
  return ids;
}

/// The landblocks that have terrain in a world, ascending.
inline Ids resident_in(const World& world) {
  Ids ids;
  for (CellId id = 0; id <= 0xFEFE; ++id) {
    if (world.is_resident(id << 16U)) ids.push_back(static_cast<LandblockId>(id));
  }
  return ids;
}

inline Pose middle_of(LandblockId id) { return {CellId{id} << 16U, {100, 100, 0}}; }

class Streaming : public testing::Test {
 protected:
  static constexpr int delay_ticks = 64;

  ~Streaming() override { source.hold(false); }

  void spawn(ObjectId id, const Pose& pose) {
    ASSERT_TRUE(world.apply({id, Spawn{{.shape = ball, .pose = pose}}}));
  }
  void log_in(ObjectId id, const Pose& pose) {
    spawn(id, pose);
    ASSERT_TRUE(streamer.follow(id));
  }
  void teleport(ObjectId id, const Pose& pose) {
    ASSERT_TRUE(world.apply({id, SetPosition{pose}}));
  }

  void update() {
    ASSERT_TRUE(streamer.update(world));
    log.insert(log.end(), streamer.events().begin(), streamer.events().end());
  }
  void wait() {
    ASSERT_TRUE(streamer.wait(world));
    log.insert(log.end(), streamer.events().begin(), streamer.events().end());
  }
  void run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      update();
      ASSERT_TRUE(world.step());
    }
  }
  void outlast_the_delay() { run(2 * delay_ticks); }

  /// The landblocks of the events of one kind so far, in order.
  [[nodiscard]] Ids logged(StreamEventKind kind) const {
    Ids ids;
    for (const StreamEvent& event : log) {
      if (event.kind == kind) ids.push_back(event.landblock);
    }
    return ids;
  }
  [[nodiscard]] Presence presence(ObjectId id) const { return world.object(id)->presence; }

  FlatSource source;
  World world = *World::create({.tick_rate = 32, .threads = 2});  // its ticks are exact in binary
  ShapeId ball = *world.define_shape(
      {.radius = 0.5F, .height = 1, .step_down = 1, .spheres = {{{0, 0, 0.5F}, 0.5F}}});
  Streamer streamer = *Streamer::create(source.files(), {.withdraw_after = 2});
  std::vector<StreamEvent> log;
};

}  // namespace cellstep::test
