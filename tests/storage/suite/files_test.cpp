// What a save does to the file that it replaces, and what a forked child does to its parent's.
#include <sys/stat.h>
#include <unistd.h>

#include "fixture.hpp"

namespace cellstep::test {
namespace {

namespace fs = std::filesystem;
using Files = Storage;
using testing::ElementsAre;

TEST_F(Files, NameTheReleaseThatWroteThem) {
  must(save_with_label(world, folder.path("snap"), "two\nlines"));
  EXPECT_EQ(must(snapshot_origin(folder.path("snap"))).release, version());
  EXPECT_EQ(must(snapshot_origin(folder.path("snap"))).label, "two\nlines");
  EXPECT_EQ(must(World::restore(folder.path("snap"))).hash(), world.hash());
  EXPECT_EQ(save_with_label(world, folder.path("snap"), std::string(70'000, 'x')).error().code,
            ErrorCode::over_limit);
  must(world.record(folder.path("log")));
  EXPECT_EQ(must(Replay::open(folder.path("log"))).release(), version());
  EXPECT_EQ(must(snapshot_origin(CELLSTEP_SAMPLES "/version1.snap")).release, "0.1.0");
  EXPECT_EQ(must(Replay::open(CELLSTEP_SAMPLES "/version2.log")).release(), "0.2.0");
}

TEST_F(Files, ASaveKeepsTheOwnerAndTheGroup) {
  const std::string path = folder.path("snap");
  folder.write("snap", "old");
  if (chown(path.c_str(), 1234, 4321) != 0) GTEST_SKIP() << "only root can give a file away";
  chmod(path.c_str(), 0640);
  must(world.save(path));
  struct stat saved {};
  ASSERT_EQ(stat(path.c_str(), &saved), 0);
  EXPECT_EQ(std::tuple(saved.st_uid, saved.st_gid, saved.st_mode & 0777U),
            std::tuple(1234U, 4321U, 0640U));
}

TEST_F(Files, ASaveWritesBehindDanglingLinks) {
  fs::create_directory(folder.path("volume"));
  fs::create_symlink("volume/second", folder.path("first"));
  fs::create_symlink("snap", folder.path("volume/second"));
  must(world.save(folder.path("first")));
  EXPECT_TRUE(fs::is_symlink(folder.path("first")));
  EXPECT_TRUE(fs::is_symlink(folder.path("volume/second")));
  EXPECT_TRUE(read("volume/snap") == must(world.save()));
}

TEST_F(Files, ALinkThatLeadsNowhereIsAnErrorAndStays) {
  fs::create_symlink("loop", folder.path("loop"));
  fs::create_symlink("absent/snap", folder.path("astray"));
  for (const char* name : {"loop", "astray"}) {
    EXPECT_THAT(message_of(world.save(folder.path(name))), HasSubstr("cannot write"));
    EXPECT_TRUE(fs::is_symlink(folder.path(name)));
  }
  EXPECT_THAT(folder.names(), ElementsAre("astray", "loop"));
}

TEST_F(Files, ASaveTakesAnyNameThatTheSystemDoes) {
  const std::string longest(pathconf(folder.path().c_str(), _PC_NAME_MAX), 'n');
  must(world.save(folder.path(longest)));
  must(world.save(folder.path(longest)));
  EXPECT_THAT(message_of(world.save(folder.path(longest + "n"))), HasSubstr("too long"));
  EXPECT_THAT(folder.names(), ElementsAre(longest));
}

TEST_F(Files, AForkedChildLeavesARecordingAndADraftAlone) {
  must(world.record(folder.path("log")));
  must(world.step());
  std::optional<DraftFile> draft(folder.path("other"));
  for (const bool steps : {false, true}) {
    const auto child = [&] {
      const bool as_expected = !steps || (world.step() && !world.recording());
      { const World last = std::move(world); }
      draft.reset();
      _exit(as_expected ? 0 : 1);
    };
    EXPECT_EXIT(child(), testing::ExitedWithCode(0), "");
  }
  draft.value().commit();
  must(world.step());
  must(world.stop_recording());

  Replay replay = must(Replay::open(folder.path("log"), small_def()));
  while (must(replay.step())) continue;
  EXPECT_FALSE(replay.cut_short());
  EXPECT_EQ(replay.world().hash(), world.hash());
}

}  // namespace
}  // namespace cellstep::test
