#include "core/commands/streaming.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "collision/commit.hpp"
#include "core/commands/returning.hpp"
#include "core/state/hash.hpp"
#include "managers/lost.hpp"
#include "placement/footing.hpp"
#include "state/occupants.hpp"
#include "state/residence.hpp"

namespace cellstep::detail {
namespace {

using physics::WorldGeometry;

/// A landblock's resident rooms, ascending.
void list_rooms(const WorldGeometry& geometry, LandblockId id, std::vector<CellId>& cells) {
  const WorldGeometry::Block* const block = geometry.block(id);
  if (block == nullptr) return;
  for (const physics::Room* room : block->rooms) {
    if (room != nullptr) cells.push_back(room->id);
  }
}

/// Runs a change to a landblock's geometry, and renews what derives from its rooms: the plots and
/// the levels of their occupants. Its statics may reach into the rooms of its neighbours too.
template <class Change>
void keep_occupants_filed(Scene& scene, LandblockId id, Change change) {
  std::vector<Slot> occupants;
  physics::for_each_landblock_around(id, [&](LandblockId near) {
    std::vector<CellId> rooms;
    if (near == id || !scene.geometry.is_sealed(physics::cell_in(near, 0x100))) {
      list_rooms(scene.geometry, near, rooms);
    }
    physics::gather_occupants(rooms, scene.geometry, scene, scene.nearby, limits::max_shape_size);
    for (const Body* body : scene.nearby) occupants.push_back(scene.objects.slot_of(body->id()));
  });
  change();
  for (const Slot slot : occupants) {
    scene.index.relocate(slot, scene.objects[slot], scene.geometry);
    scene.index.mark_changed(slot, scene.objects[slot]);
  }
}

void rehash_geometry(Scene& scene, LandblockId id) {
  scene.visibility.rooms.invalidate(id);
  const WorldGeometry::Block* block = scene.geometry.block(id);
  if (block == nullptr || block->owners.empty()) {
    scene.geometry_hashes.erase(id);
  } else {
    scene.geometry_hashes[id] = hash_geometry(*block, id);
  }
}

/// The indoor cells whose waiting objects a publication concerns, ascending. A sweep through a
/// portal to an absent cell loses an object under the id that it left, so neighbours count too.
std::vector<CellId> rooms_concerned(const physics::BuiltLandblock& built,
                                    const WorldGeometry& geometry) {
  std::vector<CellId> published;
  for (const physics::Room* room : built.rooms) published.push_back(room->id);
  std::sort(published.begin(), published.end());
  std::vector<CellId> concerned = published;
  for (const physics::Room* room : geometry.block(built.def.id)->rooms) {
    if (room == nullptr) continue;
    const auto leads_there = [&](const physics::Portal& portal) {
      return portal.to == 0 ? built.terrain.has_value()
                            : std::binary_search(published.begin(), published.end(), portal.to);
    };
    if (std::any_of(room->portals.begin(), room->portals.end(), leads_there)) {
      concerned.push_back(room->id);
    }
  }
  std::sort(concerned.begin(), concerned.end());
  return concerned;
}

void mark_arrived(Scene& scene, Object& object) {
  object.extras->wait.cell_arrived = true;
  scene.waiters.update(object);
}

/// A sweep that takes only the foot's centre over a border loses its object under the id that it
/// left, so new terrain concerns those who wait in a resident cell of the landblocks around it.
void mark_arrived_around(Scene& scene, LandblockId id) {
  for (const int step : {-257, -256, -255, -1, 1, 255, 256, 257}) {
    for (const ObjectId waiter : scene.waiters.waiting_in(static_cast<LandblockId>(id + step))) {
      Object& object = scene.objects[scene.objects.slot_of(waiter)];
      const CellId cell = object.pose.cell;
      if (scene.geometry.is_resident(cell) &&
          scene.geometry.share_space(cell, physics::cell_in(id, 1))) {
        mark_arrived(scene, object);
      }
    }
  }
}

/// Loses the objects in some cells, which are ascending and about to be withdrawn.
void evict(Scene& scene, std::span<const CellId> cells) {
  physics::gather_occupants(cells, scene.geometry, scene, scene.nearby, limits::max_shape_size);
  const physics::RuleContext context = scene.context_at(scene.clock.command_time());
  // Losing one may end the moves of others, so the order must not be the index's.
  std::ranges::sort(scene.nearby, {}, &Body::id);
  std::vector<std::pair<Slot, std::uint64_t>> evicted;
  evicted.reserve(scene.nearby.size());
  for (const Body* body : scene.nearby) {
    const Slot slot = scene.objects.slot_of(body->id());
    evicted.emplace_back(slot, return_key(scene, scene.objects[slot]));
  }
  for (const auto& entry : evicted) {
    scene.change(entry.first, context, [&](Object& object) {
      physics::lose(object, object.pose, physics::entering_world, {}, context);
      object.extras->wait.evicted_from = entry.second;
    });
  }
}

/// All of a resident landblock's cells, ascending.
std::vector<CellId> cells_of(const WorldGeometry& geometry, LandblockId id) {
  std::vector<CellId> cells;
  for (unsigned low = 1; low <= 0x40; ++low) cells.push_back(physics::cell_in(id, low));
  list_rooms(geometry, id, cells);
  return cells;
}

/// Whether a body may stand on a static of another landblock.
bool may_rest_on_neighbour(const Body& body, const WorldGeometry& geometry) {
  const CellId cell = body.pose.cell;
  if (!physics::is_outdoor(cell)) return !geometry.is_sealed(cell);
  return std::ranges::none_of(geometry.terrain(cell)->planes_of(cell), [&](const Plane& plane) {
    return physics::same_bits(plane, body.contact_plane);
  });
}

/// Those who stand in a landblock whose geometry has changed may now be buried, or in the air. So
/// may those who stood on a static that reached into a neighbour.
void regain_footings(Scene& scene, LandblockId id) {
  if (scene.rules != Rules::shard) return;
  std::vector<ObjectId> ids;
  physics::for_each_landblock_around(id, [&](LandblockId near) {
    if (scene.geometry.block(near) == nullptr) return;
    physics::gather_occupants(cells_of(scene.geometry, near), scene.geometry, scene, scene.nearby,
                              limits::max_shape_size);
    for (const Body* body : scene.nearby) {
      if (near == id || may_rest_on_neighbour(*body, scene.geometry)) ids.push_back(body->id());
    }
  });
  std::ranges::sort(ids);
  const physics::RuleContext context = scene.context_at(scene.clock.command_time());
  for (const ObjectId occupant : ids) {
    scene.change(scene.objects.slot_of(occupant), context,
                 [&](Object& object) { physics::regain_footing(object, context); });
  }
}

std::optional<std::uint64_t> geometry_hash(const Scene& scene, LandblockId id) {
  const auto found = scene.geometry_hashes.find(id);
  return found != scene.geometry_hashes.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace

void publish(Scene& scene, const std::shared_ptr<const physics::BuiltLandblock>& built) {
  const LandblockId id = built->def.id;
  // Whoever stands in a replaced room may be outside the new one, so all are placed again.
  std::vector<CellId> replaced;
  for (const physics::Room* room : built->rooms) {
    const physics::Room* old = scene.geometry.room(room->id);
    if (old != nullptr && !std::ranges::equal(old->volume, room->volume)) {
      replaced.push_back(room->id);
    }
  }
  std::sort(replaced.begin(), replaced.end());
  evict(scene, replaced);

  const std::optional<std::uint64_t> old_hash = geometry_hash(scene, id);
  keep_occupants_filed(scene, id, [&] { scene.geometry.publish(built); });
  scene.has_had_rooms |= !built->rooms.empty();
  rehash_geometry(scene, id);
  if (old_hash && old_hash != geometry_hash(scene, id)) regain_footings(scene, id);
  if (built->terrain) mark_arrived_around(scene, id);
  const std::vector<ObjectId> waiting = scene.waiters.waiting_in(id);
  if (waiting.empty() || scene.geometry.block(id) == nullptr) return;
  const std::vector<CellId> rooms = rooms_concerned(*built, scene.geometry);
  for (const ObjectId waiter : waiting) {
    Object& object = scene.objects[scene.objects.slot_of(waiter)];
    const CellId cell = object.pose.cell;
    if (physics::is_outdoor(cell) ? built->terrain.has_value()
                                  : std::binary_search(rooms.begin(), rooms.end(), cell)) {
      mark_arrived(scene, object);
    }
  }
}

Result<> withdraw_landblock(Scene& scene, LandblockId id) {
  if (scene.geometry.block(id) == nullptr) return {};
  evict(scene, cells_of(scene.geometry, id));
  keep_occupants_filed(scene, id, [&] { scene.geometry.withdraw_landblock(id); });
  rehash_geometry(scene, id);
  regain_footings(scene, id);
  return {};
}

Result<> withdraw_cell(Scene& scene, CellId id) {
  if (!physics::is_room(id)) {
    return Error{ErrorCode::invalid_argument,
                 physics::hex(id) + " is not an indoor cell; terrain goes with its landblock"};
  }
  evict(scene, std::span(&id, 1));
  keep_occupants_filed(scene, physics::landblock_of(id), [&] { scene.geometry.withdraw_room(id); });
  rehash_geometry(scene, physics::landblock_of(id));
  return {};
}

Result<ShapeId> define_shape(Scene& scene, const ShapeDef& def) {
  if (physics::Fault fault = physics::first_fault(
          [&] {
            return physics::check_count("shapes", scene.shapes.size() + 1, limits::max_shapes);
          },
          [&] { return physics::check_shape(def); })) {
    return *fault;
  }
  const auto id = static_cast<ShapeId>(scene.shapes.size());
  scene.shapes.emplace_back(def, id);
  scene.shapes_hash = hash_shape(def, scene.shapes_hash);
  return id;
}

Result<> define_motion_table(Scene& scene,
                             const std::shared_ptr<const physics::BuiltMotionTable>& table) {
  const std::uint32_t id = table->def.id;
  if (const auto found = scene.motion_tables.find(id); found != scene.motion_tables.end()) {
    if (found->second->hash == table->hash) return {};
    return Error{ErrorCode::duplicate_id, "another motion table has the id " + physics::hex(id)};
  }
  if (physics::Fault fault = physics::check_count("motion tables", scene.motion_tables.size() + 1,
                                                  limits::max_motion_tables)) {
    return *fault;
  }
  scene.motion_tables.emplace(id, table);
  return {};
}

void place_arrivals(Scene& scene) {
  // Those that return go first, so that the others are placed on them and around them.
  if (scene.waiters.next_arrival()) return_arrivals(scene);
  while (const std::optional<ObjectId> id = scene.waiters.next_arrival()) {
    const physics::RuleContext context = scene.context_at(scene.clock.command_time());
    scene.change(scene.objects.slot_of(*id), context, [&](Object& object) {
      physics::Wait& wait = object.extras->wait;
      wait.cell_arrived = false;
      physics::place(
          object,
          {.pose = object.pose, .flags = wait.flags, .scatter = wait.scatter, .retrying = true},
          scene.random, context, scene.placement);
    });
  }
}

}  // namespace cellstep::detail
