// Steering and striding, on a register of objects at a time. The loops are short so that the
// processor overlaps their turns, each of which is one chain of roots and divisions.
#include "cellstep/limits.hpp"
#include "collision/ground.hpp"
#include "fast_path/walker_table.hpp"
#include "math/simd.hpp"
#include "space/grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast_path/walkers_simd.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cellstep::physics::HWY_NAMESPACE {

#include "fast_path/object_simd.inl"
// These build on it.
#include "collision/ground.inl"
#include "space/diagonals.inl"
#include "space/grid.inl"

// As `gait_offset`.
HWY_FLATTEN void find_gait_offsets(ObjectRun& run, WalkerTable& table, float quantum) {
  table.stuck.size = table.leashed.size = table.animated.size = table.unusual_offsets.size = 0;
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(1));
    const Gather objects = simd.gather(run.objects);
    const MotionCache& cache = objects->cache;
    const IntV flags = objects[cache.flags];
    // The bits of an animator's address, taken for speeds, would be slow to multiply.
    const Mask by_gait = has(flags, CacheFlag::by_gait);
    const Vec3 velocity{select(by_gait, objects[cache.speeds.sideways], FloatV(0.0F)),
                        select(by_gait, objects[cache.speeds.ahead], FloatV(0.0F)), 0.0F};
    const Vec3 translation = velocity * quantum * objects[objects->scale];
    const FloatV angle = objects[cache.turn_speed] * quantum;
    const Mask usual = both(by_gait, abs(angle) <= largest_small_turn);
    const Mask animated = has(flags, CacheFlag::by_sequence);

    simd.put(table.offsets.translation, translation);
    simd.put(table.offsets.turn, small_turn(angle));
    simd.pick(table.stuck, both(usual, has(flags, CacheFlag::stuck)));
    simd.pick(table.leashed, both(usual, has(flags, CacheFlag::leashed)));
    simd.pick(table.animated, animated);
    simd.pick(table.unusual_offsets, negated(either(usual, animated)));
  }
}

// As `apply_sticky`.
HWY_FLATTEN void find_sticky_offsets(StuckTable& table, float quantum) {
  for (SimdCursor simd{table.size}; simd.remain(); simd.advance()) {
    const Gather objects = simd.gather(table.objects);
    const Gather shapes = simd.gather(table.shapes);
    const Gather targets = simd.gather(table.targets);
    const MotionCache::Stick& stick = objects->cache.stick;
    const Quat rotation = objects[objects->pose.rotation];
    const Vec3 towards =
        offset(position_in(objects, objects->pose), position_in(targets, targets->pose));
    const Vec3 pull =
        sticky_pull(rotation, towards, shapes[shapes->def.radius] * objects[objects->scale],
                    objects[stick.target_radius], objects[stick.max_speed], quantum);
    simd.put(table.offsets.translation, pull);
    simd.put(table.offsets.turn, sticky_turn(rotation, towards));
  }
}

