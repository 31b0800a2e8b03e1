// The public values that worlds can share, and the free functions.
#include "cellstep/limits.hpp"
#include "core/access.hpp"
#include "managers/jump.hpp"

namespace cellstep {

Landblock::Landblock(std::shared_ptr<const physics::BuiltLandblock> built)
    : built_(std::move(built)) {}

Result<Landblock> Landblock::build(LandblockDef def) {
  return detail::guarded([&]() -> Result<Landblock> {
    auto built = physics::build_landblock(std::move(def));
    if (!built) return built.error();
    return Landblock(*std::move(built));
  });
}

const LandblockDef& Landblock::def() const { return built_->def; }

ThreadPool::ThreadPool(std::shared_ptr<jobs::Executor> executor) : executor_(std::move(executor)) {}

Result<ThreadPool> ThreadPool::create(unsigned threads) {
  return detail::guarded([&]() -> Result<ThreadPool> {
    if (physics::Fault fault = physics::check_count("threads", threads, limits::max_threads)) {
      return *fault;
    }
    return ThreadPool(jobs::make_executor(threads != 0 ? threads : jobs::default_thread_count()));
  });
}

unsigned ThreadPool::threads() const { return executor_->thread_limit(); }

Result<> validate(const ShapeDef& shape, float scale) {
  return detail::guarded([&] {
    physics::Fault fault = physics::check_shape(shape);
    if (!fault) fault = physics::Shape(shape, {}).check_scale(scale);
    return fault ? Result<>(*fault) : Result<>();
  });
}

float jump_speed(float skill, float extent, float load) {
  const jobs::DefaultFloatMode float_mode;
  return physics::retail_jump_speed(skill, extent, load);
}

const char* version() { return CELLSTEP_VERSION; }

}  // namespace cellstep
