#include "object/object.hpp"

namespace cellstep::physics {

Object make_object(Handle handle, const ObjectDef& def, const Shape& shape, Agent* agent) {
  constexpr Flags usual{Flag::gravity, Flag::edge_slide, Flag::report_collisions};
  constexpr Flags missile{Flag::gravity, Flag::report_collisions, Flag::missile, Flag::inelastic,
                          Flag::align_path};
  Object object;
  object.handle = handle;
  object.shape = &shape;
  object.scale = def.scale;
  object.kind = def.kind;
  object.flags = ((def.kind == Kind::missile ? missile : usual) | def.with) - def.without;
  object.user_value = def.user_value;
  object.agent = agent;
  if (object.is_creature()) {
    object.states.set(State::has_interpreter);
    agent->gait.run_rate = def.run_rate;
  }
  return object;
}

}  // namespace cellstep::physics
