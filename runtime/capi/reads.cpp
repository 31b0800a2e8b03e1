// The calls that only read a world, and those that need none.
#include <optional>

#include "handles.hpp"
#include "messages.hpp"
#include "mirror.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

namespace {

cellstep_object_state state_to_c(const ObjectState& from) {
  cellstep_object_state to{};
  mirror(from.id, to.id);
  mirror(from.kind, to.kind);
  mirror(from.presence, to.presence);
  mirror(from.flags, to.flags);
  mirror(from.shape, to.shape);
  mirror(from.pose, to.pose);
  mirror(from.velocity, to.velocity);
  mirror(from.physics_velocity, to.physics_velocity);
  mirror(from.contact_plane, to.contact_plane);
  mirror(from.scale, to.scale);
  mirror(from.radius, to.radius);
  mirror(from.height, to.height);
  mirror(from.run_rate, to.run_rate);
  mirror(from.contact, to.contact);
  mirror(from.on_walkable, to.on_walkable);
  mirror(from.in_water, to.in_water);
  mirror(from.awake, to.awake);
  mirror(from.moving_to, to.moving_to);
  mirror(from.stalled, to.stalled);
  mirror(from.interpolating, to.interpolating);
  mirror(from.constrained, to.constrained);
  mirror(from.leash_anchor, to.leash_anchor);
  mirror(from.leash_used, to.leash_used);
  mirror(from.leash_max, to.leash_max);
  mirror(from.target, to.target);
  mirror(from.stuck_to, to.stuck_to);
  mirror(from.parent, to.parent);
  mirror(from.voyeurs, to.voyeurs);
  mirror(from.user_value, to.user_value);
  mirror(from.spin, to.spin);
  mirror(from.acceleration, to.acceleration);
  mirror(from.friction, to.friction);
  mirror(from.elasticity, to.elasticity);
  mirror(from.missile_target, to.missile_target);
  return to;
}

cellstep_move_state move_to_c(const MoveState& from) {
  cellstep_move_state to{};
  mirror(from.kind, to.kind);
  mirror(from.target, to.target);
  mirror(from.goal, to.goal);
  mirror(from.heading, to.heading);
  mirror(from.options, to.options);
  mirror(from.token, to.token);
  return to;
}

ObjectState existing(const World& world, ObjectId id) {
  const std::optional<ObjectState> state = world.object(id);
  if (!state) reject("there is no object " + std::to_string(id), CELLSTEP_UNKNOWN_OBJECT);
  return *state;
}

}  // namespace

const char* cellstep_version() { return version(); }

cellstep_quat cellstep_upright(float heading) { return mirrored<cellstep_quat>(upright(heading)); }

float cellstep_heading_of(cellstep_quat rotation) { return heading_of(mirrored<Quat>(rotation)); }

cellstep_vec3 cellstep_offset_between(cellstep_position from, cellstep_position to) {
  return mirrored<cellstep_vec3>(offset_between(mirrored<Position>(from), mirrored<Position>(to)));
}

float cellstep_jump_speed(float skill, float extent, float load) {
  return jump_speed(skill, extent, load);
}

cellstep_status cellstep_world_events(cellstep_world world, cellstep_event* events, size_t capacity,
                                      size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(events, capacity, stride, count).write(w.events(), &to_c);
  });
}

cellstep_status cellstep_world_changes(cellstep_world world, cellstep_change* changes,
                                       size_t capacity, size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(changes, capacity, stride, count)
        .write(w.changes(), &mirrored<cellstep_change, Change>);
  });
}

cellstep_status cellstep_world_sightings(cellstep_world world, cellstep_sighting* sightings,
                                         size_t capacity, size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(sightings, capacity, stride, count)
        .write(w.sightings(), &mirrored<cellstep_sighting, Sighting>);
  });
}

cellstep_status cellstep_world_object_ids(cellstep_world world, uint32_t* ids, size_t capacity,
                                          size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(ids, capacity, sizeof *ids, count).write(w.object_ids());
  });
}

cellstep_status cellstep_world_voyeurs(cellstep_world world, uint32_t id, uint32_t* ids,
                                       size_t capacity, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(ids, capacity, sizeof *ids, count).write(w.voyeurs(existing(w, id).id));
  });
}

cellstep_status cellstep_world_children(cellstep_world world, uint32_t id, uint32_t* ids,
                                        size_t capacity, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(ids, capacity, sizeof *ids, count).write(w.children(id));
  });
}

cellstep_status cellstep_world_known_to(cellstep_world world, uint32_t observer, uint32_t* ids,
                                        size_t capacity, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(ids, capacity, sizeof *ids, count).write(w.known_to(observer));
  });
}

cellstep_status cellstep_world_observers_of(cellstep_world world, uint32_t id, uint32_t* ids,
                                            size_t capacity, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(ids, capacity, sizeof *ids, count).write(w.observers_of(id));
  });
}

cellstep_status cellstep_world_object(cellstep_world world, uint32_t id,
                                      cellstep_object_state* state) {
  return inspect(__func__, world, [&](const World& w) {
    const Output out(state, "state");
    out.write(state_to_c(existing(w, id)));
  });
}

cellstep_status cellstep_world_move_state(cellstep_world world, uint32_t id,
                                          cellstep_move_state* state) {
  return inspect(__func__, world, [&](const World& w) {
    const Output out(state, "state");
    const std::optional<MoveState> move = w.move_state(existing(w, id).id);
    out.write(move ? move_to_c(*move) : cellstep_move_state{});
  });
}

cellstep_status cellstep_world_gap_between(cellstep_world world, uint32_t a, uint32_t b,
                                           float* gap) {
  return inspect(__func__, world, [&](const World& w) {
    float& out = required(gap, "gap");
    const std::optional<float> found = w.gap_between(existing(w, a).id, existing(w, b).id);
    if (!found) reject("the objects have no distance between them");
    out = *found;
  });
}

cellstep_status cellstep_world_is_resident(cellstep_world world, uint32_t cell,
                                           cellstep_bool* resident) {
  return inspect(__func__, world,
                 [&](const World& w) { required(resident, "resident") = w.is_resident(cell); });
}

cellstep_status cellstep_world_restrictions(cellstep_world world, uint16_t id,
                                            cellstep_restriction_def* restrictions, size_t capacity,
                                            size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(restrictions, capacity, stride, count)
        .write(w.geometry(id).value_or(LandblockDef{}).restrictions,
               &mirrored<cellstep_restriction_def, RestrictionDef>);
  });
}

cellstep_status cellstep_world_get_info(cellstep_world world, cellstep_world_info* info) {
  return inspect(__func__, world, [&](const World& w) {
    Output(info, "info")
        .write({.failed = w.failed(),
                .recording = w.recording(),
                .tick = w.tick(),
                .time = w.time(),
                .object_count = w.object_count()});
  });
}

cellstep_status cellstep_world_hash(cellstep_world world, uint64_t* hash) {
  return inspect(__func__, world, [&](const World& w) { required(hash, "hash") = w.hash(); });
}

cellstep_status cellstep_world_bytes(cellstep_world world, size_t* bytes) {
  return inspect(__func__, world, [&](const World& w) { required(bytes, "bytes") = w.bytes(); });
}