// As `steer` and `reach_of`, for upright objects that `finish_steering` would leave alone.
HWY_FLATTEN void find_wanted_poses(ObjectRun& run, WalkerTable& table, LandblockId home) {
  const IntV block = static_cast<std::int32_t>(cell_in(home, 0));
  SteerResult& steered = table.steered;
  table.turners.size = table.unusual_moves.size = steered.climbers.size = 0;
  table.any_on_terrain = table.any_in_plot = false;
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(2));
    const Gather objects = simd.gather(run.objects);
    const Gather shapes = simd.gather(run.shapes);
    const auto [cell, origin] = position_in(objects, objects->pose);
    const Quat held = objects[objects->pose.rotation];
    const Vec3 wanted = origin + rotate(held, simd.get(table.offsets.translation));
    const Quat rotation = turned(held, simd.get(table.offsets.turn));
    const Vec3 path = wanted - origin;
    const FloatV distance = length(path);

    const FloatV scale = objects[objects->scale];
    const FloatV radius = shapes[shapes->foot.radius] * scale;
    const FloatV extent = max(shapes[shapes->upright_extent] * scale, min_extent);
    const IntV flags = objects[objects->cache.flags];
    const Mask usual = all_of(has(flags, CacheFlag::inert), is_upright(held), is_upright(rotation));
    const Mask goes = largest_component(path) > epsilon;
    const Mask sweeps =
        all_of(usual, goes, radius > 0.0F,
               dot(path, path) <= limits::max_sweep_length * limits::max_sweep_length);
    // A round object is the same obstacle at every heading, so it may turn now, ahead of its place
    // in the sweep order. Other jobs read no rotation during steering.
    const Mask turns =
        all_of(usual, negated(goes), shapes[shapes->is_round], has(flags, CacheFlag::childless));
    const Mask strides = both(sweeps, has(flags, CacheFlag::strides));
    const Mask indoors = IntV(0xFF) < (cell & 0xFFFF);
    const Mask on_terrain = unless(both(strides, same_landblock(cell, block)), indoors);
    const Mask in_plot = both(strides, has(flags, CacheFlag::in_plot));
    table.any_on_terrain |= any(on_terrain);
    if (any(indoors)) {
      table.any_in_plot |= any(in_plot);
      const Mask stays_level =
          all_of(in_plot, distance <= radius, objects[objects->contact_plane.normal.z] >= 1.0F);
      simd.pick(steered.climbers, unless(indoors, either(turns, stays_level)));
    }

    Intent* const intents = steered.intents + simd.at;
    store_rows({bits_of(wanted.x), bits_of(wanted.y), bits_of(wanted.z), 0}, intents,
               offsetof(Intent, origin));
    store_rows({bits_of(rotation.w), bits_of(rotation.x), bits_of(rotation.y), bits_of(rotation.z)},
               intents, offsetof(Intent, rotation));
    simd.put(steered.x, grid_x(cell, origin.x));
    simd.put(steered.y, grid_y(cell, origin.y));
    simd.put(steered.reach,
             grid_radius(select(sweeps, extent + sweep_reach(distance, radius), extent)));
    simd.put(steered.core, grid_radius(select(sweeps, extent + distance, extent)));
    simd.put(steered.sweep_kind, select(sweeps, IntV(SweepKind::general), IntV(SweepKind::done)));
    simd.put(table.on_terrain, on_terrain);
    simd.put(table.in_plot, in_plot);
    simd.put(table.start, origin);
    simd.put(table.path, path);
    simd.put(table.rotation, rotation);
    simd.put(table.extent, extent);
    simd.put(table.keeps_floor, Mask{hn::FirstN(Tag(), 0)});
    simd.pick(table.turners, turns);
    simd.pick(table.unusual_moves, negated(either(sweeps, turns)));
  }
}

HWY_INLINE void begin_strides(ObjectRun& run, WalkerTable& table) {
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(1));
    const Gather objects = simd.gather(run.objects);
    const Gather shapes = simd.gather(run.shapes);
    const FloatV scale = objects[objects->scale];
    const FloatV radius = shapes[shapes->foot.radius] * scale;
    const Vec3 foot = rotate(simd.get(table.rotation), shapes[shapes->foot.center] * scale);
    const Vec3 wall{objects[objects->sliding_x], objects[objects->sliding_y], 0.0F};
    const Stride stride = begin_stride(simd.get(table.start), simd.get(table.path), foot, radius,
                                       objects[objects->contact_plane], wall);
    const FloatV probed =
        probed_height(shapes[shapes->has_head], radius, shapes[shapes->def.step_down] * scale);

    simd.put(table.on_terrain, both(simd.get(table.on_terrain), stride.valid));
    simd.put(table.in_plot, both(simd.get(table.in_plot), stride.valid));
    simd.put(table.foot, stride.foot);
    simd.put(table.end, stride.end);
    simd.put(table.radius, radius);
    simd.put(table.depth, probe_depth(radius, probed));
  }
}

/// Whether a point is in a square whose south-west corner is the origin, and `margin` clear of its
/// edges.
HWY_INLINE Mask is_inside(const Vec3& point, float size, const FloatV& margin) {
  return all_of(point.x > margin, point.y > margin, max(point.x, point.y) < size - margin);
}

HWY_INLINE IntV bit(CacheFlag trait) { return 1 << static_cast<int>(trait); }

