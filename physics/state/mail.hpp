// Retail's calls on other objects, as immutable messages.
#pragma once

#include <variant>

#include "cellstep/events.hpp"
#include "state/handle.hpp"

namespace cellstep::physics {

struct Subscribe {
  float radius = 0;
  float quantum = 0;
};

struct Unsubscribe {};

struct Update {
  TargetStatus status = TargetStatus::undefined;
  float radius = 0;
  float quantum = 0;
  Position position{};
  Vec3 predicted{};
  Vec3 velocity{};
};

/// Mail never outlives a drain, and no id changes hands during one, so ids are addresses enough.
struct Mail {
  ObjectId to = 0;
  Handle from;
  std::variant<Subscribe, Unsubscribe, Update> message;
};

}  // namespace cellstep::physics
