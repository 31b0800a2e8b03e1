#include "tracks.hpp"

#include <array>
#include <cmath>

#include "common/failure.hpp"
#include "formats/report/trace.hpp"
#include "formats/text/names.hpp"
#include "region.hpp"

namespace cellstep::viewer {
namespace {

using formats::JsonWriter;

constexpr std::size_t max_voyeurs_listed = 100;

std::string text_of(JsonWriter& json) {
  formats::TextOutput output;
  json.flush(output);
  return output.text();
}

/// `[id, x, y, z, heading, speed]`, then for a camera its eye's offset east and north, and heading.
std::string motion_text(const ObjectState& object, const std::optional<Pose>& eye) {
  const MapPoint point = MapPoint::of(object.pose.position());
  const auto [east, north, up] = object.velocity;
  JsonWriter json;
  json.open('[').whole(object.id).rounded(point.x, 2).rounded(point.y, 2);
  json.rounded(object.pose.origin.z, 2).rounded(heading_of(object.pose.rotation), 0);
  json.rounded(std::hypot(east, north, up), 1);
  if (eye) {
    const Vec3 boom = offset_between(object.pose.position(), eye->position());
    json.rounded(boom.x, 2).rounded(boom.y, 2).rounded(heading_of(eye->rotation), 0);
  }
  return text_of(json.close(']'));
}

/// The first that applies. palette.js has a colour for each.
std::string_view state_name(const ObjectState& object) {
  if (object.presence != Presence::resident) return formats::name_of(object.presence);
  if (object.kind == Kind::scenery) return "scenery";
  if (!object.awake) return "asleep";
  // A door has no contact either, but nothing will bring it down.
  const bool is_fixed = !object.flags.has(Flag::gravity) && object.velocity == Vec3{};
  if (!object.contact && !is_fixed) return "airborne";
  if (object.stuck_to != 0) return "stuck";
  if (object.stalled) return "stalled";
  if (object.moving_to) return "travelling";
  return object.velocity == Vec3{} ? "standing" : "moving";
}

void write_held_motions(std::span<const HeldMotion> held, JsonWriter& json) {
  json.open('[');
  for (const auto& [motion, speed] : held) {
    if (motion == 0) continue;
    json.open('{').key("motion").hex(motion, 8).key("speed").rounded(speed, 2).close('}');
  }
  json.close(']');
}

/// The frame is left out, since it would change the status in every tick.
void write_animation(const MotionState& state, JsonWriter& json) {
  json.open('{').key("style").hex(state.style, 8).key("substate").hex(state.substate, 8);
  json.key("clip").hex(state.animation, 8);
  write_held_motions(std::array{state.forward, state.sidestep, state.turn}, json.key("axes"));
  write_held_motions(state.actions, json.key("actions"));
  json.close('}');
}

void write_flags(Flags flags, JsonWriter& json) {
  json.open('[');
  for (const formats::Name& flag : formats::names_of(Flag{})) {
    if (flags.has(static_cast<Flag>(flag.value))) json.string(flag.text);
  }
  json.close(']');
}

std::string status_text(const World& world, const ObjectState& object,
                        const std::optional<Blocker>& blocker) {
  JsonWriter json;
  json.open('{').key("id").whole(object.id).key("kind").string(formats::name_of(object.kind));
  json.key("shape").whole(static_cast<std::uint32_t>(object.shape));
  json.key("radius").number(object.radius).key("cell").hex(object.pose.cell, 8);
  json.key("scale").number(object.scale).key("state").string(state_name(object));
  write_flags(object.flags, json.key("flags"));
  if (blocker) {
    if (blocker->object != 0) {
      json.key("blocker").whole(blocker->object);
    } else {
      json.key("obstacle").string(blocker->obstacle);
    }
    if (blocker->tick != world.tick()) json.key("blocked_until").whole(blocker->tick);
  }
  if (const auto batch = world.batch_of(object.id)) json.key("batch").whole(*batch);
  if (object.target != 0) json.key("target").whole(object.target);
  if (object.parent != 0) json.key("parent").whole(object.parent);
  if (object.voyeurs > 0) {
    std::vector<ObjectId> voyeurs = world.voyeurs(object.id);
    voyeurs.resize(std::min(voyeurs.size(), max_voyeurs_listed));
    json.key("watched_by").whole(object.voyeurs).key("voyeurs").open('[');
    for (const ObjectId voyeur : voyeurs) json.whole(voyeur);
    json.close(']');
  }
  if (object.constrained) {
    const MapPoint anchor = MapPoint::of(object.leash_anchor);
    json.key("leash").open('{').key("x").rounded(anchor.x, 2).key("y").rounded(anchor.y, 2);
    json.key("used").rounded(object.leash_used, 1).key("max").rounded(object.leash_max, 1);
    json.close('}');
  }
  const std::optional<MotionState> motion = world.motion_state(object.id);
  if (motion && motion->table != 0) write_animation(*motion, json.key("animation"));
  return text_of(json.close('}'));
}

void write_if_changed(std::string text, std::string& last, JsonWriter& json) {
  if (text == last) return;
  json.literal(text);
  last = std::move(text);
}

}  // namespace

/// Any creature may be chosen on the page, so each has a camera, in melee with its target.
std::optional<Pose> Tracks::eye_of(const World& world, const ObjectState& object, Track& track,
                                   float elapsed) {
  const bool has_gait = object.kind == Kind::creature || object.kind == Kind::player;
  if (!has_gait || object.presence != Presence::resident) {
    track.camera.reset();
    return std::nullopt;
  }
  if (!track.camera) track.camera = must(Camera::create({}));
  const CameraFocus focus{.player = object.id, .target = object.target, .mode = CombatMode::melee};
  const Pose eye = must(track.camera->update(world, focus, elapsed)).eye;
  return eye.cell != 0 ? std::optional(eye) : std::nullopt;
}

void Tracks::write_frame(const World& world, std::span<const ObjectState> shown, JsonWriter& json) {
  const double since_last = world.time() - last_time_.value_or(world.time());
  const auto elapsed = static_cast<float>(std::clamp(since_last, 1e-3, 1.0));
  last_time_ = world.time();

  json.key("motions").open('[');
  for (const ObjectState& object : shown) {
    Track& track = tracks_[object.id];
    track.last_shown = world.tick();
    if (!is_on_map(object)) {
      track.camera.reset();
      continue;
    }
    write_if_changed(motion_text(object, eye_of(world, object, track, elapsed)), track.motion,
                     json);
  }
  json.close(']').key("statuses").open('[');
  for (const ObjectState& object : shown) {
    Track& track = tracks_[object.id];
    track.blocker = find_blocker(world, object, track.blocker);
    write_if_changed(status_text(world, object, track.blocker), track.status, json);
  }
  json.close(']').key("events").open('[');
  for (const Event& event : world.events()) {
    if (!tracks_.contains(event.object)) continue;
    formats::write_event(event, json.open('{').key("object").whole(event.object));
    json.close('}');
  }
  json.close(']').key("gone").open('[');
  std::erase_if(tracks_, [&](const auto& entry) {
    const bool is_gone = entry.second.last_shown != world.tick();
    if (is_gone) json.whole(entry.first);
    return is_gone;
  });
  json.close(']');
}

}  // namespace cellstep::viewer
