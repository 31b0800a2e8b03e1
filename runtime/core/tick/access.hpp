#pragma once

#include <memory>
#include <new>

#include "cellstep/world.hpp"
#include "core/tick/engine.hpp"
#include "jobs/float_mode.hpp"

namespace cellstep::detail {

/// Reaches behind the public classes, for the library itself and for its tests.
struct Access {
  static Engine& engine(World& world) { return *world.engine_; }
  static const Engine& engine(const World& world) { return *world.engine_; }
  static const auto& built(const Landblock& landblock) { return landblock.built_; }
  static const auto& built(const MotionTable& table) { return table.built_; }
  static const auto& executor(const ThreadPool& pool) { return pool.executor_; }
  static ThreadPool make_pool(std::shared_ptr<jobs::Executor> executor) {
    return ThreadPool(std::move(executor));
  }
  static Result<World> make_world(const WorldDef& def, const Tuning& tuning);
};

/// Short enough for a string to hold without allocating.
inline Error out_of_memory() { return {ErrorCode::out_of_memory, "out of memory"}; }

/// Runs work that changes no world, in the default float mode. No allocation failure escapes.
template <class Work>
auto guarded(Work&& work) -> decltype(work()) {
  const jobs::DefaultFloatMode float_mode;
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  }
}

/// The same for a change. One that was cut short may be half done, so the world is marked as
/// failed.
template <class Work>
auto guarded(Engine& engine, Work&& work) -> decltype(work()) {
  if (engine.failed) return out_of_memory();
  engine.failed = true;
  return guarded([&] {
    auto result = work();
    engine.failed = false;
    return result;
  });
}

}  // namespace cellstep::detail
