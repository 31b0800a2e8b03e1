#include "formats/report/trace.hpp"

#include "common/failure.hpp"
#include "formats/report/event_schema.hpp"
#include "formats/scenario/camera_schema.hpp"
#include "formats/scenario/json_encoder.hpp"

namespace cellstep::formats {
namespace {

/// The format reports a spawn with a bad id as a placement.
Event::Data as_traced(const Event& event) {
  const auto* const failure = event.as<CommandFailed>();
  if (failure == nullptr || failure->code != ErrorCode::duplicate_id) return event.data;
  return Placed{.error = PlacementError::invalid_args, .residence = Residence::unchanged};
}

void write_animated_state(const ObjectState& state, const MotionState& motion, JsonWriter& json) {
  json.key("style").hex(motion.style, 8).key("substate").hex(motion.substate, 8);
  json.key("animation").hex(motion.animation, 8).key("pending").boolean(motion.pending);
  json.key("ethereal").boolean(state.flags.has(Flag::ethereal));
}

void write_object_state(const World& world, ObjectId id, JsonWriter& json) {
  const ObjectState state = world.object(id).value();
  JsonEncoder(json).write_fields(state.pose.position());
  json.key("heading").number(heading_of(state.pose.rotation));
  json.key("contact").boolean(state.contact);
  if (state.stalled) json.key("stalled").boolean(true);
  if (state.presence != Presence::resident) json.key("presence").string(name_of(state.presence));
  const std::optional<MotionState> motion = world.motion_state(id);
  if (motion && motion->table != 0) write_animated_state(state, *motion, json);
}

}  // namespace

void write_event(const Event& event, JsonWriter& json) {
  JsonEncoder(json).write_named("event", as_traced(event));
}

Result<> write_trace_tick(const World& world, Output& output, const ScriptedCamera* camera) {
  return caught([&] {
    JsonWriter json;
    JsonEncoder encoder(json);
    const auto write_line = [&](ObjectId object, const auto& write_keys) {
      json.open('{').key("tick").whole(world.tick()).key("object").whole(object);
      write_keys();
      json.close('}').end_line().flush(output);
    };
    for (const Event& event : world.events()) {
      write_line(event.object, [&] { write_event(event, json); });
    }
    for (const Sighting& sighting : world.sightings()) {
      write_line(sighting.observer, [&] { encoder.write_named("event", sighting); });
    }
    if (camera != nullptr && camera->player() != 0 && camera->view().eye.cell != 0) {
      write_line(camera->player(), [&] { encoder.write_named("event", camera->view()); });
    }
    for (const ObjectId id : world.object_ids()) {
      write_line(id, [&] { write_object_state(world, id, json); });
    }
  });
}

}  // namespace cellstep::formats
