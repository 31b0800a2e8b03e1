#pragma once

#include <optional>

#include "cellstep/commands.hpp"
#include "core/state/scene.hpp"
#include "step/client_move.hpp"

namespace cellstep::detail {

/// A client's claim that was judged ahead of its turn. The judgement stands if neither its object
/// nor anything in `searched` has changed by then.
struct JudgedClaim {
  std::optional<physics::ClaimedMove> move;
  ChangedAreas::Area searched;
};

/// Leaves `judged` without a move if the `ClientMove` would fail or be refused. It changes nothing
/// in the scene, so jobs may call it at once.
void judge_ahead(const Scene& scene, const Command& command, physics::Scratch& scratch,
                 JudgedClaim& judged);

}  // namespace cellstep::detail
