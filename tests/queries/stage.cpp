#include "stage.hpp"

#include <stdexcept>

#include "core/tick/access.hpp"

namespace cellstep::stage {
namespace {

using scenes::Side;

template <class T>
Result<T> checked(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return result;
}

constexpr Vec3 house_low{52, 52, 20};
constexpr Vec3 house_high{68, 60, 24};

LandblockDef hills(LandblockId id, Chance& chance) {
  LandblockDef def = scenes::flat_ground(id);
  for (std::size_t x = 1; x < 8; ++x) {
    for (std::size_t y = 1; y < 8; ++y) {
      const bool under_house = id == scenes::home && x / 2 == 1 && y / 2 == 1;
      if (!under_house) def.terrain->heights[x * 9 + y] = chance.between(14, 28);
    }
  }
  return def;
}

void add_house(LandblockDef& def) {
  def.cells = {scenes::box_room(porch, house_low, {60, 60, 24},
                                {{Side::west, 0xA9B4FFFF}, {Side::east, back_room}}),
               scenes::box_room(back_room, {60, 52, 20}, house_high, {{Side::west, porch}})};
  MeshDef shell = scenes::solid_box(house_low, house_high);
  shell.polygons.erase(shell.polygons.begin() + static_cast<int>(Side::west));
  def.buildings = {{.cell = 0xA9B40013, .shell = shell, .entrances = {porch}}};
}

/// The corner of a vault, in a corridor that runs east, then north, then west again.
Vec3 vault_corner(unsigned vault) {
  constexpr std::array<Vec3, vault_count> steps{
      {{0, 0}, {10, 0}, {20, 0}, {20, 10}, {10, 10}, {0, 10}}};
  return Vec3{-147, 45, 19} + steps[vault];
}

void add_dungeon(LandblockDef& def) {
  const auto vault = [&](unsigned number, std::initializer_list<scenes::Opening> openings) {
    const Vec3 low = vault_corner(number);
    def.cells.push_back(
        scenes::box_room(first_vault + number, low, low + Vec3{10, 10, 5}, openings));
  };
  vault(0, {{Side::east, first_vault + 1}});
  vault(1, {{Side::west, first_vault}, {Side::east, first_vault + 2}});
  vault(2, {{Side::west, first_vault + 1}, {Side::north, first_vault + 3}});
  vault(3, {{Side::south, first_vault + 2}, {Side::west, first_vault + 4}});
  vault(4, {{Side::east, first_vault + 3}, {Side::west, first_vault + 5}});
  vault(5, {{Side::east, first_vault + 4}});
  def.cells[0].visible = {{first_vault + 1, first_vault + 2}};
  def.cells[4].visible = {{first_vault + 5, first_vault + 3}};
}

}  // namespace

Stage::Stage(unsigned threads, std::uint32_t largest_batch)
    : world(*checked(
          detail::Access::make_world({.threads = threads}, {.largest_batch = largest_batch}))) {}

void Stage::publish(const LandblockDef& def) {
  checked(world.publish(*checked(Landblock::build(def))));
  landblocks.push_back(def);
}

ShapeId Stage::define(const ShapeDef& def) {
  shapes.push_back(def);
  return *checked(world.define_shape(def));
}

Outcome Stage::apply(ObjectId id, const Command::Action& action) {
  return *checked(world.apply({id, action}));
}

void Stage::spawn(ObjectId id, const ShapeDef& shape, const Pose& pose, Kind kind, Flags with) {
  apply(id, Spawn{{.shape = define(shape), .pose = pose, .kind = kind, .with = with}});
  if (!world.object(id)) throw std::runtime_error("there was no room to spawn");
}

void Stage::step(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) checked(world.step());
}

void build_province(Stage& stage, Chance& chance, ObjectId objects) {
  for (const LandblockId id : std::array<LandblockId, 4>{0xA9B4, 0xAAB4, 0xA9B5, 0xAAB5}) {
    LandblockDef def = hills(id, chance);
    if (id == scenes::home) add_house(def);
    if (id == first_vault >> 16U) add_dungeon(def);
    stage.publish(def);
  }
  stage.define(scenes::human());
  stage.define(scenes::post(0.4F, 1.5F));
  stage.define(scenes::ball(0.4F));
  stage.define({.radius = 0.6F, .mesh = scenes::solid_box({-0.6F, -0.2F, 0}, {0.6F, 0.2F, 2})});
  for (ObjectId id = 1; id <= objects; ++id)
    spawn_something(stage, chance, id, somewhere(stage, chance));
}

Position somewhere(const Stage& stage, Chance& chance) {
  const unsigned draw = chance.below(20);
  if (draw < 2) {
    const unsigned vault = chance.below(vault_count);
    return {first_vault + vault, vault_corner(vault) + chance.in_box({1, 1, 0.1F}, {9, 9, 1})};
  }
  Vec3 point = draw < 5   ? chance.in_box({40, 46, 0}, {74, 66, 0})
               : draw < 8 ? chance.in_box({172, 172, 0}, {212, 212, 0})
                          : chance.in_box({20, 20, 0}, {364, 364, 0});
  const Result<Ground> ground = stage.world.ground_under({first_cell, point});
  point.z = (ground ? ground->height : 20) + chance.between(0.1F, 1);
  const bool at_home = physics::Aabb{house_low, house_high}.overlaps({point, point});
  return {at_home ? (point.x < 60 ? porch : back_room) : first_cell, point};
}

void spawn_something(Stage& stage, Chance& chance, ObjectId id, const Position& place) {
  // Scenery stays where it is put, and would poke through the house's walls into other cells.
  const auto in_house_grown_by = [&](float margin) {
    const Vec3 growth{margin, margin, 9};
    return physics::Aabb{house_low - growth, house_high + growth}.overlaps(
        {place.origin, place.origin});
  };
  const bool by_wall = in_house_grown_by(1) && !in_house_grown_by(-1);
  const unsigned shape = by_wall || chance.below(2) == 0 ? 0 : chance.below(4);
  ObjectDef def{.shape = ShapeId{shape},
                .pose = {place.cell, place.origin, upright(chance.between(0, 360))},
                .kind = shape == 0 ? Kind::creature : Kind::scenery,
                .scale = chance.between(0.7F, 1.3F),
                .run_rate = 3};
  def.with.set(Flag::ethereal, chance.below(12) == 0);
  stage.apply(id, Spawn{def});
  if (shape != 0 || !stage.world.object(id)) return;
  const bool homing = chance.below(4) == 0 && !in_dungeon(place.cell);
  stage.apply(
      id, MoveToPosition{homing ? Position{back_room, {64, 56, 20}}
                                : Position{place.cell, place.origin + chance.in_box({-15, -15, 0},
                                                                                    {15, 15, 0})}});
}

}  // namespace cellstep::stage
