#include <cmath>

#include "fixture.hpp"
#include "support/difference.hpp"

namespace cellstep::test {
namespace {

class Recording : public Storage {
 protected:
  Bytes record_session() {
    must(world.record(log));
    sample::play_session(world);
    must(world.stop_recording());
    return read("log");
  }

  static Result<Replay> replayed(const std::string& path) {
    return caught([&] {
      Replay replay = must(Replay::open(path, small_def()));
      while (must(replay.step())) {
      }
      return replay;
    });
  }

  std::string log = folder.path("log");
};

TEST_F(Recording, RepeatsEveryKindOfCall) {
  record_session();
  Replay replay = must(replayed(log));
  EXPECT_EQ(replay.first_difference(), std::nullopt);
  EXPECT_FALSE(replay.cut_short());
  EXPECT_TRUE(must(replay.world().save()) == must(world.save()));
  EXPECT_FALSE(must(replay.step()));
}

TEST_F(Recording, RepeatsFaultyCallsAndLongTicksWithTheirEvents) {
  must(world.record(log));
  EXPECT_FALSE(world.apply({sample::runner, SetScale{NAN}}));
  EXPECT_FALSE(world.withdraw_cell(1));
  EXPECT_FALSE(world.advance(-1));
  for (std::uint64_t value = 0; value < 100'000; ++value) {
    must(world.apply({sample::runner, SetUserValue{value}}));
  }
  ASSERT_EQ(world.submit({sample::runner, StartMotion{Motion{99}}}), Submitted::queued);
  must(world.step());

  Replay replay = must(Replay::open(log));
  EXPECT_TRUE(must(replay.step()));
  EXPECT_EQ(replay.world().hash(), world.hash());
  EXPECT_EQ(event_difference(world.events(), replay.world().events()), "");
}

TEST_F(Recording, AReplayRaisesEventsThatTheHostDidNotSelect) {
  world.select_events({});
  must(world.record(log));
  world.select_events({EventKind::move_done});
  must(world.apply({sample::runner, Despawn{}}));
  must(world.step());

  const auto despawned =
      testing::Contains(testing::AllOf(testing::Field(&Event::object, sample::runner),
                                       testing::Property(&Event::kind, EventKind::despawned)));
  Replay plain = must(Replay::open(log));
  EXPECT_TRUE(must(plain.step()));
  EXPECT_THAT(plain.world().events(), testing::Not(despawned));
  Replay full = must(Replay::open(log));
  full.select_events(EventKinds::all());
  EXPECT_TRUE(must(full.step()));
  EXPECT_THAT(full.world().events(), despawned);
  EXPECT_EQ(full.first_difference(), std::nullopt);
}

TEST_F(Recording, KeepsTheTimesOfEachTickAndTheNamesOfShapes) {
  const std::vector<std::string> names{"first", "", "third"};
  record_shape_names(world, std::vector<std::string>(4, "too early"));
  must(world.record(log));
  record_shape_names(world, names);
  std::vector<TickStats> originals;
  for (int tick = 0; tick < 3; ++tick) {
    must(world.step());
    originals.push_back(world.stats());
  }

  Replay replay = must(Replay::open(log));
  EXPECT_EQ(replay.recorded_phase_ms(), std::nullopt);
  for (const TickStats& original : originals) {
    ASSERT_TRUE(must(replay.step()));
    EXPECT_THAT(replay.recorded_phase_ms().value(),
                testing::Pointwise(testing::FloatEq(), original.phase_ms));
  }
  std::vector<std::string> read_back;
  for (const RecordedShape& shape : replay.shapes()) read_back.push_back(shape.name);
  EXPECT_THAT(read_back, testing::ElementsAre("first", "", "third", ""));
  EXPECT_FALSE(replay.shapes().at(0).def.spheres.empty());
}

TEST_F(Recording, RefusesATimeThatIsNoNumber) {
  must(world.record(log));
  must(world.step());
  const Bytes bytes = rewritten(read("log"), detail::FileKind::recording,
                                [](detail::BlockKind kind, Bytes& content) {
                                  if (kind == detail::BlockKind::calls)
                                    std::fill(content.end() - 4, content.end(), 0xFF);
                                });
  EXPECT_THAT(message_of(replayed(write("edited", bytes))), HasSubstr("phase_ms is negative or"));
}

TEST_F(Recording, EndsWithItsWorld) {
  must(world.record(log));
  EXPECT_THAT(message_of(world.record(folder.path("other"))), HasSubstr("has not been stopped"));
  must(world.step());
  world = sample::make_world();
  EXPECT_FALSE(world.recording());
  EXPECT_FALSE(must(replayed(log)).cut_short());
}

TEST_F(Recording, NamesTheFirstTickThatDiffers) {
  int ticks = 0;
  const Bytes bytes = rewritten(record_session(), detail::FileKind::recording,
                                [&](detail::BlockKind kind, Bytes& content) {
                                  if (kind == detail::BlockKind::tick && ++ticks >= 3) {
                                    content.back() ^= 1U;
                                  }
                                });
  EXPECT_EQ(must(replayed(write("edited", bytes))).first_difference(), 13U);
}

TEST_F(Recording, CutShortAnywhereReplaysToItsLastWholeTick) {
  must(world.record(log));
  std::map<std::size_t, std::uint64_t> hash_by_size{{read("log").size(), world.hash()}};
  for (std::uint64_t tick = 0; tick < 3; ++tick) {
    must(world.apply({sample::runner, SetUserValue{tick}}));
    must(world.step());
    hash_by_size[read("log").size()] = world.hash();
  }
  must(world.stop_recording());
  const Bytes bytes = read("log");
  const auto cut_to = [&](std::size_t size) {
    return replayed(write("cut", std::span(bytes).first(size)));
  };
  const std::size_t start = hash_by_size.begin()->first;
  EXPECT_THAT(message_of(cut_to(start - 1)), HasSubstr("it is cut short"));
  for (std::size_t size = start; size < bytes.size(); ++size) {
    const Replay replay = must(cut_to(size));
    ASSERT_TRUE(replay.cut_short());
    ASSERT_EQ(replay.world().hash(), std::prev(hash_by_size.upper_bound(size))->second) << size;
  }
}

TEST_F(Recording, DamageToAnyByteIsRefusedAndNeverTakenForACut) {
  const std::size_t start = must(world.save()).size();
  Bytes bytes = record_session();
  for (std::size_t at = start; at < bytes.size(); ++at) {
    bytes[at] ^= 0x10U;
    ASSERT_THAT(message_of(replayed(write("damaged", bytes))), HasSubstr("it is damaged")) << at;
    bytes[at] ^= 0x10U;
  }
}

TEST_F(Recording, AFailedWriteStopsItAndIsReportedButTheWorldGoesOn) {
  must(world.record(log));
  must(world.step());
  {
    const FullDisk full(read("log").size() + 10);
    for (int tick = 0; tick < 4; ++tick) must(world.step());
  }
  EXPECT_FALSE(world.recording());
  EXPECT_THAT(message_of(world.stop_recording()), HasSubstr("log: cannot write: File too large"));
  const Replay replay = must(replayed(log));
  EXPECT_TRUE(replay.cut_short());
  EXPECT_EQ(replay.world().tick(), 11U);
  EXPECT_EQ(world.tick(), 15U);
}

TEST_F(Recording, ThatCannotBeginLeavesTheOldFile) {
  folder.write("log", "old");
  const Result<> begun = [&] {
    const FullDisk full(100);
    return world.record(log);
  }();
  EXPECT_FALSE(begun || world.recording());
  EXPECT_EQ(folder.read("log"), "old");
}

}  // namespace
}  // namespace cellstep::test
