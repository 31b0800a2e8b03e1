// Steering and striding, on a register of objects at a time. The loops are short so that the
// processor overlaps their turns, each of which is one chain of roots and divisions.
#include "cellstep/limits.hpp"
#include "collision/ground.hpp"
#include "fast_path/walker_table.hpp"
#include "math/lanes.hpp"
#include "space/grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast_path/walkers_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {

#include "fast_path/object_lanes.inl"
// These build on it.
#include "collision/ground.inl"
#include "space/diagonals.inl"
#include "space/grid.inl"

// As `gait_offset`.
HWY_FLATTEN void find_gait_offsets(ObjectRun& run, WalkerTable& table, float quantum) {
  table.stuck.size = table.unusual_offsets.size = 0;
  for (Lanes lanes{run.size}; lanes.remain(); lanes.advance()) {
    run.upcoming.fetch(share(1));
    const Gather objects = lanes.gather(run.objects);
    const Cruise& cruise = objects->cruise;
    const Whole traits = objects[cruise.traits];
    const Vec3 velocity{objects[cruise.sideways], objects[cruise.ahead], 0.0F};
    const Vec3 translation = velocity * quantum * objects[objects->scale];
    const Real angle = objects[cruise.turn_speed] * quantum;
    const Mask usual = both(has(traits, Trait::by_gait), magnitude(angle) <= largest_small_turn);

    lanes.put(table.offsets.translation, translation);
    lanes.put(table.offsets.turn, small_turn(angle));
    lanes.pick(table.stuck, both(usual, has(traits, Trait::stuck)));
    lanes.pick(table.unusual_offsets, negated(usual));
  }
}

