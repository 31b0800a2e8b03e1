#include "sandbox.hpp"

#include <algorithm>
#include <stdexcept>

namespace cellstep {
namespace {

template <class T>
Result<T> or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return result;
}

}  // namespace

Sandbox::Sandbox(double tick_rate, std::uint64_t seed, Rules rules)
    : world(*World::create({.tick_rate = tick_rate,
                            .seed = seed,
                            .threads = 1,
                            .lanes = 1,
                            .lane_capacity = 16,
                            .rules = rules})),
      human_(*world.define_shape(scenes::human())) {
  publish(scenes::flat_ground());
}

void Sandbox::publish(const LandblockDef& def) {
  or_throw(world.publish(*or_throw(Landblock::build(def))));
}

Outcome Sandbox::order(ObjectId id, const Command::Action& action) {
  return *or_throw(world.apply({id, action}));
}

Outcome Sandbox::spawn(ObjectId id, const Pose& pose, const ObjectDef& def) {
  Spawn command{def};
  command.def.shape = human_;
  command.def.pose = pose;
  return order(id, command);
}

Outcome Sandbox::spawn(ObjectId id, const Pose& pose, const ShapeDef& shape, ObjectDef def) {
  def.shape = *or_throw(world.define_shape(shape));
  def.pose = pose;
  return order(id, Spawn{def});
}

void Sandbox::run(int ticks) {
  for (int count = 0; count < ticks; ++count) {
    or_throw(world.step());
    for (const Event& event : world.events()) history_.emplace_back(world.tick(), event);
  }
}

Vec3 Sandbox::where(ObjectId id) const {
  return offset_between(at(0, 0).position(), (*this)[id].pose.position());
}

std::vector<int> Sandbox::ticks_of(ObjectId id, EventKind kind) const {
  std::vector<int> ticks;
  for (const auto& [tick, event] : history_) {
    if (event.object == id && event.kind() == kind) ticks.push_back(tick);
  }
  return ticks;
}

const Event& Sandbox::last_of(ObjectId id, EventKind kind) const {
  const auto found = std::find_if(history_.rbegin(), history_.rend(), [&](const auto& entry) {
    return entry.second.object == id && entry.second.kind() == kind;
  });
  if (found != history_.rend()) return found->second;
  throw std::runtime_error("object " + std::to_string(id) + " had no such event");
}

}  // namespace cellstep
