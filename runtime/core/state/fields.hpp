// Every field of the state, by name and in a fixed order. Whatever must cover the whole state, as
// the hash does, walks this one list.
//
// `fields(a, value)` calls `a("name", member)` for each member, const or not. An archive handles
// numbers, enums, sets, optionals, lists, pointers and handles itself, and calls `fields` on the
// rest. Each list begins with its struct's number of members, those that are not state included.
#pragma once

#include <concepts>
#include <type_traits>

#include "animation/animator.hpp"
#include "core/state/versioning.hpp"
#include "core/state/world_clock.hpp"
#include "managers/remote_motion.hpp"
#include "state/object.hpp"

namespace cellstep::detail {

// clang-format off

// Space and geometry.
void fields(auto& a, Is<Vec3> auto& v) { members<3>(v); a("x", v.x); a("y", v.y); a("z", v.z); }
void fields(auto& a, Is<Quat> auto& v) {
  members<4>(v); a("w", v.w); a("x", v.x); a("y", v.y); a("z", v.z);
}
void fields(auto& a, Is<Plane> auto& v) { members<2>(v); a("normal", v.normal); a("d", v.d); }
void fields(auto& a, Is<Position> auto& v) {
  members<2>(v); a("cell", v.cell); a("origin", v.origin);
}
void fields(auto& a, Is<Pose> auto& v) {
  members<3>(v); a("cell", v.cell); a("origin", v.origin); a("rotation", v.rotation);
}
void fields(auto& a, Is<BspNode> auto& v) {
  members<3>(v); a("plane", v.plane); a("front", v.front); a("back", v.back);
}
void fields(auto& a, Is<MeshDef> auto& v) {
  members<3>(v); a("vertices", v.vertices); a("polygons", v.polygons); since<2>(a, "bsp", v.bsp);
}
void fields(auto& a, Is<RoomShapeDef> auto& v) {
  members<2>(v); a("walls", v.walls); a("volume", v.volume);
}
void fields(auto& a, Is<TerrainDef> auto& v) {
  members<2>(v); a("heights", v.heights); a("wet", v.wet);
}
void fields(auto& a, Is<PortalDef> auto& v) {
  members<2>(v); a("polygon", v.polygon); a("to", v.to);
}
void fields(auto& a, Is<CellDef> auto& v) {
  members<9>(v); a("id", v.id); a("vertices", v.vertices); a("polygons", v.polygons);
  a("portals", v.portals); a("seen_outside", v.seen_outside); a("origin", v.origin);
  a("rotation", v.rotation); a("visible", v.visible); since<2>(a, "shape", v.shape);
}
void fields(auto& a, Is<BuildingDef> auto& v) {
  members<6>(v); a("cell", v.cell); a("shell", v.shell); a("entrances", v.entrances);
  since<2>(a, "shape", v.shape); since<2>(a, "origin", v.origin);
  since<2>(a, "rotation", v.rotation);
}
void fields(auto& a, Is<StaticDef> auto& v) {
  members<3>(v); a("shape", v.shape); a("pose", v.pose); a("scale", v.scale);
}
void fields(auto& a, Is<RestrictionDef> auto& v) {
  members<2>(v); a("cell", v.cell); a("object", v.object);
}
void fields(auto& a, Is<Sphere> auto& v) {
  members<2>(v); a("center", v.center); a("radius", v.radius);
}
void fields(auto& a, Is<Cylinder> auto& v) {
  members<3>(v); a("base", v.base); a("radius", v.radius); a("height", v.height);
}
void fields(auto& a, Is<GaitDef> auto& v) {
  members<4>(v); a("walk", v.walk); a("run", v.run); a("sidestep", v.sidestep); a("turn", v.turn);
}
void fields(auto& a, Is<ShapeDef> auto& v) {
  members<9>(v); a("radius", v.radius); a("height", v.height); a("step_up", v.step_up);
  a("step_down", v.step_down); a("spheres", v.spheres); a("cylinders", v.cylinders);
  a("mesh", v.mesh); a("free_heading", v.free_heading); a("gait", v.gait);
}

// Motion tables.
void fields(auto& a, Is<AttackCone> auto& v) {
  members<7>(v); a("part", v.part); a("left_x", v.left_x); a("left_y", v.left_y);
  a("right_x", v.right_x); a("right_y", v.right_y); a("radius", v.radius); a("height", v.height);
}
void fields(auto& a, Is<HookDef> auto& v) {
  members<5>(v); a("frame", v.frame); a("kind", v.kind); a("direction", v.direction);
  a("ethereal", v.ethereal); a("attack", v.attack);
}
void fields(auto& a, Is<PositionFrame> auto& v) {
  members<2>(v); a("origin", v.origin); a("rotation", v.rotation);
}
void fields(auto& a, Is<AnimationDef> auto& v) {
  members<4>(v); a("id", v.id); a("frames", v.frames); a("position_frames", v.position_frames);
  a("hooks", v.hooks);
}
void fields(auto& a, Is<ClipDef> auto& v) {
  members<4>(v); a("animation", v.animation); a("low", v.low); a("high", v.high); a("rate", v.rate);
}
void fields(auto& a, Is<MotionEntryDef> auto& v) {
  members<8>(v); a("style", v.style); a("from", v.from); a("motion", v.motion); a("clips", v.clips);
  a("velocity", v.velocity); a("omega", v.omega); a("no_modifiers", v.no_modifiers);
  a("from_default_only", v.from_default_only);
}
void fields(auto& a, Is<StyleDef> auto& v) {
  members<2>(v); a("style", v.style); a("default_substate", v.default_substate);
}
void fields(auto& a, Is<MotionTableDef> auto& v) {
  members<7>(v); a("id", v.id); a("default_style", v.default_style); a("styles", v.styles);
  a("cycles", v.cycles); a("modifiers", v.modifiers); a("links", v.links);
  a("animations", v.animations);
}

// The world's own.
void fields(auto& a, Is<WorldClock> auto& v) {
  members<5>(v); a("rate", v.rate); a("base", v.base); a("ticks_since_base", v.ticks_since_base);
  a("tick", v.tick); a("carried", v.carried);
}
void fields(auto& a, Is<physics::Viewer> auto& v) {
  members<2>(v); a("id", v.id); a("server_controlled", v.server_controlled);
}

// An agent.
void fields(auto& a, Is<physics::Axis> auto& v) {
  members<2>(v); members<4>(v.request); a("motion", v.request.motion); a("speed", v.request.speed);
  a("key", v.request.key); a("exact", v.request.exact); a("rate", v.rate);
}
void fields(auto& a, Is<physics::Gait> auto& v) {
  members<8>(v); a("forward", v.forward); a("sidestep", v.sidestep); a("turn", v.turn);
  a("run_rate", v.run_rate); a("running", v.running); a("run_key", v.run_key);
  a("marker_pending", v.marker_pending); a("long_jump", v.long_jump);
}
void fields(auto& a, Is<physics::Sticky> auto& v) {
  members<5>(v); a("target", v.target); a("target_radius", v.target_radius);
  a("in_effect", v.in_effect); a("deadline", v.deadline); a("last_update", v.last_update);
}
void fields(auto& a, Is<MoveOptions> auto& v) {
  members<15>(v); a("distance", v.distance); a("min_distance", v.min_distance);
  a("fail_distance", v.fail_distance); a("speed", v.speed);
  a("walk_run_threshold", v.walk_run_threshold); a("final_heading", v.final_heading);
  a("sticky", v.sticky); a("move_away", v.move_away); a("move_towards", v.move_towards);
  a("can_walk", v.can_walk); a("can_run", v.can_run); a("can_charge", v.can_charge);
  a("use_spheres", v.use_spheres); a("stop_first", v.stop_first); a("key", v.key);
}
void fields(auto& a, Is<physics::ProgressMarks> auto& v) {
  members<4>(v); a("recent_time", v.recent_time); a("recent", v.recent);
  a("original_time", v.original_time); a("original", v.original);
}
void fields(auto& a, Is<physics::MoveTo> auto& v) {
  members<20>(v); members<2>(v.goal_size); a("kind", v.kind); a("motion", v.motion);
  a("steering", v.steering); a("retreating", v.retreating); a("nodes", v.nodes);
  a("options", v.options); a("goal", v.goal); a("goal_radius", v.goal_size.radius);
  a("goal_height", v.goal_size.height); a("still_for", v.still_for); a("start", v.start);
  a("planned", v.planned); a("failing", v.failing); a("target", v.target);
  a("opening_heading", v.opening_heading); a("final_heading", v.final_heading); a("marks", v.marks);
  since<2>(a, "token", v.token); unhashed_since<2>(a, "stalled", v.stalled);
  unhashed_since<2>(a, "nearest", v.nearest); unhashed_since<2>(a, "nearer_at", v.nearer_at);
}
void fields(auto& a, Is<physics::Watcher> auto& v) {
  members<6>(v); a("target", v.target); a("context", v.context); a("radius", v.radius);
  a("quantum", v.quantum); a("answered", v.answered); a("since", v.since);
}
void fields(auto& a, Is<physics::Agent> auto& v) {
  members<5>(v); a("gait", v.gait); a("sticky", v.sticky); a("move", v.move);
  a("watcher", v.watcher);
}

// An animator.
void fields(auto& a, Is<HeldMotion> auto& v) {
  members<2>(v); a("motion", v.motion); a("speed", v.speed);
}
void fields(auto& a, Is<physics::QueuedClip> auto& v) {
  members<2>(v); a("index", v.index); a("rate", v.rate);
}
void fields(auto& a, Is<physics::PendingMotion> auto& v) {
  members<5>(v); a("motion", v.motion); a("speed", v.speed); a("count", v.count);
  a("reported", v.reported); a("forbids_jump", v.forbids_jump);
}
void fields(auto& a, Is<physics::Animator> auto& v) {
  members<7>(v); members<5>(v.sequence); a("table", v.sequence.table);
  a("position", v.sequence.position); a("velocity", v.sequence.velocity);
  a("omega", v.sequence.omega); a("clips", v.sequence.clips); a("style", v.style);
  a("substate", v.substate); a("held_style", v.held_style); a("held_substate", v.held_substate);
  a("modifiers", v.modifiers); a("queue", v.queue);
}

// Extras.
void fields(auto& a, Is<physics::Action> auto& v) {
  members<2>(v); a("id", v.id); a("remaining", v.remaining);
}
void fields(auto& a, Is<physics::Constraint> auto& v) {
  members<5>(v); a("anchor", v.anchor); a("start", v.start); a("max", v.max); a("used", v.used);
  a("active", v.active);
}
void fields(auto& a, Is<physics::Interpolation> auto& v) {
  members<5>(v); members<3>(v.window); a("queue", v.queue); a("window_steps", v.window.steps);
  a("window_time", v.window.time); a("baseline", v.window.baseline); a("abandoned", v.abandoned);
  a("failures", v.failures); a("keep_heading", v.keep_heading);
}
void fields(auto& a, Is<physics::Detector> auto& v) {
  members<6>(v); a("context", v.context); a("radius", v.radius); a("target", v.target);
  a("inside", v.inside); a("chosen_at", v.chosen_at); a("cells", v.cells);
}
void fields(auto& a, Is<Scatter> auto& v) {
  members<3>(v); a("x_radius", v.x_radius); a("y_radius", v.y_radius); a("count", v.count);
}
void fields(auto& a, Is<physics::Wait> auto& v) {
  members<6>(v); a("since", v.since); a("flags", v.flags); a("scatter", v.scatter);
  a("reported", v.reported); a("cell_arrived", v.cell_arrived);
  since<2>(a, "evicted_from", v.evicted_from);
}
void fields(auto& a, Is<physics::Attachment> auto& v) {
  members<3>(v); a("parent", v.parent); a("origin", v.origin); a("rotation", v.rotation);
}
void fields(auto& a, Is<physics::KnownObject> auto& v) {
  members<2>(v); a("object", v.object); a("left_at", v.left_at);
}
void fields(auto& a, Is<physics::Observer> auto& v) {
  members<5>(v); a("range", v.range); a("forget_after", v.forget_after); a("known", v.known);
  since<2>(a, "keep_range", v.keep_range); since<2>(a, "ignored", v.ignored);
}
void fields(auto& a, Is<physics::Claims> auto& v) {
  members<9>(v); a("last", v.last); a("time", v.time); a("airborne", v.airborne);
  a("support", v.support); a("spent", v.spent); a("measured_from", v.measured_from);
  a("measured_since", v.measured_since); a("bunch_time", v.bunch_time); a("velocity", v.velocity);
}
void fields(auto& a, Is<physics::Extras> auto& v) {
  members<15>(v); members<2>(v.material); members<2>(v.detectors);
  a("friction", v.material.friction); a("elasticity", v.material.elasticity); a("spin", v.spin);
  a("actions", v.actions); a("constraint", v.constraint); a("interpolation", v.interpolation);
  a("detectors", v.detectors.list); a("last_detection", v.detectors.last_check); a("wait", v.wait);
  a("attachment", v.attachment); a("children", v.children); a("missile_target", v.missile_target);
  a("expires", v.expires); a("last_report", v.last_report); a("observer", v.observer);
  since<2>(a, "claims", v.claims); since<2>(a, "guests", v.guests);
}

// An object.
void fields(auto& a, Is<physics::Touch> auto& v) {
  members<4>(v); a("other", v.other); a("time", v.time); a("ethereal", v.ethereal);
  a("other_reports", v.other_reports);
}
void fields(auto& a, Is<physics::Voyeur> auto& v) {
  members<4>(v); a("id", v.id); a("radius", v.radius); a("quantum", v.quantum);
  a("last_sent", v.last_sent);
}
void fields(auto& a, Is<physics::Object> auto& v) {
  members<9>(v); members<19, physics::Body>(v); a("id", v.handle.id); a("kind", v.kind);
  a("shape", v.shape); a("scale", v.scale); a("presence", v.presence); a("pose", v.pose);
  a("flags", v.flags); a("states", v.states); a("fall_counter", v.fall_counter);
  a("shadows", v.shadows); a("contact_plane", v.contact_plane); a("contact_cell", v.contact_cell);
  a("reported_velocity", v.reported_velocity); a("velocity", v.velocity);
  a("sliding_x", v.sliding_x); a("sliding_y", v.sliding_y);
  a("last_target_check", v.last_target_check); a("user_value", v.user_value); a("agent", v.agent);
  a("extras", v.extras); a("touches", v.touches); a("voyeurs", v.voyeurs);
  since<2>(a, "animator", v.animator);
}

// clang-format on

}  // namespace cellstep::detail
