#include "dat/writer/catalog.hpp"

#include "dat/writer/records.hpp"
#include "formats/workloads/builtin_assets.hpp"

namespace cellstep::dat::writer {
namespace {

// Models come in these sorts, in turn. The first ten of each kind are kept for houses and humans.
enum class Sort : std::uint8_t { small_mesh, large_mesh, tree, post, decoration };
constexpr std::uint32_t sorts = 5;
constexpr std::uint32_t reserved_models = 10;

std::uint32_t id_of(RecordKind kind, std::size_t index) {
  return static_cast<std::uint32_t>(kind) + static_cast<std::uint32_t>(index);
}

std::uint32_t nth_model(const WorldPlan& plan, RecordKind kind, Sort sort, std::uint32_t n) {
  const std::uint32_t count = kind == RecordKind::setup ? plan.setups : plan.gfx_objs;
  const std::uint32_t group = n % ((count - reserved_models) / sorts);
  return id_of(kind, reserved_models + group * sorts + static_cast<std::uint32_t>(sort));
}

std::uint32_t any_model(const WorldPlan& plan, RecordKind kind, Sort sort, Chance& chance) {
  return nth_model(plan, kind, sort, chance.word());
}

GfxObj make_gfx_obj(std::uint32_t index, Chance& chance) {
  if (index < ramp_kind)
    return gfx_obj_of(house_shell(Catalog::room_plan(Catalog::house_room(index))));
  const auto sort = static_cast<Sort>(index % sorts);
  const float radius = sort == Sort::large_mesh ? chance.between(1, 3) : chance.between(0.3F, 0.7F);
  const int sides = 4 + static_cast<int>(chance.below(sort == Sort::large_mesh ? 24 : 6));
  const float height = radius * chance.between(0.8F, 2);
  GfxObj object = gfx_obj_of(frustum(sides, radius, radius * chance.between(0.5F, 1), height));
  object.has_physics = sort == Sort::small_mesh || sort == Sort::large_mesh;
  return object;
}

Setup make_setup(const WorldPlan& plan, std::uint32_t index, Chance& chance) {
  const auto sort = static_cast<Sort>(index % sorts);
  const auto part = [&](Sort of) { return any_model(plan, RecordKind::gfx_obj, of, chance); };
  if (index < reserved_models) {
    return {.parts = {{part(Sort::decoration), {{0.2F, 0, 1}}}},
            .holding_locations = {{1, 0, {{0, 0.1F, 0}}}},
            .body = formats::human_shape()};
  }
  Setup setup{.parts = {{part(sort)}},
              .body = {.radius = 2, .height = 4, .free_heading = false},
              .sorting_sphere = {{}, 3}};
  if (sort == Sort::large_mesh) {
    setup.parts.push_back({part(Sort::small_mesh), {{1.5F, 0, 0}, upright(30)}, 2});
  } else if (sort == Sort::tree) {
    setup.body.cylinders = {{{}, chance.between(0.3F, 0.9F), chance.between(4, 12)}};
  } else if (sort == Sort::post) {
    setup.body.cylinders = {{{}, chance.between(0.2F, 0.5F), chance.between(1, 2)}};
  }
  return setup;
}

/// Two kinds of tree, a rock and a bush.
Scene make_scene(const WorldPlan& plan, Chance& chance) {
  Scene scene;
  for (const auto& [sort, frequency] : {std::pair{Sort::tree, 0.3F},
                                        {Sort::tree, 0.22F},
                                        {Sort::large_mesh, 0.24F},
                                        {Sort::decoration, 0.16F}}) {
    const bool is_plain = sort == Sort::large_mesh && chance.one_in(2);
    const RecordKind kind = is_plain ? RecordKind::gfx_obj : RecordKind::setup;
    scene.items.push_back({.model = any_model(plan, kind, sort, chance),
                           .base = {{chance.within(8), chance.within(8), 0}},
                           .frequency = frequency,
                           .spread_x = 12,
                           .spread_y = 12,
                           .min_scale = 0.7F,
                           .max_scale = 1.5F,
                           .max_heading = 360,
                           .min_slope = 0.8F});
  }
  return scene;
}

Region make_region(const WorldPlan& plan) {
  Region region;
  for (std::size_t index = 0; index < region.heights.size(); ++index) {
    region.heights.at(index) = 2 * static_cast<float>(index);
  }
  region.terrain_types.resize(32);
  region.scene_lists.resize(scene_slots);
  for (std::uint32_t slot = 0; slot < scene_slots; ++slot) {
    region.terrain_types[woodland].push_back(slot);
  }
  for (std::uint32_t index = 0; index < std::max(plan.scenes, scene_slots); ++index) {
    region.scene_lists[index % scene_slots].push_back(
        id_of(RecordKind::scene, index % plan.scenes));
  }
  return region;
}

}  // namespace

void Catalog::write(const RecordSink& add) const {
  Chance chance(1);
  std::uint32_t written = 0;
  const auto add_all = [&](RecordKind kind, std::uint32_t count, const auto& make) {
    for (std::uint32_t index = 0; index < count; ++index, ++written) {
      add(DataFile::portal, id_of(kind, index), encode(id_of(kind, index), make(index)));
    }
  };
  add_all(RecordKind::gfx_obj, plan_.gfx_objs,
          [&](std::uint32_t n) { return make_gfx_obj(n, chance); });
  add_all(RecordKind::setup, plan_.setups,
          [&](std::uint32_t n) { return make_setup(plan_, n, chance); });
  add_all(RecordKind::environment, plan_.environments, [](std::uint32_t n) {
    return Environment{{room_shape_of(room_plan(id_of(RecordKind::environment, n)))}};
  });
  add_all(RecordKind::scene, plan_.scenes,
          [&](std::uint32_t) { return make_scene(plan_, chance); });
  add_all(RecordKind::region, 1, [&](std::uint32_t) { return make_region(plan_); });
  // The iteration is the last record.
  for (; written + 1 < plan_.portal_records; ++written) {
    add(DataFile::portal, 0x06000000 + written, Bytes(64));
  }
}

Catalog Catalog::themed(Chance& chance) const {
  Catalog copy = *this;
  copy.theme_ = chance.below(1U << 20U);
  copy.variety_ = 16;
  return copy;
}

RoomPlan Catalog::room_plan(std::uint32_t environment) {
  const std::uint32_t index = environment & 0xFFFFU;
  const std::size_t kind = index % room_kinds.size();
  Chance chance(index);
  RoomPlan plan{.doors = room_kinds.at(kind), .rise = kind == ramp_kind ? ramp_rise : 0};
  const bool is_corridor = index >= room_kinds.size() && chance.one_in(2);
  plan.half_width = is_corridor ? chance.between(2.2F, 3) : room_side / 2;
  plan.height = chance.between(3.5F, 5.5F);
  plan.chamfer = chance.one_in(2) ? 0 : chance.between(0.2F, is_corridor ? 0.6F : 1.5F);
  plan.pillars = is_corridor ? 0 : chance.among({0, 0, 2, 4});
  plan.dado = chance.one_in(2);
  return plan;
}

std::uint32_t Catalog::any_room(std::size_t kind, Chance& chance) const {
  const std::size_t variants = (plan_.environments - kind - 1) / room_kinds.size() + 1;
  const std::size_t variant = (theme_ + chance.below(variety_)) % variants;
  return id_of(RecordKind::environment, variant * room_kinds.size() + kind);
}

std::uint32_t Catalog::house_room(std::size_t kind) { return id_of(RecordKind::environment, kind); }
std::uint32_t Catalog::house_model(std::size_t kind) { return id_of(RecordKind::gfx_obj, kind); }

std::uint32_t Catalog::any_furniture(Chance& chance) const {
  const Sort sort = chance.among({Sort::small_mesh, Sort::post, Sort::decoration});
  return nth_model(plan_, RecordKind::setup, sort, theme_ + chance.below(4 * variety_));
}

std::uint32_t Catalog::any_landmark(Chance& chance) const {
  // Three in ten of retail's outdoor statics are GfxObjs.
  if (chance.below(10) < 3) return any_model(plan_, RecordKind::gfx_obj, Sort::large_mesh, chance);
  const Sort sort = chance.up_to(Sort::decoration);
  return any_model(plan_, RecordKind::setup, sort, chance);
}

}  // namespace cellstep::dat::writer
