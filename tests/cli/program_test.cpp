#include "program.hpp"

#include <algorithm>

namespace cellstep::cli {
namespace {

using formats::JsonValue;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, AnimatesAWorkloadOrAFile) {
  for (const std::string source : {"s.json", "--workload churn --objects 10"}) {
    const std::string run = "cellstep run " + source + " --ticks 60 --trace -";
    ASSERT_EQ(shell(run), 0) << err;
    EXPECT_THAT(out, testing::Not(HasSubstr("substate")));
    ASSERT_EQ(shell(run + " --animated"), 0) << err;
    EXPECT_THAT(out, HasSubstr(R"("substate":"0x44000007")"));
  }
}

TEST_F(Program, ExportsAWorkloadThatRunsTheSame) {
  const std::string source = "--workload shard --objects 50 --seed 2 --animated";
  ASSERT_EQ(shell("cellstep export " + source + " -o shard.json"), 0) << err;
  EXPECT_EQ(hash_from("cellstep run shard.json"), hash_from("cellstep run " + source));
  EXPECT_EQ(shell("cellstep export " + source), 2);
  EXPECT_EQ(shell("cellstep export -o nothing.json"), 2);
  EXPECT_EQ(shell("cellstep export shard.json -o shard.json"), 2);
}

TEST_F(Program, TracksChangesWithMoreMemoryAndTheSameResult) {
  const std::string run = "cellstep run --workload field --objects 200 --ticks 40 --threads 1";
  const auto world_bytes = [&] {
    std::uint64_t bytes = 0;
    with_json(out, [&](JsonValue json) { bytes = json.find("world_bytes").value().whole(0, ~0U); });
    return bytes;
  };
  const std::string plain = hash_from(run);
  const std::uint64_t plain_bytes = world_bytes();
  EXPECT_EQ(hash_from(run + " --track-changes"), plain);
  EXPECT_GT(world_bytes(), plain_bytes);
}

TEST_F(Program, TakesOtherRulesThanTheScenarios) {
  folder.write("retail.json", formats::meadow_with(R"("rules": "retail")"));
  folder.write("shard.json", formats::meadow_with(R"("rules": "shard")"));
  const std::string retail = hash_from("cellstep run retail.json");
  const std::string shard = hash_from("cellstep run shard.json --save s.snap");
  EXPECT_NE(retail, shard);
  EXPECT_EQ(hash_from("cellstep run retail.json --rules shard"), shard);
  EXPECT_EQ(hash_from("cellstep run shard.json --rules retail"), retail);
  EXPECT_EQ(shell("cellstep run s.json --rules Shard"), 2);
  EXPECT_THAT(err, HasSubstr("expected retail or shard"));
  EXPECT_EQ(shell("cellstep run shard.json --restore s.snap --rules retail"), 2);
  EXPECT_THAT(err, HasSubstr("excludes"));
}

TEST_F(Program, PrintsHelpAndVersion) {
  EXPECT_EQ(shell("cellstep --version"), 0);
  EXPECT_EQ(out, std::string("cellstep ") + version() + "\n");
  EXPECT_EQ(shell("cellstep --help"), 0);
  EXPECT_THAT(out, HasSubstr("import"));
  EXPECT_EQ(shell("cellstep run --help"), 0);
  EXPECT_THAT(out, HasSubstr("--workload"));
}

TEST_F(Program, SummarizesARun) {
  ASSERT_EQ(shell("cellstep run s.json"), 0);
  EXPECT_THAT(
      out, testing::AllOf(HasSubstr("2 resident"), HasSubstr("33 ms budget"), HasSubstr("hash")));
  EXPECT_EQ(err, "");

  ASSERT_EQ(shell("cellstep run s.json --json --threads 3 --ticks 010"), 0);
  with_json(out, [](JsonValue json) {
    const auto number = [&](const char* key) { return json.find(key).value().wide_real(); };
    EXPECT_THAT((std::array{number("objects"), number("resident"), number("lost"), number("ticks"),
                            number("threads")}),
                ElementsAre(2, 2, 0, 10, 3));
    for (const char* key :
         {"mean_ms", "p50_ms", "p99_ms", "target_updates", "world_bytes", "peak_rss_bytes"}) {
      EXPECT_GT(number(key), 0) << key;
    }
  });
}

TEST_F(Program, GivesOneHashHoweverItIsRun) {
  const std::string hash = hash_from("cellstep run s.json --threads 1");
  EXPECT_EQ(hash_from("cellstep run s.json --threads 4 --trace t --profile p"), hash);
  EXPECT_EQ(hash_from("gzip -c s.json | cellstep run -"), hash);
  EXPECT_NE(hash_from("cellstep run s.json --ticks 39"), hash);
  EXPECT_NE(hash_from("cellstep run --workload hub --objects 9 --seed 2"),
            hash_from("cellstep run --workload hub --objects 9"));
}

TEST_F(Program, WritesOnlyTheTraceToStandardOutput) {
  ASSERT_EQ(shell("cellstep run s.json --trace t.gz >/dev/null && gzip -dc t.gz"), 0);
  const std::string from_file = out;
  ASSERT_EQ(shell("cellstep run s.json --trace -"), 0);
  EXPECT_EQ(out, from_file);
  EXPECT_THAT(out, StartsWith(R"({"tick":0,"object":1,"cell":"0xA9B40001","origin":[10,10,20)"));
}

TEST_F(Program, Profiles) {
  ASSERT_EQ(shell("cellstep run --workload field --objects 500 --ticks 5 --profile p.json"), 0);
  EXPECT_THAT(out, HasSubstr("a projection"));
  with_json(folder.read("p.json"), [](JsonValue json) {
    std::set<std::string_view> names;
    const JsonValue events = json.find("traceEvents").value();
    for (const JsonValue event : events) names.insert(event.find("name")->string());
    EXPECT_THAT(names, testing::IsSupersetOf({"thread_name", "steer", "sweep"}));
  });
  ASSERT_EQ(shell("cellstep run s.json --profile p.json --json"), 0);
  with_json(out, [](JsonValue json) {
    const JsonValue tick = json.find("profile").value().find("tick").value();
    EXPECT_GE(tick.find("projected_speed_up").value().find("64").value().real(), 1);
  });
}

TEST_F(Program, RefusesBadInputInOneLineWithCode2) {
  folder.write("bad.json", "{\"ticks\": 1,\n\"tik_rate\": 5}");
  folder.write("old", "kept");
  const std::vector<std::array<std::string, 2>> faults{
      {"", "subcommand"},
      {"rnu s.json", R"(did you mean "run"?)"},
      {"run", "a FILE or a --workload"},
      {"run s.json --thread 2", R"(did you mean "--threads"?)"},
      {"run s.json other.json", R"(unexpected argument "other.json")"},
      {"run s.json --threads -1", "--threads"},
      {"run s.json --threads 257", "from 0 to 256"},
      {"run s.json --objects 5", "--workload"},
      {"run s.json --workload field", "excludes"},
      {"run --workload seige", R"(did you mean "siege"?)"},
      {"run absent.json", "absent.json: cannot read: No such file"},
      {"run .", ".: cannot read: Is a directory"},
      {"run bad.json --trace old", R"(bad.json:2: tik_rate: unknown key)"},
      {"run s.json --trace ./s.json", "both an input and an output"},
      {"run s.json --trace t --profile ./t", "two outputs"},
      {"run s.json --trace - --json", "standard output"},
      {"import s.json", "--output"},
      {"import s.json -o old", "s.json:1: is not a spawn map"},
  };
  for (const auto& [arguments, message] : faults) {
    EXPECT_EQ(shell("cellstep " + arguments), 2) << arguments;
    EXPECT_THAT(err, testing::AllOf(StartsWith("cellstep: "), HasSubstr(message)));
    EXPECT_EQ(std::count(err.begin(), err.end(), '\n'), 1) << err;
    EXPECT_EQ(out, "");
  }
  EXPECT_EQ(shell("gzip -c s.json | head -c 100 | cellstep run -"), 2);
  EXPECT_THAT(err, HasSubstr("damaged or cut short"));
  EXPECT_THAT(folder.names(), ElementsAre("bad.json", "old", "s.json"));
  EXPECT_EQ(folder.read("old"), "kept");
}

TEST_F(Program, FailsWhenAWriteDoesAndKeepsTheOldFile) {
  folder.write("old", "kept");
  for (const char* line :
       {"ulimit -f 1; cellstep run s.json --trace old", "cellstep run s.json --trace absent/t",
        "cellstep run s.json --json >/dev/full", "cellstep run s.json --trace - >/dev/full"}) {
    EXPECT_EQ(shell(line), 1) << line;
    EXPECT_THAT(err, HasSubstr("cannot write"));
  }
  EXPECT_THAT(folder.names(), ElementsAre("old", "s.json"));
  EXPECT_EQ(folder.read("old"), "kept");
}

TEST_F(Program, SaysWhenMemoryRunsOut) {
  if (shell("ulimit -v 300000; cellstep --version") != 0) GTEST_SKIP() << "a sanitizer needs more";
  EXPECT_EQ(shell("ulimit -v 300000; cellstep run --workload idle --objects 4000000"), 1);
  EXPECT_THAT(err, HasSubstr("out of memory"));
}

TEST_F(Program, GivesItsResultOrAnErrorUnderAnyCapOnMemory) {
  if (shell("ulimit -v 300000; cellstep --version") != 0) GTEST_SKIP() << "a sanitizer needs more";
  const std::string run = "cellstep run --workload field --objects 2000 --ticks 3 --threads 2";
  const std::string hash = hash_from(run);
  int whole_runs = 0;
  for (int kilobytes = 20'000; kilobytes < 400'000; kilobytes += kilobytes / 12) {
    const std::string cap = "ulimit -v " + std::to_string(kilobytes) + "; ";
    if (shell(cap + "cellstep --version") != 0) continue;  // the system cannot load it
    const int code = shell(cap + run + " --save snap");
    EXPECT_THAT(code == 0 ? out : err, HasSubstr(code == 0 ? hash : "memory")) << kilobytes;
    EXPECT_LE(code, 1) << kilobytes;
    whole_runs += code == 0 ? 1 : 0;
  }
  EXPECT_GT(whole_runs, 0);
  // No thread can have a stack of this size.
  EXPECT_EQ(hash_from("ulimit -v 2000000; ulimit -s 3000000; " + run), hash);
}

TEST_F(Program, ReportsItsOwnPeakMemoryAndNotItsParents) {
  const auto peak_after = [&](const std::string& line) {
    EXPECT_EQ(shell(line + "; exec cellstep run s.json --json"), 0) << err;
    return std::stod(out.substr(out.find("peak_rss_bytes\":") + 16));
  };
  const double alone = peak_after("true");
  EXPECT_GT(alone, 1e6);
  EXPECT_LT(peak_after("large=$(head -c 60000000 /dev/zero | tr '\\0' x)"), alone + 20e6);
}

TEST_F(Program, AddsToALogThatADescriptorLeadsTo) {
  ASSERT_EQ(shell("cellstep run s.json --ticks 1 --trace plain; ln -s /dev/stderr link"), 0);
  for (const std::string tail : {"/dev/stderr 2>>log", "/dev/fd/3 3>>log", "link 2>>log",
                                 "/proc/self/fd/3 3>>log", "/proc/thread-self/fd/3 3>>log"}) {
    folder.write("log", "old\n");
    EXPECT_EQ(shell("cellstep run s.json --ticks 1 --trace " + tail), 0) << tail;
    EXPECT_EQ(folder.read("log"), "old\n" + folder.read("plain")) << tail;
  }
  EXPECT_EQ(shell("cellstep run s.json --trace /dev/fd/77"), 1);
}

TEST_F(Program, TellsStoredFilesFromScenariosAndViewsADamagedOne) {
  ASSERT_EQ(shell("cellstep run s.json --record log --save snap"), 0);
  EXPECT_EQ(shell("cellstep run snap"), 2);
  EXPECT_THAT(err, HasSubstr("--restore"));
  EXPECT_EQ(
      shell("head -c -200 log >cut && head -c 4096 /dev/zero >>cut && cellstep view cut -o p"), 0);
  EXPECT_THAT(err, HasSubstr("damaged"));
}

TEST_F(Program, RefusesAShapeThatOutgrowsItsLimitsAndTracesAStall) {
  const std::string spawn = R"({"tick": 1, "object": 9, "do": "spawn", "shape": "human",
      "kind": "static", "cell": "0xA9B40001", "origin": [10, 12, 20], "scale": )";
  folder.write("giant.json", formats::meadow_doing(spawn + "100}"));
  EXPECT_EQ(shell("cellstep run giant.json"), 2);
  EXPECT_THAT(err, HasSubstr("commands[0]: the scaled shape's size"));
  folder.write("blocked.json", formats::meadow_doing(spawn + R"(2}, {"tick": 1, "object": 1,
      "do": "move_to_position", "cell": "0xA9B40001", "origin": [10, 22, 20]})"));
  EXPECT_EQ(shell("cellstep run blocked.json --ticks 90 --trace -"), 0);
  EXPECT_THAT(out, HasSubstr(R"("stalled":true)"));
}

