// The calls that only read a world.
#include <algorithm>

#include "cellstep/world.hpp"
#include "core/state/hash.hpp"
#include "core/tick/access.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpreter.hpp"

namespace cellstep {
namespace {

using physics::State;

const physics::Object* readable(const detail::Engine& engine, ObjectId id) {
  return engine.failed ? nullptr : engine.scene.find(id);
}

template <class T>
std::span<const T> unless_failed(const detail::Engine& engine, std::span<const T> items) {
  return engine.failed ? std::span<const T>() : items;
}

void describe_managers(const physics::Object& object, ObjectState& state) {
  if (const physics::Agent* agent = object.agent) {
    state.run_rate = agent->gait.run_rate;
    state.moving_to = agent->move.is_running();
    state.stalled = agent->move.is_stalled();
    state.target = agent->watcher.target.id;
    state.stuck_to = agent->sticky.target.id;
  }
  if (const physics::Extras* extras = object.extras.get()) {
    state.interpolating = !extras->interpolation.queue.empty();
    state.constrained = extras->constraint.active;
    state.leash_anchor = extras->constraint.anchor;
    state.leash_used = extras->constraint.used;
    state.leash_max = extras->constraint.max;
    state.spin = extras->spin;
    state.friction = extras->material.friction;
    state.elasticity = extras->material.elasticity;
    state.missile_target = extras->missile_target;
  }
  if (object.voyeurs) state.voyeurs = static_cast<std::uint32_t>(object.voyeurs->size());
}

void describe_animator(const physics::Animator& animator, MotionState& state) {
  state.table = animator.table().def.id;
  state.held_style = animator.held_style;
  for (const physics::PendingMotion& entry : animator.queue) {
    if (physics::is_action(entry.motion)) state.actions.push_back({entry.motion, entry.speed});
  }
  state.style = animator.style;
  state.substate = animator.substate.motion;
  state.animation = animator.sequence.playing().animation->id;
  state.frame = static_cast<std::uint32_t>(animator.sequence.position);
}

}  // namespace

std::uint64_t World::tick() const { return engine_->scene.clock.tick; }

double World::time() const {
  const jobs::DefaultFloatMode float_mode;
  return engine_->scene.clock.time();
}

std::span<const Event> World::events() const {
  return unless_failed(*engine_, engine_->output.events());
}

std::span<const Change> World::changes() const {
  return unless_failed(*engine_, engine_->output.changes());
}

std::span<const Sighting> World::sightings() const {
  return unless_failed<Sighting>(*engine_, engine_->scene.visibility.sightings);
}

std::span<const Command> World::applied() const {
  return unless_failed<Command>(*engine_, engine_->output.applied);
}

std::span<const Timing> World::timings() const {
  return unless_failed<Timing>(*engine_, engine_->output.timings);
}

const TickStats& World::stats() const { return engine_->output.stats; }

std::size_t World::object_count() const { return failed() ? 0 : engine_->scene.objects.size(); }

std::vector<ObjectId> World::object_ids() const {
  std::vector<ObjectId> ids;
  if (failed()) return ids;
  ids.reserve(object_count());
  for (const auto& entry : engine_->scene.objects.by_id()) ids.push_back(entry.id);
  return ids;
}

std::optional<ObjectState> World::object(ObjectId id) const {
  const physics::Object* object = readable(*engine_, id);
  if (object == nullptr) return std::nullopt;
  const jobs::DefaultFloatMode float_mode;
  ObjectState state{.id = id,
                    .kind = object->kind,
                    .presence = object->presence,
                    .flags = object->flags,
                    .shape = object->shape->id,
                    .pose = object->pose,
                    .velocity = object->apparent_velocity(),
                    .physics_velocity = object->velocity,
                    .contact_plane = object->contact_plane,
                    .scale = object->scale,
                    .radius = object->cylinder_size().radius,
                    .height = object->cylinder_size().height,
                    .contact = object->is(State::contact),
                    .on_walkable = object->is(State::on_walkable),
                    .in_water = object->is(State::in_water),
                    .awake = object->is(State::awake),
                    .parent = object->parent(),
                    .user_value = object->user_value};
  if (state.contact) {
    const Vec3 shift = physics::block_shift(object->contact_cell, object->pose.cell);
    state.contact_plane.d = physics::distance_to(object->contact_plane, shift);
  }
  if (object->is(State::falling)) state.acceleration.z = -physics::gravity;
  describe_managers(*object, state);
  return state;
}

std::optional<MotionState> World::motion_state(ObjectId id) const {
  const physics::Object* object = readable(*engine_, id);
  if (object == nullptr || !object->has_gait()) return std::nullopt;
  const jobs::DefaultFloatMode float_mode;
  const physics::Gait& gait = object->agent->gait;
  MotionState state{.forward = physics::forward_motion(*object),
                    .sidestep = physics::resolve(*object, gait.sidestep.request),
                    .turn = physics::resolve(*object, gait.turn.request),
                    .run_key = gait.run_key,
                    .long_jump = gait.long_jump,
                    .pending = physics::motions_are_pending(*object)};
  state.substate = state.forward.motion;
  if (object->animator != nullptr) describe_animator(*object->animator, state);
  if (object->extras) {
    for (const physics::Action& action : object->extras->actions)
      state.actions.push_back({action.id});
  }
  return state;
}

std::optional<MoveState> World::move_state(ObjectId id) const {
  const physics::Object* object = readable(*engine_, id);
  if (object == nullptr || object->agent == nullptr) return std::nullopt;
  const physics::MoveTo& move = object->agent->move;
  if (!move.is_running()) return std::nullopt;
  return MoveState{move.kind,          move.target.id, move.goal,
                   move.final_heading, move.options,   move.token};
}

std::vector<ObjectId> World::children(ObjectId id) const {
  const physics::Object* object = readable(*engine_, id);
  return object != nullptr && object->extras ? object->extras->children : std::vector<ObjectId>();
}

std::vector<ObjectId> World::known_to(ObjectId observer) const {
  std::vector<ObjectId> ids;
  const physics::Object* object = readable(*engine_, observer);
  if (object == nullptr || !object->extras || !object->extras->observer) return ids;
  for (const auto& known : object->extras->observer->known) ids.push_back(known.object.id);
  return ids;
}

std::vector<ObjectId> World::observers_of(ObjectId id) const {
  if (failed()) return {};
  return engine_->scene.visibility.known_by.observers_of(id, engine_->scene.objects);
}

std::vector<ObjectId> World::voyeurs(ObjectId id) const {
  std::vector<ObjectId> ids;
  const physics::Object* object = readable(*engine_, id);
  if (object == nullptr || !object->voyeurs) return ids;
  object->voyeurs->for_each([&](const physics::Voyeur& voyeur) { ids.push_back(voyeur.id); });
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::optional<float> World::gap_between(ObjectId a, ObjectId b) const {
  const physics::Object* first = readable(*engine_, a);
  const physics::Object* second = readable(*engine_, b);
  if (first == nullptr || second == nullptr) return std::nullopt;
  const jobs::DefaultFloatMode float_mode;
  return physics::cylinder_distance(physics::offset(first->position(), second->position()),
                                    first->cylinder_size(), second->cylinder_size());
}

bool World::is_resident(CellId cell) const {
  return !failed() &&
         engine_->scene.geometry.is_resident(physics::low_bits(cell) == 0 ? cell | 1U : cell);
}

std::uint64_t World::hash() const {
  const detail::Scene& scene = engine_->scene;
  return failed() ? 0 : detail::hash_scene(scene, &engine_->runner.executor(), scene.version);
}

std::size_t World::bytes() const { return failed() ? 0 : engine_->bytes(); }

bool World::failed() const { return engine_->failed; }

}  // namespace cellstep
