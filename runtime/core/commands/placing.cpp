// The commands that put an object somewhere.
#include "collision/commit.hpp"
#include "core/commands/command_context.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/preconditions.hpp"
#include "managers/animated.hpp"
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
bool place_for_host(const CommandContext& ctx, const physics::PlacementRequest& request) {
  Placement& result = ctx.scene.placement;
  if (request.flags.has(PlacementFlag::teleport)) {
    physics::run_teleport_hook(ctx.object, ctx.context);
  }
  physics::place(ctx.object, request, ctx.scene.random, ctx.context, result);
  const bool succeeded = result.error == PlacementError::ok;
  if (succeeded) detach(ctx.scene, ctx.object, ctx.context);
  ctx.context.raise(ctx.object, Placed{result.error, result.residence, result.pose});
  ctx.result.placed = true;
  return succeeded;
}

void enter_world(const CommandContext& ctx, const Pose& pose, bool spawning) {
  if (place_for_host(
          ctx, {.pose = claimed(pose), .flags = physics::entering_world, .spawning = spawning})) {
    physics::finish_pending_motions(ctx.object, ctx.context);
  }
}

}  // namespace

void execute(const CommandContext& ctx, const Spawn& command) {
  const ObjectDef& def = command.def;
  if (def.kind == Kind::creature || def.kind == Kind::player)
    ctx.scene.objects.give_agent(ctx.slot);
  physics::set_up(ctx.object, def, ctx.scene.shapes[static_cast<std::size_t>(def.shape)]);
  if (command.motion_table != 0) {
    physics::set_up_animation(ctx.with_animator(),
                              *ctx.scene.motion_tables.at(command.motion_table), ctx.context);
  }
  enter_world(ctx, def.pose, true);
}

void execute(const CommandContext& ctx, const EnterWorld& command) {
  if (ctx.object.presence == Presence::attached) {
    ctx.result.refusal = Refusal::attached;
  } else {
    enter_world(ctx, command.pose, false);
  }
}

void execute(const CommandContext& ctx, const SetPosition& command) {
  place_for_host(ctx, {claimed(command.pose), command.flags, command.scatter});
}

void execute(const CommandContext& ctx, const ReportPosition& command) {
  using physics::ReportAnswer;
  Object& object = ctx.object;
  if (!physics::accept_sequence(object, command.sequence)) {
    ctx.result.refusal = Refusal::stale;
    return;
  }
  detach(ctx.scene, object, ctx.context);
  const Pose pose = claimed(command.pose);
  const bool own_player = object.id() == ctx.scene.viewer.id;
  switch (physics::answer_report(object, {command.teleport, command.grounded}, ctx.scene.viewer,
                                 ctx.context)) {
    case ReportAnswer::ignore: ctx.result.refusal = Refusal::airborne; return;
    case ReportAnswer::only_leash: break;
    case ReportAnswer::teleport:
      place_for_host(ctx, {pose, {PlacementFlag::teleport, PlacementFlag::slide}});
      if (own_player) physics::set_velocity(object, {});
      break;
    case ReportAnswer::place:
      object.extras->interpolation.stop();
      place_for_host(ctx, {pose, {PlacementFlag::slide}});
      break;
    case ReportAnswer::interpolate:
      physics::interpolate_to(
          object, pose, object.agent != nullptr && object.agent->move.is_running(), own_player);
      break;
  }
  physics::arm_leash(object, own_player ? pose.position() : object.position());
}

void execute(const CommandContext& ctx, const ClientMove& command) {
  Object& object = ctx.object;
  if (!object.is_resident()) {
    ctx.result.refusal = Refusal::not_resident;
    return;
  }
  const Pose claim = claimed(command.pose);
  const physics::ClaimedMove move(object, claim, command.tolerance, ctx.scene.geometry, ctx.scene,
                                  ctx.scene.scratch);
  ClientMoved moved = move.summary();
  moved.verdict = moved.arrived ? ClientVerdict::accept : command.if_blocked;
  if (moved.verdict == ClientVerdict::accept) {
    move.commit(object, ctx.context);
  } else if (moved.verdict == ClientVerdict::force) {
    physics::place(object, {.pose = claim, .flags = physics::entering_world, .forced = true},
                   ctx.scene.random, ctx.context, ctx.scene.placement);
  }
  ctx.context.raise(object, moved);
  ctx.result.client_move = moved;
}

void execute(const CommandContext& ctx, const SetScale& command) {
  Object& object = ctx.object;
  object.scale = command.scale;
  if (object.extras) object.extras->wait.evicted_from = 0;  // it may no longer fit where it stood
  if (!object.is_resident()) return;
  // The foot moves with the scale, and it is the foot that a cell holds.
  const physics::CellPose spot =
      physics::resolve_cell(ctx.scene.geometry, physics::Mover::to_place(object), object.pose);
  if (!spot.has_cell) return physics::lose(object, spot, physics::entering_world, {}, ctx.context);
  physics::move_into_cell(object, spot, ctx.context);
  physics::recalculate_shadows(object, ctx.scene.geometry);
}

}  // namespace cellstep::detail
