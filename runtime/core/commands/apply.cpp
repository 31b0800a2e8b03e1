#include "core/commands/apply.hpp"

#include <string>

#include "core/commands/admit.hpp"
#include "core/commands/hierarchy.hpp"
#include "core/commands/obey.hpp"
#include "core/commands/streaming.hpp"

namespace cellstep::detail {
namespace {

Reply carry_out(Scene& scene, const Command& command, const physics::Context& context) {
  Reply reply;
  const bool spawns = std::holds_alternative<Spawn>(command.action);
  const Slot slot = spawns ? scene.create(command.object) : scene.objects.slot_of(command.object);
  if (std::holds_alternative<Despawn>(command.action)) {
    despawn(scene, slot, false, context);
    return reply;
  }
  scene.change(slot, context, [&](Object& object) {
    const Order order{scene, slot, object, context, reply};
    std::visit([&](const auto& action) { obey(order, action); }, command.action);
    if (reply.refusal != Refusal::none) context.raise(object, Refused{reply.refusal});
  });
  if (spawns && scene.placement.error != PlacementError::ok) discard(scene, slot, context);
  return reply;
}

/// The other object that a command will write to, or 0.
ObjectId target_of(const Command& command) {
  if (const auto* move = std::get_if<MoveToObject>(&command.action)) return move->target;
  if (const auto* stick = std::get_if<StickTo>(&command.action)) return stick->target;
  if (const auto* watch = std::get_if<SetTarget>(&command.action)) return watch->target;
  return 0;
}

/// Commands reach all over memory, so those to come are fetched in stages while one runs.
void look_ahead(const Scene& scene, std::span<const Command> coming) {
  const ObjectStore& store = scene.objects;
  const auto stage = [&](std::size_t distance, auto fetch) {
    if (distance >= coming.size()) return;
    fetch(coming[distance].object);
    if (const ObjectId target = target_of(coming[distance])) fetch(target);
  };
  stage(8, [&](ObjectId id) { store.prefetch_entry(id); });
  stage(6, [&](ObjectId id) { store.prefetch_object(id); });
  stage(4, [&](ObjectId id) {
    const ObjectStore::Entry* entry = store.entry(id);
    if (entry == nullptr) return;
    const Object& object = store[entry->slot];
    jobs::prefetch(object.agent, sizeof(physics::Agent));
    jobs::prefetch(object.voyeurs.get());
    jobs::prefetch(&scene.index.next_watch[entry->slot]);
  });
  if (coming.size() <= 2) return;
  const Object* target = store.find(target_of(coming[2]));
  if (target != nullptr && target->voyeurs) {
    jobs::prefetch(target->voyeurs->address_of(coming[2].object), 2 * jobs::cache_line);
  }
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

void apply_all(Scene& scene, std::span<const Command> commands) {
  const physics::Context context = scene.context_at(scene.clock.command_time());
  for (std::size_t index = 0; index < commands.size(); ++index) {
    look_ahead(scene, commands.subspan(index));
    const Command& command = commands[index];
    if (const physics::Fault fault = admit(scene, command); !fault) {
      place_arrivals(scene);
      carry_out(scene, command, context);
    } else if (context.wants<CommandFailed>()) {
      ++scene.outbox.moment;
      scene.outbox.record(
          command.object,
          {command.object, CommandFailed{fault->code, static_cast<std::uint32_t>(index)}});
    }
  }
}

}  // namespace cellstep::detail
