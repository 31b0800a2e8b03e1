#include "dat/portal_records.hpp"

#include "cellstep/limits.hpp"
#include "dat/hooks.hpp"
#include "space/cell.hpp"

namespace cellstep::dat {
namespace {

static_assert(sizeof(Setup::Location) == 36 && sizeof(Cylinder) == 20 && sizeof(Scene::Item) == 76);

/// Gives the parts their frames at rest, or else their default ones.
void read_placements(Cursor& in, std::vector<Setup::Part>& parts) {
  constexpr std::uint32_t at_rest = 101;
  bool has_rest = false;
  for (std::size_t left = in.count(8); left > 0; --left) {
    const std::uint32_t key = in.u32();
    const std::vector<Frame> frames = in.array<Frame>(parts.size());
    for (std::size_t hooks = in.count(min_hook_bytes); hooks > 0; --hooks) read_hook(in, 0);
    if (has_rest || (key != at_rest && key != 0)) continue;
    has_rest = key == at_rest;
    for (std::size_t index = 0; index < parts.size(); ++index) parts[index].frame = frames[index];
  }
}

Environment::Shape read_room_shape(Cursor& in) {
  Environment::Shape shape{.id = in.u32()};
  const auto [drawn, solid, portals] = in.read<std::array<std::uint32_t, 3>>();
  shape.vertices = read_vertices(in);
  shape.drawn = read_polygons(in, drawn);
  shape.portal_ids = in.array<std::uint16_t>(portals);
  in.align();
  shape.cell_tree = read_tree(in, TreeKind::cell);
  shape.polygons = read_polygons(in, solid);
  shape.tree = read_tree(in, TreeKind::physics);
  if (in.u32() != 0) read_tree(in, TreeKind::drawing);
  in.align();
  return shape;
}

void check_map_size(Cursor& in) {
  const auto expect = [](const char* name, double value, double wanted) {
    refuse_if(physics::check_range(name, value, wanted, wanted));
  };
  expect("the map's width in landblocks", in.u32(), physics::landblocks_per_side);
  expect("the map's length in landblocks", in.u32(), physics::landblocks_per_side);
  expect("the side of a cell", in.read<float>(), physics::cell_size);
  expect("the number of cells to a side", in.u32(), physics::cells_per_side);
  in.skip(16);
}

/// Skips a list whose items are `before` bytes and then a text.
void skip_named_list(Cursor& in, std::size_t before) {
  for (std::size_t left = in.count(before + 2); left > 0; --left) {
    in.skip(before);
    in.skip_text();
  }
}

/// Skips a list whose items are `before` bytes and then a list.
void skip_nested_list(Cursor& in, std::size_t before, std::size_t each) {
  for (std::size_t left = in.count(before + 4); left > 0; --left) {
    in.skip(before);
    in.skip_list(each);
  }
}

void skip_calendar(Cursor& in) {
  in.skip(20);
  in.skip_text();
  for (const std::size_t before : {8, 0, 4}) skip_named_list(in, before);
}

void skip_sky(Cursor& in) {
  in.skip(16);
  for (std::size_t left = in.count(16); left > 0; --left) {
    in.skip(4);
    in.skip_text();
    in.skip_list(36);
    skip_nested_list(in, 44, 24);
  }
}

}  // namespace

GfxObj GfxObj::parse(Cursor& in) {
  const std::uint32_t flags = in.u32();
  in.skip_array(in.packed(), 4);  // surfaces
  GfxObj object{.has_physics = (flags & 1U) != 0, .vertices = read_vertices(in)};
  if (object.has_physics) {
    object.polygons = read_polygons(in, in.packed());
    object.tree = read_tree(in, TreeKind::physics);
  }
  in.skip(sizeof(Vec3));  // sort centre
  if ((flags & 2U) != 0) {
    read_polygons(in, in.packed());
    read_tree(in, TreeKind::drawing);
  }
  if ((flags & 8U) != 0) in.skip(4);  // levels of detail
  in.expect_end();
  return object;
}

Setup Setup::parse(Cursor& in) {
  Setup setup;
  const std::uint32_t flags = in.u32();
  for (const std::uint32_t id : in.list<std::uint32_t>()) setup.parts.push_back({id});
  if ((flags & 1U) != 0) in.skip_array(setup.parts.size(), 4);  // parents
  if ((flags & 2U) != 0) {
    // Retail's collision scales a part by the z of its scale, on all three axes.
    for (Part& part : setup.parts) part.scale = in.read<Vec3>().z;
  }
  setup.holding_locations = in.list<Location>();
  in.skip_list(sizeof(Location));  // connection points
  read_placements(in, setup.parts);
  ShapeDef& body = setup.body;
  body.free_heading = (flags & 4U) != 0;
  body.cylinders = in.list<Cylinder>();
  body.spheres = in.list<Sphere>();
  for (float* size : {&body.height, &body.radius, &body.step_up, &body.step_down}) {
    *size = in.read<float>();
  }
  setup.sorting_sphere = in.read<Sphere>();
  in.skip(sizeof(Sphere));  // selection
  in.skip_list(48);         // lights
  in.skip(8);               // default animation and script
  setup.motion_table = in.u32();
  in.skip(8);  // default sound table and script table
  in.expect_end();
  return setup;
}

Environment Environment::parse(Cursor& in) {
  Environment environment;
  for (std::size_t left = in.count(24); left > 0; --left) {
    environment.shapes.push_back(read_room_shape(in));
  }
  in.expect_end();
  return environment;
}

Scene Scene::parse(Cursor& in) {
  Scene scene{in.list<Item>()};
  in.expect_end();
  refuse_if(physics::check_count("items", scene.items.size(), limits::max_scene_items));
  return scene;
}

Region Region::parse(Cursor& in) {
  Region region;
  in.skip(8);  // number and version
  in.skip_text();
  check_map_size(in);
  for (float& height : region.heights) {
    height = in.read<float>();
    refuse_if(physics::check_range("a height of its table", height, -limits::max_coordinate,
                                   limits::max_coordinate));
  }
  skip_calendar(in);
  const std::uint32_t mask = in.u32();
  if ((mask & 0x10U) != 0) skip_sky(in);
  if ((mask & 0x01U) != 0) skip_nested_list(in, 4, 20);  // sounds
  if ((mask & 0x02U) != 0) {
    for (std::size_t left = in.count(8); left > 0; --left) {
      in.skip(4);  // sound
      region.scene_lists.push_back(in.list<std::uint32_t>());
    }
  }
  for (std::size_t left = in.count(12); left > 0; --left) {
    in.skip_text();
    in.skip(4);  // colour
    region.terrain_types.push_back(in.list<std::uint32_t>());
  }
  if (in.u32() != 0) return region;  // textures in a layout that retail does not use
  in.skip(4);
  for (const std::size_t each : {8, 8, 8, 44}) in.skip_list(each);
  if ((mask & 0x200U) != 0) in.skip(24);
  in.expect_end();
  return region;
}

}  // namespace cellstep::dat
