#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <random>
#include <thread>

#include "core/storage/decoder.hpp"
#include "fixture.hpp"
#include "support/difference.hpp"

namespace cellstep::detail {

struct Grown {
  std::uint8_t old = 0;
  std::uint8_t added = 9;
};
void fields(auto& a, Is<Grown> auto& v) {
  a("old", v.old);
  since<2>(a, "added", v.added);
}

}  // namespace cellstep::detail

namespace cellstep::test {
namespace {

using Snapshot = Storage;

std::vector<std::pair<ObjectId, bool>> sightings_in(const World& world) {
  std::vector<std::pair<ObjectId, bool>> all;
  for (const Sighting& sighting : world.sightings())
    all.emplace_back(sighting.object, sighting.entered);
  return all;
}

TEST_F(Snapshot, KeepsEventsThatWaitAndGoesOnThroughEveryKindOfCall) {
  World restored = must(World::restore(must(world.save())));
  for (World* each : {&world, &restored}) {
    must(each->apply({sample::crate, Despawn{}}));
    must(each->step());
  }
  EXPECT_EQ(event_difference(world.events(), restored.events()), "");
  EXPECT_THAT(restored.events(),
              testing::Contains(testing::Property(&Event::kind, EventKind::spawned)));
  sample::play_session(world);
  sample::play_session(restored);
  EXPECT_EQ(restored.hash(), world.hash());
}

TEST_F(Snapshot, AHandleToAnEarlierObjectDoesNotReachItsSuccessor) {
  const Pose pose = world.object(sample::mourner).value().pose;
  must(world.apply({sample::arrow, Despawn{}}));
  must(world.apply({sample::mourner, Despawn{}}));
  must(world.apply({sample::mourner, Spawn{{.pose = pose}}}));
  World restored = must(World::restore(must(world.save())));
  for (int tick = 0; tick < 40; ++tick) {
    must(world.step());
    must(restored.step());
    ASSERT_EQ(event_difference(world.events(), restored.events()), "");
    ASSERT_EQ(sightings_in(restored), sightings_in(world));
    ASSERT_EQ(restored.hash(), world.hash());
  }
}

TEST_F(Snapshot, OfAnEmptyWorldRestores) {
  const World empty = must(World::create({.tick_rate = 60, .seed = 3, .threads = 1}));
  EXPECT_EQ(must(World::restore(must(empty.save()))).hash(), empty.hash());
}

TEST_F(Snapshot, EveryTruncationIsRefused) {
  const Bytes bytes = must(world.save());
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    ASSERT_EQ(message_of(World::restore(std::span(bytes).first(size), small_def())),
              "snapshot: it is cut short");
  }
  EXPECT_EQ(message_of(World::restore(Bytes(), small_def())), "snapshot: it is empty");
}

TEST_F(Snapshot, EverySingleBitFlipIsRefused) {
  Bytes bytes = must(world.save());
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    const auto mask = static_cast<std::uint8_t>(1U << bit % 8);
    bytes[bit / 8] ^= mask;
    const Result<World> restored = World::restore(bytes, small_def());
    ASSERT_TRUE(!restored && restored.error().code == ErrorCode::bad_file) << "bit " << bit;
    bytes[bit / 8] ^= mask;
  }
}

TEST_F(Snapshot, TheWrongFileIsRefusedWithTheReason) {
  const auto reason = [&](const Bytes& bytes) { return message_of(World::restore(bytes)); };
  Bytes longer = must(world.save());
  longer.push_back(0);
  EXPECT_THAT(reason(longer), HasSubstr("goes on past its end"));
  EXPECT_THAT(reason({'{', '}'}), HasSubstr("not a cellstep snapshot"));
  EXPECT_THAT(reason(detail::BlockWriter(detail::FileKind::recording).take()),
              HasSubstr("it is a recording, not a snapshot"));
  EXPECT_THAT(reason(detail::BlockWriter(detail::FileKind::snapshot, 900).take()),
              HasSubstr(std::string("version 900, from a later release, ") + version()));
  EXPECT_EQ(World::restore(folder.path("absent")).error().code, ErrorCode::io);
  EXPECT_THAT(message_of(World::restore(folder.path())), HasSubstr("cannot read"));
}