// As `apply_sticky`.
HWY_FLATTEN void find_sticky_offsets(StuckTable& table, float quantum) {
  for (Lanes lanes{table.size}; lanes.remain(); lanes.advance()) {
    const Gather objects = lanes.gather(table.objects);
    const Gather agents = lanes.gather(table.agents);
    const Gather shapes = lanes.gather(table.shapes);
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
HWY_FLATTEN void find_wanted_poses(ObjectRun& run, WalkerTable& table, LandblockId home) {
  const Whole block = static_cast<std::int32_t>(cell_in(home, 0));
  Steered& steered = table.steered;
  table.turners.size = table.unusual_moves.size = 0;
  for (Lanes lanes{run.size}; lanes.remain(); lanes.advance()) {
    run.upcoming.fetch(share(2));
    const Gather objects = lanes.gather(run.objects);
    const Gather shapes = lanes.gather(run.shapes);
    const auto [cell, origin] = position_in(objects, objects->pose);
    const Quat held = objects[objects->pose.rotation];
    const Vec3 wanted = origin + rotate(held, lanes.get(table.offsets.translation));
    const Quat rotation = turned(held, lanes.get(table.offsets.turn));
    const Vec3 path = wanted - origin;
    const Real distance = length(path);

    const Real scale = objects[objects->scale];
    const Real radius = shapes[shapes->foot.radius] * scale;
    const Real extent = larger(shapes[shapes->upright_extent] * scale, least_extent);
    const Whole traits = objects[objects->cruise.traits];
    const Mask usual = all_of(has(traits, Trait::inert), is_upright(held), is_upright(rotation));
    const Mask goes = largest_component(path) > epsilon;
    const Mask sweeps =
        all_of(usual, goes, radius > 0.0F,
               dot(path, path) <= limits::max_sweep_length * limits::max_sweep_length);
    // Nobody can tell when in the sweep order a round object turns, nor reads a rotation now.
    const Mask turns =
        all_of(usual, negated(goes), shapes[shapes->is_round], has(traits, Trait::childless));
    const Mask may_stride =
        all_of(sweeps, has(traits, Trait::strides), same_landblock(cell, block));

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

HWY_INLINE void begin_strides(ObjectRun& run, WalkerTable& table) {
  for (Lanes lanes{run.size}; lanes.remain(); lanes.advance()) {
    run.upcoming.fetch(share(2));
    const Gather objects = lanes.gather(run.objects);
    const Gather shapes = lanes.gather(run.shapes);
    const Real scale = objects[objects->scale];
    const Real radius = shapes[shapes->foot.radius] * scale;
    const Vec3 foot = rotate(lanes.get(table.rotation), shapes[shapes->foot.center] * scale);
    const Vec3 wall{objects[objects->sliding_x], objects[objects->sliding_y], 0.0F};
    const Stride stride = begin_stride(lanes.get(table.start), lanes.get(table.path), foot, radius,
                                       objects[objects->contact_plane], wall);
    const Real probed =
        probed_height(shapes[shapes->has_head], radius, shapes[shapes->def.step_down] * scale);

    lanes.put(table.may_stride, both(lanes.get(table.may_stride), stride.valid));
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

HWY_INLINE Whole bit(Trait trait) { return 1 << static_cast<int>(trait); }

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
  return or_zero(is_plain, bit(Trait::own_shadow) | or_zero(west, bit(Trait::west_shadow)) |
                               or_zero(east, bit(Trait::east_shadow)) |
                               or_zero(south, bit(Trait::south_shadow)) |
                               or_zero(north, bit(Trait::north_shadow)));
}

/// Some cells of a landblock, and those around them.
constexpr std::uint64_t with_neighbours(std::uint64_t cells) {
  constexpr std::uint64_t south_row = 0x0101010101010101;
  const std::uint64_t column = cells | (cells << 1U & ~south_row) | (cells & ~south_row) >> 1U;
  return column | column << 8U | column >> 8U;
}

HWY_INLINE void locate_feet(ObjectRun& run, WalkerTable& table, const HomeBlock& home) {
  const Terrain& terrain = *home.block->terrain;
  const std::uint64_t cluttered = home.block->cluttered();
  const std::uint64_t near_clutter = with_neighbours(cluttered);
  table.near_clutter.size = 0;
  const Whole first_cell = static_cast<std::int32_t>(cell_in(home.id, 1));
  for (Lanes lanes{run.size}; lanes.remain(); lanes.advance()) {
    run.upcoming.fetch(share(2));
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

    const Gather objects = lanes.gather(run.objects);
    const Whole traits = objects[objects->cruise.traits];
    const Whole shadows = shadows_of(inside, lanes.get(table.radius), end - corner, extent);
    const Mask keeps_cells =
        all_of(equal(objects[objects->pose.cell], first_cell + index), has(traits, Trait::at_home),
               equal(traits & static_cast<std::int32_t>(shadow_traits.bits()), shadows),
               Whole(0) < shadows, is_inside(end, landblock_size, extent + extent_slack));
    const Mask may_stride = both(lanes.get(table.may_stride), is_open);
    if (cluttered != 0) {
      const Mask is_near =
          either(has_member(cluttered, index),
                 both(bit(Trait::own_shadow) < shadows, has_member(near_clutter, index)));
      lanes.pick(table.near_clutter, all_of(may_stride, keeps_cells, is_near));
    }
    lanes.put(table.may_stride, may_stride);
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
  return equal((bits_of(a.normal.x) ^ bits_of(b.normal.x)) |
                   (bits_of(a.normal.y) ^ bits_of(b.normal.y)) |
                   (bits_of(a.normal.z) ^ bits_of(b.normal.z)) | (bits_of(a.d) ^ bits_of(b.d)),
               0);
}

HWY_INLINE void finish_strides(ObjectRun& run, WalkerTable& table, Stamp now) {
  for (Lanes lanes{run.size}; lanes.remain(); lanes.advance()) {
    run.upcoming.fetch(share(2));
    const Plane plane = lanes.gather(table.planes)[*table.planes[lanes.at]];
    Stride stride{lanes.get(table.start), lanes.get(table.foot), lanes.get(table.radius),
                  lanes.get(table.end), lanes.get(table.may_stride)};
    finish_stride(stride, plane, lanes.get(table.depth));

    const Gather objects = lanes.gather(run.objects);
    const Mask stays = all_of(stride.valid, lanes.get(table.keeps_cells),
                              same_bits(plane, objects[objects->contact_plane]));
    const Mask coasts = all_of(
        stays, is_before(now, objects[objects->cruise.due]),
        has_all(objects[objects->cruise.traits], Traits{Trait::unscathed, Trait::childless}));
    const Whole route =  // each mask implies the one before it
        or_zero(stride.valid, 1) + or_zero(stays, 1) + or_zero(coasts, 1);
    const Whole footing = lanes.get(table.footing) | route << Intent::route_shift;
    store_rows({footing, bits_of(stride.end.x), bits_of(stride.end.y), bits_of(stride.end.z)},
               table.steered.intents + lanes.at, offsetof(Intent, footing));
    lanes.put(table.steered.pace, select(coasts, Pace::sure, lanes.get(table.steered.pace)));
  }
}

HWY_FLATTEN void find_landings(ObjectRun& run, WalkerTable& table, const HomeBlock& home,
                               Stamp now) {
  begin_strides(run, table);
  locate_feet(run, table, home);
  finish_strides(run, table, now);
}

}  // namespace cellstep::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellstep::physics {

HWY_EXPORT(find_gait_offsets);
HWY_EXPORT(find_sticky_offsets);
HWY_EXPORT(find_wanted_poses);
HWY_EXPORT(find_landings);

void find_gait_offsets(ObjectRun& run, WalkerTable& table, float quantum) {
  HWY_DYNAMIC_DISPATCH(find_gait_offsets)(run, table, quantum);
}

void find_sticky_offsets(StuckTable& table, float quantum) {
  HWY_DYNAMIC_DISPATCH(find_sticky_offsets)(table, quantum);
}

void find_wanted_poses(ObjectRun& run, WalkerTable& table, LandblockId home) {
  HWY_DYNAMIC_DISPATCH(find_wanted_poses)(run, table, home);
}

void find_landings(ObjectRun& run, WalkerTable& table, const HomeBlock& home, Stamp now) {
  HWY_DYNAMIC_DISPATCH(find_landings)(run, table, home, now);
}

}  // namespace cellstep::physics
#endif
