// `--save`, `--restore`, `--record`, `replay` and `diff`.
#include "cli/program.hpp"

#include "fixture.hpp"

namespace cellstep::test {
namespace {

class StoringProgram : public cli::Program {
 protected:
  void expect_failure(const std::string& line, int code, const std::string& reason) {
    EXPECT_EQ(shell(line), code) << line;
    EXPECT_THAT(err, HasSubstr(reason)) << line;
  }

  std::string run = "cellstep run --workload streaming --objects 300 ";
};

TEST_F(StoringProgram, SavesAndGoesOnToTheSameHash) {
  const std::string unbroken = hash_from(run + "--ticks 90");
  ASSERT_EQ(shell(run + "--ticks 20 --save a --threads 1"), 0) << err;
  ASSERT_EQ(shell(run + "--ticks 50 --restore a --save a"), 0) << err;
  EXPECT_EQ(hash_from(run + "--ticks 90 --restore a --threads 3"), unbroken);
  expect_failure(run + "--ticks 10 --restore a", 2, "a: it is of tick 50, but the run ends at");
}

TEST_F(StoringProgram, ReplaysWithNoOtherFile) {
  const std::string hash = hash_from(run + "--ticks 40 --threads 1 --record log");
  EXPECT_EQ(hash_from("cellstep replay log --threads 3"), hash);
  EXPECT_THAT(out, HasSubstr(R"("same":true,"cut_short":false)"));
  EXPECT_EQ(shell("head -c -50 log >cut && cellstep replay cut"), 0);
  EXPECT_EQ(err, "cellstep: cut: it is cut short; its last whole tick is 39\n");
}

TEST_F(StoringProgram, WarnsOnlyOfASnapshotFromAnotherScenario) {
  ASSERT_EQ(shell(run + "--ticks 5 --rules shard --save a"), 0) << err;
  ASSERT_EQ(shell("cellstep export --workload streaming --objects 300 -o same.json"), 0) << err;
  must(must(World::restore(folder.path("a"))).save(folder.path("hosts")));
  for (const std::string& line : {run + "--restore a", run + "--seed 2 --restore hosts",
                                  std::string("cellstep run same.json --restore a")}) {
    EXPECT_EQ(shell(line + " --ticks 9"), 0) << line;
    EXPECT_EQ(err, "") << line;
  }
  for (const std::string& line :
       {run + "--seed 2", run + "--animated", std::string("cellstep run s.json")}) {
    expect_failure(line + " --ticks 9 --restore a", 0, "a: warning: it was saved from another");
  }
}

TEST_F(StoringProgram, WritesTheLastMinutesOfARunEvenIfItIsStopped) {
  const std::string hash = hash_from("cellstep run s.json --ticks 9000 --flight-recorder log");
  EXPECT_EQ(hash_from("cellstep replay log"), hash);
  with_json(out, [](formats::JsonValue json) {
    EXPECT_EQ(json.find("release").value().string(), version());
  });
  EXPECT_THAT(out, testing::ContainsRegex(R"("from_tick":[345]...,.*"same":true.*"sampled":true)"));
  EXPECT_EQ(shell("cellstep view log -o page.html"), 0);
  EXPECT_THAT(err, testing::Not(HasSubstr("recording")));

  // The reader of the trace goes away, which stops the run with a signal.
  shell("cellstep run s.json --ticks 99999999 --flight-recorder last --trace - | head -c 99999");
  EXPECT_EQ(shell("cellstep replay last"), 0) << err;
  expect_failure("cellstep run s.json --flight-recorder no/log", 1, "no/log: cannot write");
  expect_failure("cellstep run s.json --flight-recorder x --record x", 2, "two outputs");
}

TEST_F(StoringProgram, NamesTheFirstTickThatDiffers) {
  ASSERT_EQ(shell("cellstep run s.json --ticks 5 --record log"), 0) << err;
  const std::string log = folder.read("log");
  const Bytes edited = rewritten({log.begin(), log.end()}, detail::FileKind::recording,
                                 [](detail::BlockKind kind, Bytes& content) {
                                   if (kind == detail::BlockKind::calls) content.clear();
                                 });
  folder.write("log", std::string(edited.begin(), edited.end()));
  EXPECT_EQ(shell("cellstep replay log"), 3);
  EXPECT_THAT(out, HasSubstr("tick 1 differs from the recording"));
}

TEST_F(StoringProgram, ViewSaysThatASampleMayFindADifferenceLate) {
  for (const auto& [flag, remark] : {std::pair{"--record", "From tick 1, this"},
                                     {"--flight-recorder", "From tick 1 or earlier, this"}}) {
    ASSERT_EQ(shell(std::string("cellstep run s.json --ticks 5 ") + flag + " log"), 0) << err;
    const std::string log = folder.read("log");
    const Bytes edited = rewritten({log.begin(), log.end()}, detail::FileKind::recording,
                                   [](detail::BlockKind kind, Bytes& content) {
                                     if (kind == detail::BlockKind::calls) content.clear();
                                   });
    folder.write("log", std::string(edited.begin(), edited.end()));
    EXPECT_EQ(shell("cellstep view log -o page.html"), 0);
    EXPECT_THAT(err, HasSubstr(remark));
  }
}

TEST_F(StoringProgram, DiffsSnapshots) {
  ASSERT_EQ(shell("cellstep run s.json --ticks 0 --save a; cellstep run s.json --ticks 9 --save b"),
            0);
  EXPECT_EQ(shell("cellstep diff a a"), 0);
  EXPECT_EQ(out, "");
  EXPECT_EQ(shell("cellstep diff a b"), 3);
  EXPECT_THAT(out, HasSubstr("world: clock.tick: 0 -> 9\n"));
  EXPECT_THAT(out, HasSubstr("object 1: agent.watcher.target.id: 0 -> 2\n"));
  expect_failure("cellstep diff a b --most 1", 3, "there are more");
}

TEST_F(StoringProgram, RefusesTheWrongFiles) {
  ASSERT_EQ(shell("cellstep run s.json --ticks 1 --save snap --record log"), 0) << err;
  expect_failure("cellstep replay snap", 2, "snap: it is a snapshot, not a recording");
  expect_failure("cellstep diff snap s.json", 2, "s.json: it is not a cellstep snapshot");
  expect_failure("cellstep run s.json --restore absent", 2, "absent: cannot read");
  expect_failure("cellstep run s.json --save s.json", 2, "both an input and an output");
  expect_failure("cellstep run s.json --restore snap --record snap", 2, "both an input");
  expect_failure("cellstep run s.json --save x --record x", 2, "two outputs");
  expect_failure("ln -s x link; cellstep run s.json --save x --record link", 2, "two outputs");
  expect_failure("cellstep run s.json --save -", 2, "needs the name of a file");
  expect_failure("cellstep run s.json --save no/folder", 1, "no/folder: cannot write");
}

TEST_F(StoringProgram, ReportsAFullDisk) {
  folder.write("snap", "old");
  expect_failure("ulimit -f 4; " + run + "--ticks 1 --save snap", 1, "snap: cannot write");
  EXPECT_EQ(folder.read("snap"), "old");
  expect_failure("ulimit -f 8; cellstep run s.json --ticks 9000 --record log", 1,
                 "log: cannot write");
  EXPECT_THAT(folder.names(), testing::ElementsAre("log", "s.json", "snap"));
}

}  // namespace
}  // namespace cellstep::test
