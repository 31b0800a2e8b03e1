#include "managers/targeting.hpp"

#include "managers/move_to.hpp"
#include "managers/sticky.hpp"
#include "state/context.hpp"

namespace cellstep::physics {
namespace {

/// Subscribes, or revises the subscription, if the target exists.
void subscribe(Object& object, const RuleContext& context) {
  Watcher& watcher = object.agent->watcher;
  if (watcher.target.generation == 0) {
    const Object* target = context.others.find(watcher.target.id);
    if (target == nullptr) return;
    watcher.target = target->handle;
  }
  context.outbox.post(watcher.target.id, object.handle, Subscribe{watcher.radius, watcher.quantum});
}

void take_update(Object& object, ObjectId target, std::uint32_t target_context,
                 const Update& update, const RuleContext& context) {
  if (context.wants<TargetUpdate>()) {
    const Vec3 towards = offset(object.position(), {update.position.cell, update.predicted});
    const bool has_place = update.status != TargetStatus::timed_out;
    context.raise(object,
                  TargetUpdate{target, target_context, update.status, update.radius, update.quantum,
                               update.position, update.predicted, update.velocity,
                               has_place ? try_normalize(towards).value_or(up) : up});
  }
  if (target_context == 0) {
    update_move(object, target, update, context);
    update_sticky(object, target, update, context);
  }
  if (update.status == TargetStatus::exit_world) clear_target(object, context);
}

void send(const Object& object, Voyeur& voyeur, TargetStatus status, const Vec3& predicted,
          const RuleContext& context) {
  voyeur.last_sent = {object.pose.cell, predicted};
  context.outbox.post(voyeur.id, object.handle,
                      Update{status, voyeur.radius, voyeur.quantum, object.position(), predicted,
                             object.apparent_velocity()});
}

void add_voyeur(Object& object, ObjectId id, const Subscribe& terms, const RuleContext& context) {
  object.states.set(State::checks_targets);
  if (!object.voyeurs) object.voyeurs = std::make_unique<Voyeurs>();
  if (Voyeur* known = object.voyeurs->find(id)) {
    known->radius = terms.radius;
    known->quantum = terms.quantum;
    return;
  }
  Voyeur& added = object.voyeurs->insert({id, terms.radius, terms.quantum, {}});
  const bool is_lost =
      object.has_shard_rules() && !object.is_resident() && object.presence != Presence::attached;
  send(object, added, is_lost ? TargetStatus::lost : TargetStatus::ok, object.pose.origin, context);
}

void check_time_out(Object& object, const RuleContext& context) {
  constexpr double patience = 10;  // s
  Watcher& watcher = object.agent->watcher;
  object.may_await_target = watcher.target && !watcher.answered;
  if (!object.may_await_target || !(watcher.since + patience < context.clock.now)) return;
  watcher.answered = true;
  take_update(object, watcher.target.id, watcher.context,
              {TargetStatus::timed_out, watcher.radius, watcher.quantum}, context);
}

}  // namespace

void set_target(Object& object, std::uint32_t target_context, ObjectId target, float radius,
                float quantum, const RuleContext& context) {
  clear_target(object, context);
  object.states.set(State::checks_targets);
  if (target == 0) {
    take_update(object, 0, target_context, {TargetStatus::timed_out, radius, quantum}, context);
    return;
  }
  object.agent->watcher = {{target, 0}, target_context, radius, quantum, false, context.clock.now};
  object.may_await_target = true;
  subscribe(object, context);
}

void clear_target(Object& object, const RuleContext& context) {
  if (object.agent == nullptr) return;
  Watcher& watcher = object.agent->watcher;
  if (watcher.target.generation != 0) {
    context.outbox.post(watcher.target.id, object.handle, Unsubscribe{});
  }
  watcher = {};
}

CELLSTEP_OUT_OF_LINE void set_target_quantum(Object& object, float quantum,
                                             const RuleContext& context) {
  if (object.agent == nullptr || !object.agent->watcher.target) return;
  object.agent->watcher.quantum = quantum;
  subscribe(object, context);
}

void notify_voyeurs(Object& object, TargetStatus status, const RuleContext& context) {
  if (!object.voyeurs) return;
  object.voyeurs->for_each(
      [&](Voyeur& voyeur) { send(object, voyeur, status, object.pose.origin, context); });
}

void check_targets(Object& object, const RuleContext& context) {
  if (!object.is(State::checks_targets) ||
      !(context.clock.step_end - object.last_target_check >= target_check_interval)) {
    return;
  }
  if (object.may_await_target && object.agent != nullptr) check_time_out(object, context);
  if (object.voyeurs) {
    object.voyeurs->for_each([&](Voyeur& voyeur) {
      const Vec3 predicted = object.pose.origin + object.apparent_velocity() * voyeur.quantum;
      if (distance({object.pose.cell, predicted}, voyeur.last_sent) > voyeur.radius) {
        send(object, voyeur, TargetStatus::ok, predicted, context);
      }
    });
  }
  object.last_target_check = context.clock.step_end;
}

void receive(Object& object, const Mail& mail, const RuleContext& context) {
  if (const auto* update = std::get_if<Update>(&mail.message)) {
    if (object.agent == nullptr || object.agent->watcher.target != mail.from) return;
    object.agent->watcher.answered = true;
    object.may_await_target = false;
    take_update(object, mail.from.id, object.agent->watcher.context, *update, context);
  } else if (const auto* terms = std::get_if<Subscribe>(&mail.message)) {
    add_voyeur(object, mail.from.id, *terms, context);
  } else if (object.voyeurs) {
    object.voyeurs->erase(mail.from.id);
  }
}

}  // namespace cellstep::physics
