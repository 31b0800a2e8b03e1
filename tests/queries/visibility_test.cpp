#include <gmock/gmock.h>

#include <map>
#include <set>

#include "../jobs/allocation_watch.hpp"
#include "stage.hpp"

namespace cellstep::stage {
namespace {

using Delta = std::tuple<ObjectId, ObjectId, bool>;
using Deltas = std::vector<Delta>;

Deltas deltas_of(const World& world) {
  Deltas deltas;
  for (const Sighting& s : world.sightings()) deltas.emplace_back(s.observer, s.object, s.entered);
  return deltas;
}

/// The rule on every pair of objects in a province, with time in ticks.
class EveryPair {
 public:
  void observe(ObjectId id, const Observe& settings, int delay) {
    observers_[id].settings = settings;
    observers_[id].delay = delay;
  }
  void forget(ObjectId id, ObjectId other) {
    if (observers_.contains(id)) observers_[id].ticks_unseen.erase(other);
  }
  void stop(ObjectId id) { observers_.erase(id); }
  void despawn(ObjectId id) {
    stop(id);
    despawned_.insert(id);
  }

  Deltas tick(const World& world) {
    std::vector<ObjectState> objects;
    for (const ObjectId id : world.object_ids()) objects.push_back(*world.object(id));
    Deltas deltas;
    for (auto& [id, observer] : observers_) {
      const ObjectState self = *world.object(id);
      const std::set<CellId> rooms = rooms_seen_from(self.pose.cell, world);
      const Observe& settings = observer.settings;
      std::erase_if(observer.ticks_unseen, [&](const auto& entry) {
        const std::optional<ObjectState> other = world.object(entry.first);
        const bool is_gone = despawned_.contains(entry.first) ||
                             other->presence == Presence::outside ||
                             settings.ignored.has(other->kind);
        if (is_gone) deltas.emplace_back(self.id, entry.first, false);
        return is_gone;
      });
      for (auto& entry : observer.ticks_unseen) ++entry.second;
      for (const ObjectState& other : objects) {
        const float keep_range = observer.ticks_unseen.contains(other.id) ? settings.keep_range : 0;
        if (!settings.ignored.has(other.kind) &&
            sees(self, std::max(settings.range, keep_range), rooms, other) &&
            observer.ticks_unseen.insert_or_assign(other.id, 0).second) {
          deltas.emplace_back(id, other.id, true);
        }
      }
      std::erase_if(observer.ticks_unseen, [&, delay = observer.delay](const auto& entry) {
        if (entry.second > delay) deltas.emplace_back(self.id, entry.first, false);
        return entry.second > delay;
      });
    }
    despawned_.clear();
    std::sort(deltas.begin(), deltas.end());
    return deltas;
  }

  /// Compares `known_to` and `observers_of` with the sum of the sightings so far.
  void check_lists(const World& world, ObjectId last_id) const {
    std::map<ObjectId, std::vector<ObjectId>> known;
    std::map<ObjectId, std::vector<ObjectId>> known_by;
    for (const auto& [id, observer] : observers_) {
      for (const auto& entry : observer.ticks_unseen) {
        known[id].push_back(entry.first);
        known_by[entry.first].push_back(id);
      }
    }
    for (ObjectId id = 1; id <= last_id; ++id) {
      ASSERT_EQ(world.known_to(id), known[id]) << id << ", tick " << world.tick();
      ASSERT_EQ(world.observers_of(id), known_by[id]) << id << ", tick " << world.tick();
    }
  }

 private:
  struct Observer {
    Observe settings;
    int delay = 0;
    std::map<ObjectId, int> ticks_unseen;
  };

  static std::set<CellId> rooms_seen_from(CellId cell, const World& world) {
    if (cell == porch || cell == back_room) return {porch, back_room};
    if (!in_dungeon(cell)) return {};
    if (cell == first_vault) return {cell, cell + 1, cell + 2};
    if (cell == first_vault + 4) return {cell - 1, cell, cell + 1};
    std::set<CellId> rooms;
    for (CellId next = cell; world.is_resident(next); ++next) rooms.insert(next);
    for (CellId next = cell; world.is_resident(next); --next) rooms.insert(next);
    return rooms;
  }
  static bool sees(const ObjectState& self, float range, const std::set<CellId>& rooms,
                   const ObjectState& other) {
    const auto under_sky = [](CellId cell) { return (cell & 0xFFFFU) < 0x100 || cell == porch; };
    if (self.presence != Presence::resident || other.presence != Presence::resident ||
        other.id == self.id || other.flags.has(Flag::hidden)) {
      return false;
    }
    const Vec3 apart = offset_between(self.pose.position(), other.pose.position());
    return rooms.contains(other.pose.cell) ||
           (under_sky(self.pose.cell) && under_sky(other.pose.cell) &&
            apart.x * apart.x + apart.y * apart.y <= range * range);
  }

