// The example of docs/data-files.md.
#include <gmock/gmock.h>

#include "cellstep/cellstep.hpp"
#include "common/failure.hpp"
#include "support/source_folder.hpp"

namespace cellstep::formats {
namespace {

TEST(DataFilesExample, AHumanStandsInTheHouse) {
  const std::string folder = test::source_folder() / "tests/dat/made-up-world";
  World world = must(World::create({.threads = 1}));
  std::vector<std::string> log;

  const DataFiles files = must(DataFiles::open(folder));
  must(world.publish(must(files.landblock(0x8C61))));
  const ShapeId human = must(world.define_shape(must(files.shape(0x02000001))));
  for (const DataProblem& problem : must(files.problems())) log.push_back(problem.message);

  must(world.apply({1, Spawn{{.shape = human, .pose = {0x8C610101, {84.58F, 59.68F, 388.5F}}}}}));
  for (int tick = 0; tick < 30; ++tick) world.step();
  EXPECT_EQ(world.object(1)->pose.cell, 0x8C610101);
  EXPECT_NEAR(world.object(1)->pose.origin.z, 388, 0.01);
  EXPECT_THAT(log, testing::IsEmpty());
}

}  // namespace
}  // namespace cellstep::formats
