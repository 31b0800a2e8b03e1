// Logs a player in at the middle of a landblock of the client's data files, and lets it run east.
#include <cellstep/cellstep.hpp>
#include <cstdio>
#include <cstdlib>

int main(int count, char** words) {
  using namespace cellstep;
  if (count != 3) {
    std::fputs("usage: streaming FOLDER LANDBLOCK, such as: streaming /games/ac A9B4\n", stderr);
    return EXIT_FAILURE;
  }
  const char* folder = words[1];
  const auto home = static_cast<LandblockId>(std::strtoul(words[2], nullptr, 16));

  const Result<DataFiles> files = DataFiles::open(folder);
  if (!files) {
    std::fprintf(stderr, "%s\n", files.error().message.c_str());
    return EXIT_FAILURE;
  }
  World world = *World::create({});
  const ShapeId human = *world.define_shape(*files->shape(0x02000001));

  Streamer streamer = *Streamer::create(*files);
  streamer.pin(home);
  streamer.wait(world);
  Pose pose{CellId{home} << 16U, {96, 96, 0}, upright(90)};
  pose.origin.z = world.ground_under(pose.position())->height;
  world.apply({1, Spawn{{.shape = human, .pose = pose, .kind = Kind::player}}});
  world.apply({1, HoldMotions{.forward = Motion::run}});
  streamer.follow(1);

  while (world.tick() < 300) {
    streamer.update(world);
    for (const StreamEvent& event : streamer.events()) {
      if (event.kind == StreamEventKind::failed) std::puts(event.error.message.c_str());
    }
    world.step();
  }

  const Vec3 at = world.object(1)->pose.origin;
  std::printf("ran to (%.1f, %.1f, %.1f)\n", at.x, at.y, at.z);
}
