// The one path that every command takes, whether it is applied directly or submitted.
#pragma once

#include <span>

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"
#include "step/client_move.hpp"

namespace cellstep::detail {

/// Carries out a command and delivers its mail, or answers with an error and changes nothing.
Result<Outcome> apply(Scene& scene, const Command& command);

/// The same for the command at `index` in a batch. An error becomes a `CommandFailed` event.
/// `judged` is what judging a `ClientMove` now would give, if that is known.
void apply_in_batch(Scene& scene, const Command& command, std::size_t index,
                    const physics::ClaimedMove* judged = nullptr);

/// The same for each of a batch in turn, from `first` on.
void apply_all(Scene& scene, std::span<const Command> commands, std::size_t first = 0);

/// A local command changes only what its own object means to do: its gait, its move or its target.
/// It raises events for no other, and its mail only edits its own entry among a target's voyeurs.
/// No local command reads what that of another object writes, so their order does not matter.
/// A command that is not listed as one runs alone, in order, which is always right.
[[nodiscard]] bool is_local_command(const Command& command);

/// The other object that a local command names, or 0.
[[nodiscard]] ObjectId target_of(const Command& command);

/// Carries out a local command but leaves its mail in the outbox, so jobs may call this at once for
/// different objects. Does nothing and answers false if it would fail, or need a new agent.
[[nodiscard]] bool try_local_command(Scene& scene, const Command& command,
                                     const physics::RuleContext& context);

}  // namespace cellstep::detail
