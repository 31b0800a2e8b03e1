#pragma once

#include <cstdint>

#include "formats/scenario/scenario.hpp"
#include "formats/workloads/builtin_assets.hpp"
#include "formats/workloads/python_random.hpp"

namespace cellstep::formats {

/// A workload in the making.
struct WorkloadBuilder {
  /// Adds an object, unless the scene has its count, and returns the id that it has or would have.
  ObjectId add(const ObjectDef& def) {
    if (++last_id <= count) scenario.objects.push_back({last_id, def});
    return last_id;
  }
  /// Adds a human that faces anywhere. The shapes are `door` and `human`, or `human` alone.
  ObjectId add_human(const Position& at, float run_rate = 1) {
    const Quat facing = upright(static_cast<float>(random.whole(0, 359)));
    return add({.shape = static_cast<ShapeId>(scenario.shapes.size() - 1),
                .pose = {at.cell, at.origin, facing},
                .run_rate = run_rate});
  }
  /// Gives an order to an object, if it was added.
  void order(std::uint32_t tick, std::uint32_t every, ObjectId who, const Command::Action& action) {
    if (who <= count) scenario.script.add({tick, every, Command{who, action}});
  }
  void order_chase(ObjectId who, ObjectId target) {
    order(random.whole(1, 60), 60, who, chase(target));
  }

  std::uint32_t count;
  PythonRandom random;
  Scenario scenario{};
  ObjectId last_id = 0;
};

/// Builds the `dungeon` workload. Throws `Failure`.
void build_dungeons(WorkloadBuilder& builder);

/// Builds the `shard` workload, with so many creatures and players. Throws `Failure`.
void build_shard(Scenario& scenario, std::uint32_t population, PythonRandom& random);

}  // namespace cellstep::formats
