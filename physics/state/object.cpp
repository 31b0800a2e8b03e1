#include "state/object.hpp"

#include <array>
#include <bit>

namespace cellstep::physics {

EnumSet<Extra> parts_in_use(const Extras& extras) {
  using Bits = std::array<std::uint32_t, 3>;
  EnumSet<Extra> parts;
  parts.set(Extra::spin, std::bit_cast<Bits>(extras.spin) != Bits{});
  parts.set(Extra::actions, !extras.actions.empty());
  parts.set(Extra::interpolation, !extras.interpolation.is_at_rest());
  parts.set(Extra::children, !extras.children.empty());
  parts.set(Extra::leash, extras.constraint.active);
  parts.set(Extra::detectors, !extras.detectors.list.empty());
  return parts;
}

void set_up(Object& object, const ObjectDef& def, const Shape& shape, Rules rules) {
  constexpr Flags usual{Flag::gravity, Flag::edge_slide, Flag::report_collisions};
  constexpr Flags missile{Flag::gravity, Flag::report_collisions, Flag::missile, Flag::inelastic,
                          Flag::align_path};
  object.shape = &shape;
  object.scale = def.scale;
  object.kind = def.kind;
  object.flags = ((def.kind == Kind::missile ? missile : usual) | def.with) - def.without;
  object.states.set(State::shard_rules, rules == Rules::shard);
  object.user_value = def.user_value;
  if (object.is_creature()) {
    object.states.set(State::has_interpreter);
    object.agent->gait.run_rate = def.run_rate;
  }
}

}  // namespace cellstep::physics
