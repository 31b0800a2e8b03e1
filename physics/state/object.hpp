// An object is a body and the managers that it has used. The rules are free functions on it.
#pragma once

#include <absl/container/inlined_vector.h>

#include <memory>
#include <optional>
#include <vector>

#include "state/agent.hpp"
#include "state/body.hpp"
#include "state/extras.hpp"
#include "state/touch.hpp"
#include "state/voyeurs.hpp"

namespace cellstep::physics {

struct alignas(64) Object : Body {
  /// Lent by the store. Every creature has one; anything else gets it from the first command that
  /// starts one of its managers.
  Agent* agent = nullptr;
  Animator* animator = nullptr;  ///< lent by the store to an object with a motion table
  std::unique_ptr<Extras> extras;
  std::unique_ptr<Touches> touches;
  std::unique_ptr<Voyeurs> voyeurs;
  double last_target_check = 0;
  std::uint64_t user_value = 0;
  double touches_last_until = 0;  ///< not state: none goes stale before this time

  /// Its extras, made on first use.
  Extras& own_extras() {
    if (!extras) extras = std::make_unique<Extras>();
    used_extras = EnumSet<Extra>::all();
    return *extras;
  }
  /// Its extras, or null if that part of them is sure to be unused.
  [[nodiscard]] Extras* extras_with(Extra part) const {
    return used_extras.has(part) ? extras.get() : nullptr;
  }
  /// Whether it can hold motions.
  [[nodiscard]] bool has_gait() const { return is_creature() || animator != nullptr; }
  [[nodiscard]] bool may_have_stale_touch(double now) const { return now >= touches_last_until; }
  /// The velocity that others see: that of its client's claims, or else of its last step.
  [[nodiscard]] Vec3 apparent_velocity() const {
    const bool claimed = is(State::follows_claims) && extras->claims->velocity != Vec3{};
    return claimed ? extras->claims->velocity : reported_velocity;
  }
  [[nodiscard]] Material material() const { return extras ? extras->material : Material{}; }
  [[nodiscard]] ObjectId parent() const { return extras ? extras->attachment.parent : 0; }
};

static_assert(sizeof(Object) <= 256 && sizeof(Agent) <= 272, "about four cache lines each");

/// What `used_extras` must hold.
EnumSet<Extra> parts_in_use(const Extras& extras);

/// Fills in a new object, outside the world. It has its handle already, and a creature its agent.
void set_up(Object& object, const ObjectDef& def, const Shape& shape, Rules rules = Rules::retail);

}  // namespace cellstep::physics
