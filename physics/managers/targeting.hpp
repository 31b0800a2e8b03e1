// Watchers, and the voyeurs that a target keeps for them: docs/rules/targeting.md.
#pragma once

#include <cstdint>

#include "managers/voyeurs.hpp"
#include "object/mail.hpp"

namespace cellstep::physics {

struct Context;
struct Object;

/// An object's one subscription.
struct Watcher {
  Handle target;
  std::uint32_t context = 0;
  float radius = 0;
  float quantum = 0;
  bool answered = false;  ///< its status is no longer undefined
  double since = 0;
};

inline constexpr double target_check_interval = 0.5;  // s

/// The object needs an agent.
void set_target(Object& object, std::uint32_t target_context, ObjectId target, float radius,
                float quantum, const Context& context);
void clear_target(Object& object, const Context& context);
void set_target_quantum(Object& object, float quantum, const Context& context);

/// Sends a lifecycle event to every voyeur.
void notify_voyeurs(Object& object, TargetStatus status, const Context& context);

/// The periodic check, if it is due: the time-out, and then each voyeur's drift.
void check_targets(Object& object, const Context& context);

void receive(Object& object, const Mail& mail, const Context& context);

}  // namespace cellstep::physics
