// A command that has passed its checks, and is being executed. There is an overload of `execute`
// for each kind.
#pragma once

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"
#include "step/client_move.hpp"

namespace cellstep::detail {

/// What a command came to. A placement's whole result is in `Scene::placement`.
struct CommandResult {
  Refusal refusal = Refusal::none;
  std::uint32_t token = 0;  ///< of a move that is refused
  bool placed = false;
  std::optional<ClientMoved> client_move;
};

struct CommandContext {
  Scene& scene;
  Slot slot;
  Object& object;
  const physics::RuleContext& context;
  CommandResult& result;
  const physics::ClaimedMove* judged = nullptr;  ///< a `ClientMove`'s, if it was judged ahead

  /// The object, made ready for the managers that live in an agent.
  [[nodiscard]] Object& with_agent() const {
    scene.objects.give_agent(slot);
    return object;
  }
  /// The same, and for a motion table.
  [[nodiscard]] Object& with_animator() const {
    scene.objects.give_animator(slot);
    return with_agent();
  }
};

// placing.cpp
void execute(const CommandContext& ctx, const Spawn& command);
void execute(const CommandContext& ctx, const EnterWorld& command);
void execute(const CommandContext& ctx, const SetPosition& command);
void execute(const CommandContext& ctx, const ReportPosition& command);
void execute(const CommandContext& ctx, const ClientMove& command);
void execute(const CommandContext& ctx, const SetScale& command);
void execute(const CommandContext& ctx, const SetShape& command);
void execute(const CommandContext& ctx, const SetRotation& command);

}  // namespace cellstep::detail
