// The one path that every command takes, whether it is applied directly or submitted.
#pragma once

#include <span>

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"

namespace cellstep::detail {

/// Carries out a command and delivers its mail, or answers with an error and changes nothing.
Result<Outcome> apply(Scene& scene, const Command& command);

/// The same for each in turn. An error becomes a `CommandFailed` event.
void apply_all(Scene& scene, std::span<const Command> commands);

}  // namespace cellstep::detail
