// Steering and striding, on a register of objects at a time. The loops are short so that the
// processor overlaps their turns, each of which is one chain of roots and divisions.
#include "cellstep/limits.hpp"
#include "collision/ground.hpp"
#include "math/lanes.hpp"
#include "motion/walker_table.hpp"
#include "space/grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/walkers_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {

#include "motion/object_lanes.inl"
// These build on it.
#include "collision/ground.inl"
#include "space/diagonals.inl"
#include "space/grid.inl"

// As `gait_offset`, for those to whom `steer_offset` would do nothing else but stick.
HWY_FLATTEN void find_gait_offsets(WalkerTable& table, float quantum, Upcoming& upcoming) {
  table.stuck.size = table.unusual_offsets.size = 0;
  for (Lanes lanes{table.parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(1), steering_bytes);
    prefetch(table.steered.intents + lanes.at, lane_count * sizeof(Intent));
    const Gather objects = lanes.gather(table.parts.objects);
    const Gather agents = lanes.gather(table.parts.agents);
    const Gather shapes = lanes.gather(table.parts.shapes);
    const Gait& gait = agents->gait;
    const GaitDef& speeds = shapes->def.gait;
    const Whole states = objects[objects->states];

    const Real ahead = select(agents[gait.running], shapes[speeds.run], shapes[speeds.walk]);
    const Vec3 velocity = held_velocity(shapes[speeds.sidestep], agents[gait.sidestep.rate], ahead,
                                        agents[gait.forward.rate]);
    const Mask walks = unless(matches(states, States{State::on_walkable}), agents[gait.long_jump]);
    const Vec3 translation =
        select(walks, velocity * quantum * objects[objects->scale], Vec3{0.0F, 0.0F, 0.0F});
    const Real angle = shapes[speeds.turn] * agents[gait.turn.rate] * quantum;
    const Mask usual = all_of(lanes.get(table.parts.is_common),
                              matches(states, States{State::awake, State::has_interpreter}),
                              matches(objects[objects->flags], {}, Flags{Flag::hidden}),
                              magnitude(angle) <= largest_small_turn);
    const Mask stuck = both(usual, agents[agents->sticky.in_effect]);

    lanes.put(table.offsets.translation, translation);
    lanes.put(table.offsets.turn, small_turn(angle));
    lanes.put(table.spins.bits, 0);
    lanes.pick(table.stuck, stuck);
    lanes.pick(table.unusual_offsets, negated(usual));
  }
}

// As `apply_sticky`.
HWY_FLATTEN void find_sticky_offsets(StuckTable& table, float quantum, Upcoming& upcoming) {
  for (Lanes lanes{table.parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(1), steering_bytes);
    const Gather objects = lanes.gather(table.parts.objects);
    const Gather agents = lanes.gather(table.parts.agents);
    const Gather shapes = lanes.gather(table.parts.shapes);
    const Gather targets = lanes.gather(table.targets);
    const Quat rotation = objects[objects->pose.rotation];
    const Vec3 towards =
        offset(position_in(objects, objects->pose), position_in(targets, targets->pose));
    const Vec3 pull =
        sticky_pull(rotation, towards, shapes[shapes->def.radius] * objects[objects->scale],
                    agents[agents->sticky.target_radius],
                    shapes[shapes->def.gait.run] * agents[agents->gait.run_rate], quantum);
    lanes.put(table.offsets.translation, pull);
    lanes.put(table.offsets.turn, sticky_turn(rotation, towards));
  }
}

// As `steer` and `reach_of`, for upright objects that `finish_steering` would leave alone.
HWY_FLATTEN void find_wanted_poses(WalkerTable& table, Upcoming& upcoming) {
  Steered& steered = table.steered;
  table.turners.size = table.unusual_moves.size = 0;
  for (Lanes lanes{table.parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(2), steering_bytes);
    const Gather objects = lanes.gather(table.parts.objects);
    const Gather shapes = lanes.gather(table.parts.shapes);
    const auto [cell, origin] = position_in(objects, objects->pose);
    const Quat held = objects[objects->pose.rotation];
    const Vec3 wanted = origin + rotate(held, lanes.get(table.offsets.translation));
    const Quat rotation = turned(held, lanes.get(table.offsets.turn));
    const Vec3 path = wanted - origin;
    const Real distance = length(path);

    const Real scale = objects[objects->scale];
    const Real radius = shapes[shapes->foot.radius] * scale;
    const Real extent = larger(shapes[shapes->upright_extent] * scale, least_extent);
    const Mask usual = all_of(
        matches(objects[objects->states], States{State::awake}, {State::falling, State::wants_solid}),
        matches(objects[objects->flags], {}, Flags{Flag::align_path, Flag::sledding}),
        is_zero(objects[objects->velocity]), negated(lanes.get(table.spins)), is_upright(held),
        is_upright(rotation));
    const Mask goes = largest_component(path) > epsilon;
    const Mask sweeps =
        all_of(usual, goes, radius > 0.0F,
               dot(path, path) <= limits::max_sweep_length * limits::max_sweep_length);
    // Nobody can tell when in the sweep order a round object turns, nor reads a rotation now.
    const Mask turns = all_of(usual, negated(goes), shapes[shapes->is_round],
                              lanes.get(table.parts.is_common));
    const Mask may_stride = both(sweeps, shapes[shapes->strides]);

    Intent* const intents = steered.intents + lanes.at;
    store_rows({bits_of(wanted.x), bits_of(wanted.y), bits_of(wanted.z), 0}, intents,
               offsetof(Intent, origin));
    store_rows({bits_of(rotation.w), bits_of(rotation.x), bits_of(rotation.y), bits_of(rotation.z)},
               intents, offsetof(Intent, rotation));
    lanes.put(steered.x, grid_x(cell, origin.x));
    lanes.put(steered.y, grid_y(cell, origin.y));
    lanes.put(steered.reach,
              grid_radius(select(sweeps, extent + sweep_reach(distance, radius), extent)));
    lanes.put(steered.core, grid_radius(select(sweeps, extent + distance, extent)));
    lanes.put(steered.pace, select(sweeps, Whole(Pace::unsure), Whole(Pace::done)));
    lanes.put(table.may_stride, may_stride);
    lanes.put(table.start, origin);
    lanes.put(table.path, path);
    lanes.put(table.rotation, rotation);
    lanes.put(table.extent, extent);
    lanes.pick(table.turners, turns);
    lanes.pick(table.unusual_moves, negated(either(sweeps, turns)));
  }
}

