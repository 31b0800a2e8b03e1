#include "core/commands/apply.hpp"

#include <string>

#include "core/commands/execute.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/preconditions.hpp"
#include "core/commands/prefetching.hpp"
#include "core/commands/streaming.hpp"

namespace cellstep::detail {
namespace {

template <class... Kinds>
bool holds_any(const Command::Action& action) {
  return (... || std::holds_alternative<Kinds>(action));
}

void dispatch(const CommandContext& ctx, const Command& command) {
  std::visit(
      [&]<class Action>(const Action& action) {
        // A despawn frees the object, so `run_command` does that itself.
        if constexpr (!std::is_same_v<Action, Despawn>) execute(ctx, action);
      },
      command.action);
  if (ctx.result.refusal != Refusal::none) {
    ctx.context.raise(ctx.object, Refused{ctx.result.refusal, ctx.result.token});
  }
}

CommandResult run_command(Scene& scene, const Command& command, const physics::RuleContext& context,
                          const physics::ClaimedMove* judged = nullptr) {
  CommandResult result;
  const bool spawns = std::holds_alternative<Spawn>(command.action);
  const Slot slot = spawns ? scene.create(command.object) : scene.objects.slot_of(command.object);
  if (std::holds_alternative<Despawn>(command.action)) {
    despawn(scene, slot, false, context);
    return result;
  }
  const auto edit = [&](Object& object) {
    dispatch({scene, slot, object, context, result, judged}, command);
  };
  is_local_command(command) ? scene.order(slot, context, edit) : scene.change(slot, context, edit);
  if (spawns && result.placed && scene.placement.error != PlacementError::ok)
    discard(scene, slot, context);
  return result;
}

}  // namespace

Result<Outcome> apply(Scene& scene, const Command& command) {
  if (physics::Fault fault = check_preconditions(scene, command)) {
    return physics::located("object " + std::to_string(command.object), *std::move(fault));
  }
  place_arrivals(scene);
  const CommandResult result =
      run_command(scene, command, scene.context_at(scene.clock.command_time()));
  return Outcome{result.refusal, result.placed ? std::optional(scene.placement) : std::nullopt,
                 result.client_move};
}

void apply_in_batch(Scene& scene, const Command& command, std::size_t index,
                    const physics::ClaimedMove* judged) {
  const physics::RuleContext context = scene.context_at(scene.clock.command_time());
  if (const physics::Fault fault = check_preconditions(scene, command); !fault) {
    place_arrivals(scene);
    run_command(scene, command, context, judged);
  } else if (context.wants<CommandFailed>()) {
    ++scene.outbox.moment;
    scene.outbox.record(command.object, command.object,
                        CommandFailed{fault->code, static_cast<std::uint32_t>(index)});
  }
}

void apply_all(Scene& scene, std::span<const Command> commands, std::size_t first) {
  with_prefetching(
      scene, commands.size() - first,
      [&](std::size_t n) -> const Command& { return commands[first + n]; },
      [&](std::size_t n) { apply_in_batch(scene, commands[first + n], first + n); });
}

bool is_local_command(const Command& command) {
  return holds_any<HoldMotions, StartMotion, StopMotion, SetMotionRate, SetRunKey, SetRunRate,
                   FullStop, MoveToObject, MoveToPosition, TurnToObject, TurnToHeading, CancelMove,
                   StickTo, Unstick, SetTarget, ClearTarget, SetTargetQuantum, DoMotion, EndMotion>(
      command.action);
}

ObjectId target_of(const Command& command) {
  if (const auto* move = std::get_if<MoveToObject>(&command.action)) return move->target;
  if (const auto* turn = std::get_if<TurnToObject>(&command.action)) return turn->target;
  if (const auto* stick = std::get_if<StickTo>(&command.action)) return stick->target;
  if (const auto* watch = std::get_if<SetTarget>(&command.action)) return watch->target;
  return 0;
}

bool try_local_command(Scene& scene, const Command& command, const physics::RuleContext& context) {
  const Slot slot = scene.objects.find_slot(command.object);
  if (slot == no_slot || scene.objects[slot].agent == nullptr ||
      check_preconditions(scene, command))
    return false;
  CommandResult result;
  dispatch({scene, slot, scene.objects[slot], context, result}, command);
  scene.index.mark_ordered(slot, scene.objects[slot]);
  return true;
}

}  // namespace cellstep::detail
