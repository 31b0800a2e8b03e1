// The program of docs/guide.md: a player walks into a tree, and a monster chases and defeats it.
#include <cellstep/cellstep.hpp>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace {

using namespace cellstep;

constexpr ObjectId player = 1;
constexpr ObjectId monster = 2;
constexpr CellId crypt = 0x01010100;  // the first indoor cell of landblock 0x0101

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

struct Place {
  Landblock landblock;
  ShapeDef human;
};

Place build_meadow() {
  TerrainDef terrain;
  terrain.heights.fill(20);
  const SharedShape tree = must(SharedShape::build({.cylinders = {{.radius = 1, .height = 8}}}));
  const Landblock meadow = must(Landblock::build({
      .id = 0xA9B4,
      .terrain = terrain,
      .statics = {{.shape = tree, .pose = {0xA9B40000, {108, 96, 20}}}},
  }));
  const ShapeDef human{.radius = 0.68F,
                       .height = 1.835F,
                       .step_up = 0.6F,
                       .step_down = 1.5F,
                       .spheres = {{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}}};
  return {meadow, human};
}

Place load_place(const std::string& folder, LandblockId id) {
  const DataFiles files = must(DataFiles::open(folder));
  return {must(files.landblock(id)), must(files.shape(0x02000001))};
}

Landblock build_crypt() {
  CellDef room{.id = crypt};
  room.vertices = {{0, 0, 0}, {10, 0, 0}, {10, 10, 0}, {0, 10, 0},
                   {0, 0, 4}, {10, 0, 4}, {10, 10, 4}, {0, 10, 4}};
  room.polygons = {{0, 1, 2, 3}, {7, 6, 5, 4},  // the floor and the ceiling
                   {0, 4, 5, 1}, {1, 5, 6, 2}, {2, 6, 7, 3}, {3, 7, 4, 0}};
  return must(Landblock::build({.id = 0x0101, .cells = {room}}));
}

Pose on_ground(const World& world, LandblockId landblock, float x, float y) {
  Pose pose{CellId{landblock} << 16U, {x, y, 0}, upright(90)};
  pose.origin.z = must(world.ground_under(pose.position())).height;
  return pose;
}

void spawn(World& world, ObjectId id, const ObjectDef& def) {
  const Outcome outcome = must(world.apply({id, Spawn{def}}));
  if (!outcome.placement || outcome.placement->error != PlacementError::ok) {
    throw std::runtime_error("there is no room for object " + std::to_string(id));
  }
}

void populate(World& world, const Place& place) {
  must(world.publish(place.landblock));
  must(world.publish(build_crypt()));
  const ShapeId human = must(world.define_shape(place.human));

  const LandblockId home = place.landblock.id();
  spawn(world, player,
        {.shape = human, .pose = on_ground(world, home, 96, 96), .kind = Kind::player});
  spawn(world, monster,
        {.shape = human, .pose = on_ground(world, home, 112, 104), .run_rate = 1.5F});
  must(world.apply({monster, AddDetector{.radius = 10, .target = player}}));
}

/// Stands for a client that runs east at 4 m/s, and reports its position five times a second.
void play_client(World& world, LandblockId home) {
  if (world.tick() % 6 != 0) return;
  const Vec3 at = world.object(player).value().pose.origin;
  const Pose claim = on_ground(world, home, at.x + 0.8F, at.y);
  if (world.submit({player, ClientMove{.pose = claim, .tolerance = 0.5F}}) == Submitted::full) {
    std::puts("the server is behind, and drops a move");
  }
}

/// What the host knows and the world does not.
struct Game {
  bool running = true;  ///< the client has not been stopped yet
  int health = 2;
};

void say(const World& world, const char* news) {
  std::printf("%4.1f s: %s\n", double(world.tick()) / 30, news);
}

void chase(World& world) {
  must(world.apply({monster, MoveToObject{player, {.sticky = true, .can_charge = true}}}));
}

void land_blow(World& world, Game& game) {
  say(world, "the monster strikes");
  if (--game.health > 0) {
    chase(world);
  } else {
    must(world.apply({player, SetPosition{.pose = {crypt, {5, 5, 0}}}}));
  }
}

void handle(World& world, Game& game, const Event& event) {
  if (const auto* moved = event.as<ClientMoved>(); moved != nullptr && !moved->arrived) {
    say(world, "the player is blocked");  // a shard sends `moved->reached` to the client
    game.running = false;
  } else if (const auto* seen = event.as<Detection>(); seen != nullptr && seen->entered) {
    say(world, "the monster notices the player");
    chase(world);
  } else if (const auto* done = event.as<MoveDone>();
             done != nullptr && done->result == MoveResult::ok) {
    must(world.apply({monster, StartAction{.duration = 0.8F}}));
  } else if (event.kind() == EventKind::action_done) {
    land_blow(world, game);
  } else if (const auto* entered = event.as<CellChanged>();
             entered != nullptr && entered->to == crypt) {
    say(world, "the player wakes in the crypt");
  }
}

void play(const Place& place, const std::string& snapshot) {
  World world = must(World::create({.tick_rate = 30}));
  populate(world, place);

  Game game;
  while (world.tick() < 300) {
    if (game.running && game.health > 0) play_client(world, place.landblock.id());
    must(world.step());
    for (const Event& event : world.events()) handle(world, game, event);
  }

  must(world.save(snapshot));
  const World restored = must(World::restore(snapshot));
  say(restored, restored.hash() == world.hash() ? "saved and restored" : "the copy differs");
}

}  // namespace

int main(int count, char** words) try {
  if (count == 2) {
    play(build_meadow(), words[1]);
  } else if (count == 4) {
    const auto id = static_cast<LandblockId>(std::strtoul(words[3], nullptr, 16));
    play(load_place(words[2], id), words[1]);
  } else {
    throw std::runtime_error("usage: guide SNAPSHOT [DATA_FOLDER LANDBLOCK]");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