  std::map<ObjectId, Observer> observers_;
  std::set<ObjectId> despawned_;
};

class BusyProvince : public Stage {
 public:
  static constexpr ObjectId objects = 400;

  BusyProvince(unsigned threads, std::uint32_t largest_batch) : Stage(threads, largest_batch) {
    build_province(*this, chance_, objects);
    for (ObjectId id = 1; id <= objects; id += 4) observe(id);
  }

  /// Runs a tick, perhaps from a snapshot taken after its commands, and answers with what it should
  /// have sighted.
  Deltas play(bool restored) {
    for (unsigned count = chance_.below(2) * 8; count > 0; --count)
      meddle(1 + chance_.below(objects));
    for (int count = 0; count < 4; ++count) forget_something(1 + chance_.below(objects));
    EXPECT_TRUE(world.tick() != 15 || world.withdraw_cell(first_vault + 2));
    EXPECT_TRUE(world.tick() != 22 || world.withdraw_landblock(scenes::home));
    if (world.tick() == 26) publish(LandblockDef(landblocks[0]));
    if (world.tick() == 30) publish(LandblockDef(landblocks[1]));
    if (restored) world = *World::restore(*world.save(), {.threads = 2});
    if (world.tick() > 3) expected_.check_lists(world, objects);
    step();
    Deltas deltas = expected_.tick(world);
    if (world.tick() > 3) expected_.check_lists(world, objects);
    return deltas;
  }

 private:
  void observe(ObjectId id) {
    const float range = chance_.below(8) == 0 ? chance_.between(0, 3) : chance_.between(10, 130);
    const int delay = static_cast<int>(chance_.below(3) * 4);
    Observe settings{range, static_cast<float>(delay) / 30};
    if (chance_.below(3) == 0) settings.keep_range = chance_.between(0, 190);
    if (chance_.below(4) == 0) settings.ignored = Kinds::from_bits(chance_.below(256));
    if (world.apply({id, settings})) expected_.observe(id, settings, delay);
  }
  void forget_something(ObjectId id) {
    const std::vector<ObjectId> known = world.known_to(id);
    if (known.empty()) return;
    const ObjectId other = known[chance_.below(static_cast<unsigned>(known.size()))];
    apply(id, Forget{other});
    expected_.forget(id, other);
  }
  void meddle(ObjectId id) {
    const Position place = somewhere(*this, chance_);
    const std::optional<ObjectState> state = world.object(id);
    if (!state) return spawn_something(*this, chance_, id, place);
    switch (chance_.below(8)) {
      case 0: apply(id, SetPosition{{place.cell, place.origin}}); break;
      case 1: apply(id, SetFlags{.with = {Flag::hidden}}); break;
      case 2: apply(id, LeaveWorld{}); break;
      case 3: apply(id, SetVelocity{chance_.in_box({-30, -30, 2}, {30, 30, 9})}); break;
      case 4:
        apply(id, StopObserving{});
        expected_.stop(id);
        [[fallthrough]];
      case 5:
        apply(id, SetFlags{.without = {Flag::hidden}});
        if (chance_.below(4) != 0) observe(id);
        break;
      default:
        apply(id, Despawn{});
        expected_.despawn(id);
        if (chance_.below(2) == 0) spawn_something(*this, chance_, id, state->pose.position());
        if (chance_.below(2) == 0) observe(id);
    }
  }

