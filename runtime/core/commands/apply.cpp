#include "core/commands/apply.hpp"

#include <string>

#include "core/commands/admit.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/look_ahead.hpp"
#include "core/commands/obey.hpp"
#include "core/commands/streaming.hpp"

namespace cellstep::detail {
namespace {

template <class... Kinds>
bool holds_any(const Command::Action& action) {
  return (... || std::holds_alternative<Kinds>(action));
}

void give_order(const Order& order, const Command& command) {
  std::visit([&](const auto& action) { obey(order, action); }, command.action);
  if (order.reply.refusal != Refusal::none) {
    order.context.raise(order.object, Refused{order.reply.refusal});
  }
}

Reply carry_out(Scene& scene, const Command& command, const physics::Context& context) {
  Reply reply;
  const bool spawns = std::holds_alternative<Spawn>(command.action);
  const Slot slot = spawns ? scene.create(command.object) : scene.objects.slot_of(command.object);
  if (std::holds_alternative<Despawn>(command.action)) {
    despawn(scene, slot, false, context);
    return reply;
  }
  scene.change(slot, context, [&](Object& object) {
    give_order({scene, slot, object, context, reply}, command);
  });
  if (spawns && scene.placement.error != PlacementError::ok) discard(scene, slot, context);
  return reply;
}

}  // namespace

Result<Outcome> apply(Scene& scene, const Command& command) {
  if (physics::Fault fault = admit(scene, command)) {
    return physics::located("object " + std::to_string(command.object), *std::move(fault));
  }
  place_arrivals(scene);
  const Reply reply = carry_out(scene, command, scene.context_at(scene.clock.command_time()));
  return Outcome{reply.refusal, reply.placed ? std::optional(scene.placement) : std::nullopt,
                 reply.client_move};
}

void apply_in_batch(Scene& scene, const Command& command, std::size_t index) {
  const physics::Context context = scene.context_at(scene.clock.command_time());
  if (const physics::Fault fault = admit(scene, command); !fault) {
    place_arrivals(scene);
    carry_out(scene, command, context);
  } else if (context.wants<CommandFailed>()) {
    ++scene.outbox.moment;
    scene.outbox.record(command.object, command.object,
                        CommandFailed{fault->code, static_cast<std::uint32_t>(index)});
  }
}

void apply_all(Scene& scene, std::span<const Command> commands, std::size_t first) {
  with_look_ahead(
      scene, commands.size() - first,
      [&](std::size_t n) -> const Command& { return commands[first + n]; },
      [&](std::size_t n) { apply_in_batch(scene, commands[first + n], first + n); });
}

bool is_errand(const Command& command) {
  return holds_any<HoldMotions, StartMotion, StopMotion, SetMotionRate, SetRunKey, SetRunRate,
                   FullStop, MoveToObject, MoveToPosition, TurnToObject, TurnToHeading, CancelMove,
                   StickTo, Unstick, SetTarget, ClearTarget, SetTargetQuantum>(command.action);
}

bool try_errand(Scene& scene, const Command& errand, const physics::Context& context) {
  const Slot slot = scene.objects.find_slot(errand.object);
  if (slot == no_slot || scene.objects[slot].agent == nullptr || admit(scene, errand)) return false;
  Reply reply;
  give_order({scene, slot, scene.objects[slot], context, reply}, errand);
  scene.index.attend(slot, scene.objects[slot]);
  return true;
}

}  // namespace cellstep::detail
