// Watchers, and the voyeurs that a target keeps for them: docs/rules/targeting.md.
#pragma once

#include "state/context.hpp"

namespace cellstep::physics {

inline constexpr double target_check_interval = 0.5;  // s

/// The object needs an agent.
void set_target(Object& object, std::uint32_t target_context, ObjectId target, float radius,
                float quantum, const RuleContext& context);
void clear_target(Object& object, const RuleContext& context);
void set_target_quantum(Object& object, float quantum, const RuleContext& context);

/// Sends a lifecycle event to every voyeur.
void notify_voyeurs(Object& object, TargetStatus status, const RuleContext& context);

/// The periodic check, if it is due: the time-out, and then each voyeur's drift.
void check_targets(Object& object, const RuleContext& context);

void receive(Object& object, const Mail& mail, const RuleContext& context);

}  // namespace cellstep::physics