  Chance chance_{11};
  EveryPair expected_;
};

TEST(Visibility, EqualsTheRuleOnEveryPairWhateverTheThreadsBatchesAndSnapshots) {
  std::set<std::uint64_t> hashes;
  for (const unsigned threads : thread_counts) {
    BusyProvince province(threads, 128 / threads);
    std::size_t left = 0;
    for (int tick = 1; tick <= 50; ++tick) {
      const Deltas expected = province.play(threads == 2 && tick % 5 == 0);
      ASSERT_EQ(deltas_of(province.world), expected) << threads << " threads, tick " << tick;
      for (const Delta& delta : expected) left += std::get<bool>(delta) ? 0 : 1;
    }
    EXPECT_GT(left, 1000U);
    hashes.insert(province.world.hash());
  }
  EXPECT_EQ(hashes.size(), 1U);
}

class TwoInAField : public testing::Test, public Stage {
 protected:
  TwoInAField() {
    publish(scenes::flat_ground());
    spawn(1, scenes::human(), {first_cell, {10, 10, scenes::standing}});
    spawn(2, scenes::human(), {first_cell, {122, 10, scenes::standing}});
    apply(1, Observe{});
    step();
  }
  void put_second_at(float x) { apply(2, SetPosition{{first_cell, {x, 10, scenes::standing}}}); }
};

TEST_F(TwoInAField, WhatLeavesIsForgottenAfter25Seconds) {
  EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, true}}));
  put_second_at(123);
  for (int tick = 0; tick < 750; ++tick) {
    step();
    ASSERT_EQ(deltas_of(world), Deltas{});
  }
  step();
  EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, false}}));
}

TEST_F(TwoInAField, AReusedIdIsAStranger) {
  apply(2, Despawn{});
  spawn(2, scenes::human(), {first_cell, {122, 10, scenes::standing}});
  step();
  EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, false}, {1, 2, true}}));
}

TEST_F(TwoInAField, WhatLeavesTheWorldOrIsContainedIsGoneAtOnce) {
  for (const Command::Action& exit :
       std::initializer_list<Command::Action>{LeaveWorld{}, ExitWorld{}, Contain{}}) {
    const Pose pose = world.object(2)->pose;
    apply(2, exit);
    step();
    EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, false}}));
    apply(2, EnterWorld{pose});
    step();
    EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, true}}));
  }
}

TEST_F(TwoInAField, WhatIsKnownIsKeptFartherThanItIsFirstSeen) {
  apply(1, Observe{.range = 50, .forget_after = 0, .keep_range = 120});
  for (const auto& [x, expected] : std::vector<std::pair<float, Deltas>>{
           {129, {}}, {131, {{1, 2, false}}}, {61, {}}, {59, {{1, 2, true}}}, {129, {}}}) {
    put_second_at(x);
    step();
    EXPECT_EQ(deltas_of(world), expected) << x;
  }
}

TEST_F(TwoInAField, WhatIsForgottenInViewEntersAgain) {
  apply(1, Forget{2});
  apply(2, Forget{1});  // it is no observer
  EXPECT_TRUE(world.known_to(1).empty() && world.observers_of(2).empty());
  step();
  EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, true}}));
}

TEST_F(TwoInAField, AnObserverMayIgnoreAllButSomeKinds) {
  spawn(3, scenes::ball(0.2F), {first_cell, {15, 10, 21}}, Kind::item);
  apply(1, Observe{.ignored = Kinds::all() - Kinds{Kind::item}});
  world = *World::restore(*world.save(), {.threads = 1});
  step();
  EXPECT_EQ(deltas_of(world), (Deltas{{1, 2, false}, {1, 3, true}}));
}

TEST_F(TwoInAField, TheMemoryIsInTheHash) {
  const std::uint64_t knowing = world.hash();
  apply(1, Observe{});
  EXPECT_EQ(world.hash(), knowing);
  apply(1, StopObserving{});
  apply(1, Observe{});
  EXPECT_NE(world.hash(), knowing);
}

TEST_F(TwoInAField, ComingAndGoingAllocatesNothing) {
  apply(1, Observe{.forget_after = 0});
  const auto come_and_go = [&] {
    for (const float x : {150.0F, 100.0F}) {
      put_second_at(x);
      step();
      EXPECT_EQ(world.sightings().size(), 1U);
    }
  };
  for (int round = 0; round < 4; ++round) come_and_go();
  const std::size_t bytes = world.bytes();
  const jobs::AllocationWatch watch;
  for (int round = 0; round < 40; ++round) come_and_go();
  EXPECT_EQ(watch.count(), 0U);
  EXPECT_EQ(world.bytes(), bytes);
}

}  // namespace
}  // namespace cellstep::stage
