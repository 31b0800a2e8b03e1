#include "motion/walkers.hpp"

#include <cstring>

#include "collision/commit.hpp"
#include "collision/sweep.hpp"
#include "motion/integration.hpp"

namespace cellstep::physics {
namespace {

template <class To, class From>
void copy_floats(To& to, const From& from, std::size_t count = 4) {
  std::memcpy(static_cast<void*>(&to), &from, count * sizeof(float));
}

constexpr float as_number(Route route) { return static_cast<float>(route); }

/// Whether nothing but its offset moves it, on a floor.
bool is_plain_walker(const Object& object) {
  constexpr States needed{State::awake, State::contact, State::on_walkable};
  return object.states.has_all(needed) &&
         !object.states.has_any({State::in_water, State::wants_solid}) &&
         !object.flags.has_any({Flag::missile, Flag::align_path, Flag::sledding}) &&
         object.fall_counter == 0 && is_inert(object);
}

/// Nobody can tell when in the sweep order a round object turns, and nobody reads a rotation now.
bool turns_unnoticed(const Object& object, const Quat& wanted) {
  return object.shape->is_round && is_upright(object.pose.rotation) && is_upright(wanted) &&
         !object.extras;
}

CELLSTEP_OUT_OF_LINE void finish_slowly(Object& object, Range& range, Intent& intent,
                                        const Context& context) {
  Pose wanted{object.pose.cell, intent.origin, intent.rotation};
  finish_steering(object, wanted, context);
  intent.origin = wanted.origin;
  intent.rotation = wanted.rotation;
  intent.route = Route::unknown;
  range.reach = reach_of(object, wanted);
  range.core = moving_extent(object, wanted.rotation) + length(wanted.origin - object.pose.origin);
  range.moves = needs_sweep(object, wanted) || object.is(State::wants_solid) ||
                !same_bits(wanted.rotation, object.pose.rotation);
  if (!range.moves && object.is(State::awake)) object.reported_velocity = {};
}

}  // namespace

CELLSTEP_OUT_OF_LINE void Walkers::measure(const Body& body) {
  const ShapeDef& def = body.shape->def;
  const Mover mover = Mover::to_place(body);
  const Vec3& foot = mover.spheres[0].center;
  build_ = {body.shape,
            body.scale,
            def.free_heading && !def.spheres.empty() && body.shape->mesh.empty(),
            {foot.x, foot.y, foot.z, mover.radius()},
            {probe_schedule(mover.sphere_count, mover.radius(), mover.step_down).depth,
             body.extent(Quat{})}};
}

void Walkers::add(std::size_t place, Object& object, const Context& context) {
  const Offset offset = steer_offset(object, context);
  table_.translation[place] = {offset.translation.x, offset.translation.y, offset.translation.z, 0};
  table_.turn[place] = {offset.turn.w, offset.turn.x, offset.turn.y, offset.turn.z};
  if (object.shape != build_.shape || object.scale != build_.scale) measure(object);
  copy_floats(table_.origin[place], object.pose);
  copy_floats(table_.rotation[place], object.pose.rotation);
  copy_floats(table_.contact[place], object.contact_plane);
  table_.foot[place] = build_.foot;
  copy_floats(table_.sizes[place], build_.sizes, 2);
  table_.sizes[place][2] = object.sliding_x;
  table_.sizes[place][3] = object.sliding_y;
  const bool candidate = build_.walks && is_plain_walker(object) && is_outdoor(object.pose.cell) &&
                         same_landblock(object.contact_cell, object.pose.cell);
  table_.route[place] = as_number(candidate ? Route::same_triangle : Route::unknown);
}

void Walkers::find_ground(const ObjectRun& run, const Atlas& atlas) {
  std::array<std::uint8_t, WalkerTable::capacity> places;
  std::size_t count = 0;
  for (std::size_t place = 0; place < run.size; ++place) {
    places[count] = static_cast<std::uint8_t>(place);
    count += table_.route[place] > as_number(Route::unknown) ? 1 : 0;
  }
  const Atlas::Block* block = nullptr;
  CellId in_block = 0;
  for (const std::size_t place : std::span(places).first(count)) {
    const Object& object = run[place];
    if (block == nullptr || !same_landblock(in_block, object.pose.cell)) {
      block = atlas.block(landblock_of(in_block = object.pose.cell));
    }
    const Terrain& terrain = *block->terrain;
    const CellId cell = cell_of_triangle(in_block, static_cast<int>(table_.triangle[0][place]));
    const auto triangle = static_cast<int>(table_.triangle[terrain.rises(cell) ? 1 : 0][place]);
    triangles_[place] = static_cast<std::uint8_t>(triangle);
    copy_floats(table_.ground[place], terrain.plane(triangle));
    const CellId shadow = object.shadows.size() == 1 ? object.shadows[0] : 0;
    if (((cell ^ object.pose.cell) | (cell ^ object.contact_cell) | (cell ^ shadow)) != 0 ||
        block->is_built_up(cell)) {
      table_.route[place] = as_number(Route::open_ground);
    }
    if (terrain.is_wet(cell)) table_.route[place] = as_number(Route::unknown);
  }
}

void Walkers::finish(std::size_t place, Object& object, Range& range, Intent& intent,
                     const Context& context) {
  copy_floats(intent.origin, table_.translation[place], 3);
  copy_floats(intent.rotation, table_.rotation[place]);
  const float distance = table_.translation[place][3];
  const float extent = table_.sizes[place][1];
  if (table_.route[place] > as_number(Route::unknown)) {
    intent.landing = {table_.end[0][place], table_.end[1][place], table_.end[2][place]};
    intent.triangle = triangles_[place];
    intent.route = static_cast<Route>(static_cast<int>(table_.route[place]));
    range.reach = extent + sweep_reach(distance, table_.radius[place]);
    range.core = extent + distance;
    range.moves = true;
  } else if (distance == 0 && is_plain_walker(object) && turns_unnoticed(object, intent.rotation)) {
    copy_floats(object.pose.rotation, table_.rotation[place]);
    object.reported_velocity = {};
    range.reach = range.core = extent;
    range.moves = false;
  } else {
    finish_slowly(object, range, intent, context);
  }
}

CELLSTEP_FLATTEN void Walkers::steer(const ObjectRun& run, Range* ranges, Intent* intents,
                                     const Context& context) {
  constexpr std::size_t steering_bytes = offsetof(Agent, move);
  for (std::size_t place = 0; place < run.size; ++place) {
    run.upcoming.fetch_object(place);
    prefetch(intents + place);
    add(place, run[place], context);
  }
  run.upcoming.fetch_objects_from(run.size);
  begin_strides(table_, run.size);
  find_ground(run, context.atlas);
  finish_strides(table_, run.size);
  for (std::size_t place = 0; place < run.size; ++place) {
    run.upcoming.fetch_terrain(place);
    run.upcoming.fetch_agent(place, steering_bytes);
    finish(place, run[place], ranges[place], *intents, context);
    intents += ranges[place].moves ? 1 : 0;
  }
  run.upcoming.fetch_agents_from(run.size, steering_bytes);
}

CELLSTEP_FLATTEN float walk_open_ground(Object& object, const Intent& intent,
                                        const Context& context) {
  const Atlas& atlas = context.atlas;
  const Pose pose{cell_of_triangle(object.pose.cell, intent.triangle), intent.landing,
                  intent.rotation};
  const ShapeDef& shape = object.shape->def;
  std::array<Sphere, 2> spheres;
  const std::size_t count = std::min(shape.spheres.size(), spheres.size());
  for (std::size_t index = 0; index < count; ++index) {
    const Sphere& sphere = shape.spheres[index];
    spheres[index] = {pose.origin + rotate(pose.rotation, sphere.center * object.scale),
                      sphere.radius * object.scale};
  }
  CellList cells;
  list_outdoor_cells(pose.cell, std::span(spheres).first(count), cells);
  const auto is_built_up = [&](CellId cell) { return atlas.is_built_up(cell); };
  if (is_built_up(object.pose.cell) || std::any_of(cells.begin(), cells.end(), is_built_up))
    return -1;

  const float covered = report_velocity(object, pose.position(), context.clock.quantum);
  Findings found;
  found.contact = Contact{atlas.terrain(pose.cell)->plane(intent.triangle), pose.cell, false};
  commit(object, pose, found, cells, context);
  return covered;
}

}  // namespace cellstep::physics
