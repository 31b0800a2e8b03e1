// What has lost its support falls: docs/rules/shard.md. Not for use while other objects move.
#pragma once

#include <cstdint>

#include "state/context.hpp"

namespace cellstep::physics {

/// Whether a perched object is checked in a tick. They take turns, so that no tick checks them all.
inline bool is_due_for_footing(ObjectId id, std::uint64_t tick) {
  constexpr std::uint64_t interval = 8;  // ticks
  return (tick + id) % interval == 0;
}

/// What is right under an object.
enum class Footing : std::uint8_t { geometry, object, nothing };
Footing footing_of(const Object& object, const RuleContext& context);

/// Drops an object that has nothing under it. Only one on another object stays perched.
void apply_footing(Object& object, Footing footing, const RuleContext& context);

/// After the geometry around an object was replaced, lifts it out of that, or drops it.
void regain_footing(Object& object, const RuleContext& context);

}  // namespace cellstep::physics