HWY_INLINE void begin_strides(WalkerTable& table, LandblockId landblock, Upcoming& upcoming) {
  const Whole block = static_cast<std::int32_t>(cell_in(landblock, 0));
  for (Lanes lanes{table.parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(2), steering_bytes);
    const Gather objects = lanes.gather(table.parts.objects);
    const Gather shapes = lanes.gather(table.parts.shapes);
    const Real scale = objects[objects->scale];
    const Real radius = shapes[shapes->foot.radius] * scale;
    const Vec3 foot = rotate(lanes.get(table.rotation), shapes[shapes->foot.center] * scale);
    const Vec3 wall{objects[objects->sliding_x], objects[objects->sliding_y], 0.0F};
    const Stride stride = begin_stride(lanes.get(table.start), lanes.get(table.path), foot, radius,
                                       objects[objects->contact_plane], wall);
    const Real probed =
        probed_height(shapes[shapes->has_head], radius, shapes[shapes->def.step_down] * scale);

    const Whole cell_index = (objects[objects->pose.cell] ^ block) - 1;
    const Mask walks = all_of(
        matches(objects[objects->states], States{State::contact, State::on_walkable},
                {State::in_water}),
        matches(objects[objects->flags], {}, Flags{Flag::missile}),
        equal(objects[objects->fall_counter], 0), equal(cell_index >> 6, 0),
        same_landblock(objects[objects->contact_cell], block));
    lanes.put(table.may_stride, all_of(lanes.get(table.may_stride), walks, stride.valid));
    lanes.put(table.foot, stride.foot);
    lanes.put(table.end, stride.end);
    lanes.put(table.radius, radius);
    lanes.put(table.depth, probe_depth(radius, probed));
  }
}

/// Whether a point is in a square whose south-west corner is the origin, and `margin` clear of its
/// edges.
HWY_INLINE Mask is_inside(const Vec3& point, float size, const Real& margin) {
  return all_of(point.x > margin, point.y > margin, larger(point.x, point.y) < size - margin);
}

/// What `list_outdoor_cells` would give for a foot and an origin, measured from the cell's corner.
/// That is plain if, at each edge, the foot overlaps it or the whole body is clear of it.
HWY_INLINE Whole shadows_of(const Vec3& foot, const Real& radius, const Vec3& origin,
                            const Real& extent) {
  const Real near = radius - extent_slack;
  const Real far = extent + extent_slack;
  const Mask west = foot.x < near;
  const Mask east = foot.x > cell_size - near;
  const Mask south = foot.y < near;
  const Mask north = foot.y > cell_size - near;
  const Mask is_plain =
      all_of(either(west, origin.x > far), either(east, origin.x < cell_size - far),
             either(south, origin.y > far), either(north, origin.y < cell_size - far),
             far < cell_size / 4);
  return or_zero(is_plain, Whole(own_shadow) | or_zero(west, west_shadow) |
                               or_zero(east, east_shadow) | or_zero(south, south_shadow) |
                               or_zero(north, north_shadow));
}

/// Some cells of a landblock, and those around them.
constexpr std::uint64_t with_neighbours(std::uint64_t cells) {
  constexpr std::uint64_t south_row = 0x0101010101010101;
  const std::uint64_t column = cells | (cells << 1U & ~south_row) | (cells & ~south_row) >> 1U;
  return column | column << 8U | column >> 8U;
}

