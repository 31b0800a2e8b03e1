// The commands that put an object somewhere.
#include "collision/commit.hpp"
#include "core/commands/admit.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/order.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpolation.hpp"
#include "placement/search.hpp"
#include "state/residence.hpp"
#include "step/client_move.hpp"
#include "step/lifecycle.hpp"

namespace cellstep::detail {
namespace {

/// A child that is placed stops being one; a child that cannot be placed stays as it was.
bool place_for_host(const Order& order, const physics::PlacementRequest& request) {
  Placement& result = order.scene.placement;
  if (request.flags.has(PlacementFlag::teleport)) {
    physics::run_teleport_hook(order.object, order.context);
  }
  physics::place(order.object, request, order.scene.dice, order.context, result);
  const bool succeeded = result.error == PlacementError::ok;
  if (succeeded) detach(order.scene, order.object, order.context);
  order.context.raise(order.object, Placed{result.error, result.residence, result.pose});
  order.reply.placed = true;
  return succeeded;
}

void enter_world(const Order& order, const Pose& pose, bool spawning) {
  if (place_for_host(
          order, {.pose = claimed(pose), .flags = physics::entering_world, .spawning = spawning})) {
    physics::finish_pending_motions(order.object, order.context);
  }
}

}  // namespace

void obey(const Order& order, const Spawn& command) {
  const ObjectDef& def = command.def;
  if (def.kind == Kind::creature || def.kind == Kind::player)
    order.scene.objects.give_agent(order.slot);
  physics::set_up(order.object, def, order.scene.shapes[static_cast<std::size_t>(def.shape)]);
  enter_world(order, def.pose, true);
}

void obey(const Order& order, const EnterWorld& command) {
  if (order.object.presence == Presence::attached) {
    order.reply.refusal = Refusal::attached;
  } else {
    enter_world(order, command.pose, false);
  }
}

void obey(const Order& order, const SetPosition& command) {
  place_for_host(order, {claimed(command.pose), command.flags, command.scatter});
}

void obey(const Order& order, const ReportPosition& command) {
  using physics::ReportAnswer;
  Object& object = order.object;
  if (!physics::accept_sequence(object, command.sequence)) {
    order.reply.refusal = Refusal::stale;
    return;
  }
  detach(order.scene, object, order.context);
  const Pose pose = claimed(command.pose);
  const bool own_player = object.id() == order.scene.viewer.id;
  switch (physics::answer_report(object, {command.teleport, command.grounded}, order.scene.viewer,
                                 order.context)) {
    case ReportAnswer::ignore: order.reply.refusal = Refusal::airborne; return;
    case ReportAnswer::only_leash: break;
    case ReportAnswer::teleport:
      place_for_host(order, {pose, {PlacementFlag::teleport, PlacementFlag::slide}});
      if (own_player) physics::set_velocity(object, {});
      break;
    case ReportAnswer::place:
      object.extras->interpolation.stop();
      place_for_host(order, {pose, {PlacementFlag::slide}});
      break;
    case ReportAnswer::interpolate:
      physics::interpolate_to(
          object, pose, object.agent != nullptr && object.agent->move.is_running(), own_player);
      break;
  }
  physics::arm_leash(object, own_player ? pose.position() : object.position());
}

void obey(const Order& order, const ClientMove& command) {
  Object& object = order.object;
  if (!object.is_resident()) {
    order.reply.refusal = Refusal::not_resident;
    return;
  }
  const Pose claim = claimed(command.pose);
  const physics::ClaimedMove move(object, claim, command.tolerance, order.scene.atlas, order.scene,
                                  order.scene.scratch);
  ClientMoved moved = move.summary();
  moved.verdict = moved.arrived ? ClientVerdict::accept : command.if_blocked;
  if (moved.verdict == ClientVerdict::accept) {
    move.commit(object, order.context);
  } else if (moved.verdict == ClientVerdict::force) {
    physics::place(object, {.pose = claim, .flags = physics::entering_world, .forced = true},
                   order.scene.dice, order.context, order.scene.placement);
  }
  order.context.raise(object, moved);
  order.reply.client_move = moved;
}

void obey(const Order& order, const SetScale& command) {
  Object& object = order.object;
  object.scale = command.scale;
  if (object.extras) object.extras->wait.evicted_from = 0;  // it may no longer fit where it stood
  if (!object.is_resident()) return;
  // The foot moves with the scale, and it is the foot that a cell holds.
  const physics::Spot spot =
      physics::resolve_cell(order.scene.atlas, physics::Mover::to_place(object), object.pose);
  if (!spot.has_cell)
    return physics::lose(object, spot, physics::entering_world, {}, order.context);
  physics::move_into_cell(object, spot, order.context);
  physics::recalculate_shadows(object, order.scene.atlas);
}

}  // namespace cellstep::detail