TEST_F(Program, ReadsAwkwardText) {
  EXPECT_EQ(hash_from(R"((printf '// a comment\r'; cat s.json) | tr '\n' '\r' | cellstep run -)"),
            hash_from("cellstep run s.json"));
  folder.write("cut.sql",
               "INSERT INTO landblock_instance VALUES (3,1,0x11110100,0,0,0,1,0,0,0,0,'')");
  EXPECT_EQ(shell("cellstep import cut.sql -o i.json"), 0);
  EXPECT_THAT(err, HasSubstr("cut short"));
  folder.write("typo.csv", "giud,cell,x,y,z\n1,0x11110000,9,9,5\n");
  EXPECT_EQ(shell("cellstep import typo.csv -o i.json"), 2);
  EXPECT_THAT(err, HasSubstr(R"(is "giud" a misspelling)"));
}

TEST_F(Program, LeavesNoDraftWhenItIsStopped) {
  EXPECT_EQ(shell("cellstep run s.json --ticks 100000000 --trace t & "
                  "while kill -0 $! && ! ls t.*; do sleep 0.01; done; kill $!; wait $!"),
            143);
  EXPECT_EQ(shell("cellstep run s.json --ticks 100000000 --trace - --profile p | head -1"), 0);
  EXPECT_THAT(folder.names(), ElementsAre("s.json"));
}