/// What `list_outdoor_cells` would give for a foot and an origin, measured from the cell's corner.
/// That is plain if, at each edge, the foot overlaps it or the whole body is clear of it.
HWY_INLINE IntV shadows_of(const Vec3& foot, const FloatV& radius, const Vec3& origin,
                           const FloatV& extent) {
  const FloatV near = radius - extent_slack;
  const FloatV far = extent + extent_slack;
  const Mask west = foot.x < near;
  const Mask east = foot.x > cell_size - near;
  const Mask south = foot.y < near;
  const Mask north = foot.y > cell_size - near;
  const Mask is_plain =
      all_of(either(west, origin.x > far), either(east, origin.x < cell_size - far),
             either(south, origin.y > far), either(north, origin.y < cell_size - far),
             far < cell_size / 4);
  return or_zero(is_plain, bit(CacheFlag::own_shadow) | or_zero(west, bit(CacheFlag::west_shadow)) |
                               or_zero(east, bit(CacheFlag::east_shadow)) |
                               or_zero(south, bit(CacheFlag::south_shadow)) |
                               or_zero(north, bit(CacheFlag::north_shadow)));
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
  const IntV first_cell = static_cast<std::int32_t>(cell_in(home.id, 1));
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(1));
    const Vec3 end = simd.get(table.end);
    const FloatV extent = simd.get(table.extent);
    const Vec3 center = end + simd.get(table.foot);
    const IntV column = truncated(center.x / cell_size) & (cells_per_side - 1);
    const IntV row = truncated(center.y / cell_size) & (cells_per_side - 1);
    const IntV index = column << 3 | row;
    const Vec3 corner{to_float(column) * cell_size, to_float(row) * cell_size, 0.0F};
    const Vec3 inside = center - corner;
    const Mask rises = has_member(terrain.rising_cells(), index);
    const Mask is_first =
        either(both(rises, is_first_if_rising(inside)), unless(is_first_if_falling(inside), rises));
    // In the next landblock's coordinates, a point that is barely inside rounds onto the edge.
    const Mask is_open =
        unless(is_inside(inside, cell_size, epsilon), has_member(terrain.wet_cells(), index));

    const Gather objects = simd.gather(run.objects);
    const IntV flags = objects[objects->cache.flags];
    const IntV shadows = shadows_of(inside, simd.get(table.radius), end - corner, extent);
    const Mask keeps_cells =
        all_of(equal(objects[objects->pose.cell], first_cell + index),
               has(flags, CacheFlag::own_contact_cell),
               equal(flags & static_cast<std::int32_t>(shadow_flags.bits()), shadows),
               IntV(0) < shadows, is_inside(end, landblock_size, extent + extent_slack));
    const Mask may_stride = both(simd.get(table.on_terrain), is_open);
    if (cluttered != 0) {
      const Mask is_near =
          either(has_member(cluttered, index),
                 both(bit(CacheFlag::own_shadow) < shadows, has_member(near_clutter, index)));
      simd.pick(table.near_clutter, all_of(may_stride, keeps_cells, is_near));
    }
    simd.put(table.on_terrain, may_stride);
    simd.put(table.keeps_cells, keeps_cells);
    simd.put(table.packed,
             index << 1 | or_zero(negated(is_first), 1) | shadows << Intent::place_shift);
    for (std::size_t lane = 0; lane < simd_width; ++lane) {
      const auto triangle = static_cast<std::uint8_t>(table.packed[simd.at + lane]);
      prefetch(table.planes[simd.at + lane] = &terrain.plane(triangle));
    }
  }
}

HWY_INLINE Mask same_bits(const Plane& a, const Plane& b) {
  return equal((bits_of(a.normal.x) ^ bits_of(b.normal.x)) |
                   (bits_of(a.normal.y) ^ bits_of(b.normal.y)) |
                   (bits_of(a.normal.z) ^ bits_of(b.normal.z)) | (bits_of(a.d) ^ bits_of(b.d)),
               0);
}

/// Where some walkers end, and their `Intent::packed`.
struct Landings {
  Vec3 end;
  IntV packed;
};

