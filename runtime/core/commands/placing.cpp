// The commands that put an object somewhere.
#include "collision/commit.hpp"
#include "core/commands/command_context.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/preconditions.hpp"
#include "managers/animated.hpp"
#include "managers/gait.hpp"
#include "managers/integration.hpp"
#include "managers/interpolation.hpp"
#include "managers/lost.hpp"
#include "placement/search.hpp"
#include "state/residence.hpp"
#include "step/client_move.hpp"
#include "step/lifecycle.hpp"
#include "step/version1_claim.hpp"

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

void enter_world(const CommandContext& ctx, const physics::PlacementRequest& request) {
  if (place_for_host(ctx, request)) physics::finish_pending_motions(ctx.object, ctx.context);
}

void spawn_as_child(const CommandContext& ctx, const Spawn& command) {
  const Pose& frame = command.def.pose;
  const physics::Attachment attachment{command.parent, frame.origin,
                                       physics::normalized(frame.rotation)};
  const Pose pose = physics::pose_on(ctx.scene.find(command.parent)->pose, attachment);
  ctx.context.raise(ctx.object, Spawned{ctx.object.kind, pose});
  attach(ctx.scene, ctx.object, attachment, ctx.context);
}

/// After a change that moves the foot, since it is the foot that a cell holds.
void resolve_cell_again(const CommandContext& ctx) {
  Object& object = ctx.object;
  if (object.extras) object.extras->wait.evicted_from = 0;  // it may no longer fit where it stood
  if (!object.is_resident()) return;
  const physics::CellPose spot =
      physics::resolve_cell(ctx.scene.geometry, physics::Mover::to_place(object), object.pose);
  if (!spot.has_cell) return physics::lose(object, spot, physics::entering_world, {}, ctx.context);
  physics::move_into_cell(object, spot, ctx.context);
  physics::recalculate_shadows(object, ctx.scene.geometry);
}

ClientMoved move_as_in_version1(const CommandContext& ctx, const physics::Claim& claim) {
  Object& object = ctx.object;
  const physics::Version1Claim move(object, claim.pose, claim.tolerance, ctx.scene.geometry,
                                    ctx.scene, ctx.scene.scratch);
  ClientMoved moved = move.summary();
  moved.verdict = moved.arrived ? ClientVerdict::accept : claim.if_blocked;
  if (moved.verdict == ClientVerdict::accept) {
    move.commit(object, ctx.context);
  } else if (moved.verdict == ClientVerdict::force) {
    physics::place(object, {.pose = claim.pose, .flags = physics::entering_world, .forced = true},
                   ctx.scene.random, ctx.context, ctx.scene.placement);
  }
  return moved;
}

ClientMoved move_for_client(const CommandContext& ctx, const physics::Claim& claim) {
  Scene& scene = ctx.scene;
  std::optional<physics::ClaimedMove> judged_now;
  const physics::ClaimedMove& move =
      ctx.judged != nullptr ? *ctx.judged
                            : judged_now.emplace(ctx.object, claim, ctx.context.clock.now,
                                                 scene.geometry, scene, scene.scratch);
  move.carry_out(ctx.object, scene.random, scene.placement, ctx.context);
  return move.summary();
}

}  // namespace

void execute(const CommandContext& ctx, const Spawn& command) {
  const ObjectDef& def = command.def;
  if (def.kind == Kind::creature || def.kind == Kind::player)
    ctx.scene.objects.give_agent(ctx.slot);
  physics::set_up(ctx.object, def, ctx.scene.shapes[static_cast<std::size_t>(def.shape)],
                  ctx.scene.rules);
  if (command.motion_table != 0) {
    physics::set_up_animation(ctx.with_animator(),
                              *ctx.scene.motion_tables.at(command.motion_table), ctx.context);
  }
  if (command.missile_target != 0) ctx.object.own_extras().missile_target = command.missile_target;
  if (command.parent != 0) return spawn_as_child(ctx, command);
  physics::set_velocity(ctx.object, command.velocity);
  const PlacementFlags flags =
      command.flags != PlacementFlags{} ? command.flags : physics::entering_world;
  enter_world(
      ctx,
      {.pose = claimed(def.pose), .flags = flags, .scatter = command.scatter, .spawning = true});
}

void execute(const CommandContext& ctx, const EnterWorld& command) {
  if (ctx.object.presence == Presence::attached) {
    ctx.result.refusal = Refusal::attached;
  } else {
    enter_world(ctx, {claimed(command.pose), physics::entering_world});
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
  const physics::Claim claim = claim_of(command);
  ctx.result.client_move =
      ctx.scene.version == 1 ? move_as_in_version1(ctx, claim) : move_for_client(ctx, claim);
  ctx.context.raise(object, *ctx.result.client_move);
}

void execute(const CommandContext& ctx, const SetScale& command) {
  ctx.object.scale = command.scale;
  resolve_cell_again(ctx);
}

void execute(const CommandContext& ctx, const SetShape& command) {
  ctx.object.shape = &ctx.scene.shapes[static_cast<std::size_t>(command.shape)];
  resolve_cell_again(ctx);
}

void execute(const CommandContext& ctx, const SetRotation& command) {
  Object& object = ctx.object;
  if (object.presence == Presence::attached) {
    ctx.result.refusal = Refusal::attached;
    return;
  }
  const Quat old = std::exchange(object.pose.rotation, physics::normalized(command.rotation));
  if (!object.shape->is_round || !physics::is_upright(old) ||
      !physics::is_upright(object.pose.rotation)) {
    resolve_cell_again(ctx);
  }
}

}  // namespace cellstep::detail