TEST_F(Program, WritesThroughASymbolicLink) {
  ASSERT_EQ(
      shell("touch real && ln -s real link && cellstep run s.json --trace link && test -L link"),
      0);
  EXPECT_THAT(folder.read("real"), StartsWith(R"({"tick":0)"));
}

TEST_F(Program, ImportsFoldersInTheOrderGiven) {
  const std::string wipe = "DELETE FROM landblock_instance WHERE landblock = 0x1111;\n";
  const std::string insert = "INSERT INTO landblock_instance VALUES ";
  const std::string rest = ",1,0x11110100,0,0,0,1,0,0,0,0,'');";
  ASSERT_EQ(shell("mkdir base patch"), 0);
  folder.write("base/1111.sql", wipe + insert + "(1" + rest + insert + "(2" + rest);
  folder.write("patch/1111.sql", wipe + insert + "(1" + rest);
  folder.write("wipe.sql", wipe);
  ASSERT_EQ(shell("cellstep import base patch -o i.json"), 0) << err;
  EXPECT_THAT(err, testing::AllOf(HasSubstr("deleted: 2 rows, the first at patch/1111.sql:1"),
                                  HasSubstr("1 imported objects")));
  ASSERT_EQ(shell("cellstep import patch base -o i.json"), 0) << err;
  EXPECT_THAT(err, HasSubstr("2 imported objects"));

  const std::string before = folder.read("i.json");
  EXPECT_EQ(shell("cellstep import base wipe.sql -o i.json"), 2);
  EXPECT_THAT(err, HasSubstr("no landblock_instance rows in the files; deleted: 2 rows"));
  EXPECT_EQ(folder.read("i.json"), before);
  EXPECT_EQ(shell("cellstep import base -o base/1111.sql"), 2);
  EXPECT_THAT(err, HasSubstr("both an input and an output"));
}

TEST_F(Program, ImportsAndRuns) {
  folder.write("a.csv", "guid,cell,x,y,z,note\n1,0x11110000,9,9,5,\n2,0x11110000,19,9,6,\n");
  folder.write("b.sql",
               "INSERT INTO landblock_instance VALUES (3,1,0x11110100,0,-10,0,1,0,0,0,0,'');");
  ASSERT_EQ(shell("gzip b.sql && cellstep import a.csv b.sql.gz -o i.json"), 0) << err;
  EXPECT_THAT(err, testing::AllOf(HasSubstr("3 imported objects"), HasSubstr("stand-ins"),
                                  HasSubstr(R"(column "note")")));
  EXPECT_EQ(hash_from("cellstep import a.csv b.sql.gz -o - | cellstep run -"),
            hash_from("cellstep run i.json"));
  EXPECT_THAT(out, HasSubstr(R"("resident":3)"));
}

}  // namespace
}  // namespace cellstep::cli