HWY_INLINE void locate_feet(WalkerTable& table, const HomeBlock& home, Upcoming& upcoming) {
  const Terrain& terrain = *home.block->terrain;
  const std::uint64_t built_up = home.block->built_up;
  const std::uint64_t near_buildings = with_neighbours(built_up);
  const Whole first_cell = static_cast<std::int32_t>(cell_in(home.id, 1));
  for (Lanes lanes{table.parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(2), steering_bytes);
    const Vec3 end = lanes.get(table.end);
    const Real extent = lanes.get(table.extent);
    const Vec3 center = end + lanes.get(table.foot);
    const Whole column = truncated(center.x / cell_size) & (cells_per_side - 1);
    const Whole row = truncated(center.y / cell_size) & (cells_per_side - 1);
    const Whole index = column << 3 | row;
    const Vec3 corner{as_real(column) * cell_size, as_real(row) * cell_size, 0.0F};
    const Vec3 inside = center - corner;
    const Mask rises = has_member(terrain.rising_cells(), index);
    const Mask is_first =
        either(both(rises, is_first_if_rising(inside)), unless(is_first_if_falling(inside), rises));
    // In the next landblock's coordinates, a point that is barely inside rounds onto the edge.
    const Mask is_open =
        unless(is_inside(inside, cell_size, epsilon), has_member(terrain.wet_cells(), index));

    const Gather objects = lanes.gather(table.parts.objects);
    const Whole shadows = shadows_of(inside, lanes.get(table.radius), end - corner, extent);
    Mask keeps_cells = all_of(equal(objects[objects->pose.cell], first_cell + index),
                              equal(objects[objects->contact_cell], first_cell + index),
                              equal(objects[objects->shadow_pattern], shadows), Whole(0) < shadows,
                              is_inside(end, landblock_size, extent + extent_slack));
    if (built_up != 0) {
      const Mask may_meet_building =
          either(has_member(built_up, index),
                 both(Whole(own_shadow) < shadows, has_member(near_buildings, index)));
      keeps_cells = unless(keeps_cells, may_meet_building);
    }
    lanes.put(table.may_stride, both(lanes.get(table.may_stride), is_open));
    lanes.put(table.keeps_cells, keeps_cells);
    lanes.put(table.footing,
              index << 1 | or_zero(negated(is_first), 1) | shadows << Intent::shadows_shift);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const auto triangle = static_cast<std::uint8_t>(table.footing[lanes.at + lane]);
      prefetch(table.planes[lanes.at + lane] = &terrain.plane(triangle));
    }
  }
}

HWY_INLINE Mask same_bits(const Plane& a, const Plane& b) {
  return equal((bits_of(a.normal.x) ^ bits_of(b.normal.x)) | (bits_of(a.normal.y) ^ bits_of(b.normal.y)) |
                   (bits_of(a.normal.z) ^ bits_of(b.normal.z)) | (bits_of(a.d) ^ bits_of(b.d)),
               0);
}

HWY_INLINE void finish_strides(WalkerTable& table, Upcoming& upcoming) {
  for (Lanes lanes{table.parts.size}; lanes.remain(); lanes.advance()) {
    upcoming.fetch(share(2), steering_bytes);
    const Plane plane = lanes.gather(table.planes)[*table.planes[lanes.at]];
    Stride stride{lanes.get(table.start), lanes.get(table.foot), lanes.get(table.radius),
                  lanes.get(table.end), lanes.get(table.may_stride)};
    finish_stride(stride, plane, lanes.get(table.depth));

    const Gather objects = lanes.gather(table.parts.objects);
    const Mask stays = all_of(stride.valid, lanes.get(table.keeps_cells),
                              same_bits(plane, objects[objects->contact_plane]));
    const Whole route = select(stays, Route::same_triangle,
                               select(stride.valid, Whole(Route::open_ground), Route::unknown));
    const Whole footing = lanes.get(table.footing) | route << Intent::route_shift;
    store_rows({footing, bits_of(stride.end.x), bits_of(stride.end.y), bits_of(stride.end.z)},
               table.steered.intents + lanes.at, offsetof(Intent, footing));
    lanes.put(table.steered.pace, select(both(stays, lanes.get(table.parts.is_common)), Pace::sure,
                                         lanes.get(table.steered.pace)));
  }
}

HWY_FLATTEN void find_landings(WalkerTable& table, const HomeBlock& home, Upcoming& upcoming) {
  begin_strides(table, home.id, upcoming);
  locate_feet(table, home, upcoming);
  finish_strides(table, upcoming);
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(find_gait_offsets);
HWY_EXPORT(find_sticky_offsets);
HWY_EXPORT(find_wanted_poses);
HWY_EXPORT(find_landings);

void find_gait_offsets(WalkerTable& table, float quantum, Upcoming& upcoming) {
  HWY_DYNAMIC_DISPATCH(find_gait_offsets)(table, quantum, upcoming);
}

void find_sticky_offsets(StuckTable& table, float quantum, Upcoming& upcoming) {
  HWY_DYNAMIC_DISPATCH(find_sticky_offsets)(table, quantum, upcoming);
}

void find_wanted_poses(WalkerTable& table, Upcoming& upcoming) {
  HWY_DYNAMIC_DISPATCH(find_wanted_poses)(table, upcoming);
}

void find_landings(WalkerTable& table, const HomeBlock& home, Upcoming& upcoming) {
  HWY_DYNAMIC_DISPATCH(find_landings)(table, home, upcoming);
}

}  // namespace cellstep::physics
#endif