TEST_F(Snapshot, AFieldOfALaterVersionKeepsItsDefaultInAnOlderFile) {
  const Bytes bytes{1, 2};
  EXPECT_EQ(detail::Decoder(bytes, 1).take<detail::Grown>("part").added, 9);
  EXPECT_EQ(detail::Decoder(bytes, 2).take<detail::Grown>("part").added, 2);
}

TEST_F(Snapshot, AFullDiskLeavesTheOldFileAndNoDraft) {
  must(world.save(folder.path("snap")));
  const Bytes old = read("snap");
  must(world.step());
  const Result<> saved = [&] {
    const FullDisk full(old.size() / 2);
    return world.save(folder.path("snap"));
  }();
  EXPECT_THAT(message_of(saved), HasSubstr("snap: cannot write: File too large"));
  EXPECT_TRUE(read("snap") == old);
  EXPECT_THAT(folder.names(), testing::ElementsAre("snap"));
}

TEST_F(Snapshot, StandardOutputIsAddedToEvenIfItIsAFile) {
  folder.write("out", "x");
  std::fflush(stdout);
  const int original = dup(STDOUT_FILENO);
  const int file = open(folder.path("out").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  ASSERT_EQ(dup2(file, STDOUT_FILENO), STDOUT_FILENO);
  const Result<> saved = world.save("/dev/stdout");
  dup2(original, STDOUT_FILENO);
  close(original);
  close(file);

  must(saved);
  Bytes expected = must(world.save());
  expected.insert(expected.begin(), 'x');
  EXPECT_TRUE(read("out") == expected);
}

TEST_F(Snapshot, ReplacesTheFileBehindALinkAndKeepsItsPermissions) {
  namespace fs = std::filesystem;
  folder.write("real", "old");
  fs::permissions(folder.path("real"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real", folder.path("link"));
  must(world.save(folder.path("link")));
  EXPECT_TRUE(fs::is_symlink(folder.path("link")));
  EXPECT_EQ(fs::status(folder.path("real")).permissions() & fs::perms::others_read,
            fs::perms::none);
  EXPECT_EQ(must(World::restore(folder.path("real"))).hash(), world.hash());
}

/// Starts a process that does nothing but save, and returns once it has begun.
pid_t start_saving(const World& world, const std::string& path) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return -1;
  const pid_t child = fork();
  close(ends[1]);
  if (child == 0) {
    alarm(60);
    while (world.save(path)) {
    }
    _exit(1);
  }
  char none = 0;
  const bool begun = ::read(ends[0], &none, 1) == 0;  // the child has closed its end
  close(ends[0]);
  return begun ? child : -1;
}

TEST_F(Snapshot, AHundredKillsWhileSavingEachLeaveOneThatOpens) {
  const std::string path = folder.path("snap");
  must(world.save(path));
  std::mt19937 random(1);
  for (int kills = 0; kills < 100; ++kills) {
    const pid_t child = start_saving(world, path);
    ASSERT_GT(child, 0);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 5000));
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    ASSERT_EQ(must(World::restore(path, small_def())).hash(), world.hash());
  }
}

TEST_F(Snapshot, DiffNamesObjectsAndFields) {
  World other = must(World::restore(must(world.save())));
  EXPECT_TRUE(must(diff(world, other)).empty());
  other.select_events({});
  must(other.apply({sample::chaser, SetUserValue{5}}));
  must(other.apply({sample::sticker, AddDetector{2, 12.5F, sample::chaser}}));
  must(other.apply({sample::contained, Despawn{}}));
  std::vector<std::string> lines;
  for (const auto& [object, field, a, b] : must(diff(world, other))) {
    lines.push_back(
        (testing::Message() << object << " " << field << " " << a << " " << b).GetString());
  }
  EXPECT_THAT(lines, testing::IsSupersetOf({"0 selected_events 0xFFFFFFFF 0x0", "2 user_value 0 5",
                                            "3 extras.detectors[1].radius 30 12.5",
                                            "10 exists true false"}));
  EXPECT_EQ(must(diff(world, other, 2)).size(), 2U);
}

}  // namespace
}  // namespace cellstep::test