HWY_INLINE Stride stride_at(const SimdCursor& simd, const WalkerTable& table, const Mask& valid) {
  return {simd.get(table.start), simd.get(table.foot), simd.get(table.radius), simd.get(table.end),
          valid};
}

HWY_INLINE IntV packed(FastPath fast_path) {
  return static_cast<std::int32_t>(fast_path) << Intent::fast_path_shift;
}

HWY_INLINE Landings land_on_terrain(const SimdCursor& simd, const WalkerTable& table,
                                    const Plane& contact) {
  const Plane plane = simd.gather(table.planes)[*table.planes[simd.at]];
  Stride stride = stride_at(simd, table, simd.get(table.on_terrain));
  finish_stride(stride, plane, simd.get(table.depth));
  const Mask stays = both(simd.get(table.keeps_cells), same_bits(plane, contact));
  const IntV fast_path = select(stays, packed(FastPath::same_floor), packed(FastPath::open_ground));
  return {stride.end, or_zero(stride.valid, simd.get(table.packed) | fast_path)};
}

HWY_INLINE Landings land_in_plots(const SimdCursor& simd, const WalkerTable& table,
                                  const Plane& contact, const Gather<Plot>& plots) {
  Stride stride = stride_at(simd, table, simd.get(table.in_plot));
  settle_stride(stride, contact, simd.get(table.depth));
  const Vec3& end = stride.end;
  const Mask stays = all_of(stride.valid, plots[plots->west] < end.x, end.x < plots[plots->east],
                            plots[plots->south] < end.y, end.y < plots[plots->north]);
  const IntV place = bit(CacheFlag::in_plot) << Intent::place_shift;
  return {end, or_zero(stays, place | packed(FastPath::same_floor))};
}

template <bool OnTerrain, bool InPlots>
HWY_INLINE void finish_strides(ObjectRun& run, WalkerTable& table, TimeStamp now) {
  for (SimdCursor simd{run.size}; simd.remain(); simd.advance()) {
    run.upcoming.fetch(share(OnTerrain ? 1 : 2));
    const Gather objects = simd.gather(run.objects);
    const Plane contact = objects[objects->contact_plane];
    Landings landings{{0.0F, 0.0F, 0.0F}, 0};
    if constexpr (OnTerrain) landings = land_on_terrain(simd, table, contact);
    if constexpr (InPlots) {
      const Landings indoors = land_in_plots(simd, table, contact, simd.gather(run.plots));
      landings = {select(IntV(0) < landings.packed, landings.end, indoors.end),
                  landings.packed | indoors.packed};
    }
    const Mask keeps_floor =
        equal(landings.packed >> Intent::fast_path_shift, FastPath::same_floor);
    const Mask pose_only = all_of(keeps_floor, is_before(now, objects[objects->cache.due]),
                                  has_all(objects[objects->cache.flags],
                                          CacheFlags{CacheFlag::no_latches, CacheFlag::childless}));
    const Vec3& end = landings.end;
    store_rows({landings.packed | or_zero(pose_only, packed(FastPath::pose_only)), bits_of(end.x),
                bits_of(end.y), bits_of(end.z)},
               table.steered.intents + simd.at, offsetof(Intent, packed));
    simd.put(table.end, end);
    simd.put(table.keeps_floor, keeps_floor);
    simd.put(table.steered.sweep_kind,
             select(pose_only, SweepKind::isolated, simd.get(table.steered.sweep_kind)));
  }
}

HWY_FLATTEN void find_landings(ObjectRun& run, WalkerTable& table, const HomeBlock& home,
                               TimeStamp now) {
  table.near_clutter.size = 0;
  if (!table.any_on_terrain && !table.any_in_plot) return;
  begin_strides(run, table);
  if (!table.any_on_terrain) return finish_strides<false, true>(run, table, now);
  locate_feet(run, table, home);
  table.any_in_plot ? finish_strides<true, true>(run, table, now)
                    : finish_strides<true, false>(run, table, now);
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

void find_landings(ObjectRun& run, WalkerTable& table, const HomeBlock& home, TimeStamp now) {
  HWY_DYNAMIC_DISPATCH(find_landings)(run, table, home, now);
}

}  // namespace cellstep::physics
#endif
