// An object's table of what it is touching: docs/rules/collision.md, section 9.
#pragma once

#include <absl/container/inlined_vector.h>

#include <span>

#include "object/body.hpp"

namespace cellstep::physics {

struct Context;
struct Object;

struct Touch {
  Handle other;
  double time = 0;
  bool ethereal = false;
  /// Whether the other reported collisions when last touched. It may be moving, far away and on
  /// another thread, by the time the touch ends.
  bool other_reports = false;
};

using Touches = absl::InlinedVector<Touch, 3>;

/// Stamps the hits, and reports the new ones. True if any report was delivered.
bool stamp_touches(Object& object, std::span<const Body* const> hits, bool had_contact,
                   const Context& context);

/// Ends the touches that have gone stale.
void expire_touches(Object& object, const Context& context);

/// Ends them all.
void end_touches(Object& object, const Context& context);

/// Reports the environment, unless the latch says that was done. True if it was delivered.
bool report_environment(Object& object, bool had_contact, const Context& context);

}  // namespace cellstep::physics
