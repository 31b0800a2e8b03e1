// The public values that worlds can share, and the free functions.
#include <mutex>

#include "cellstep/limits.hpp"
#include "core/state/hash.hpp"
#include "core/tick/access.hpp"
#include "managers/jump.hpp"

namespace cellstep {

namespace {

/// Gives a newly built shape its hash, and its public handle.
template <class Handle, class Build>
Result<Handle> share_shape(Build&& build) {
  return detail::guarded([&]() -> Result<Handle> {
    const auto built = build();
    if (!built) return built.error();
    (*built)->hash = detail::hash_shape((*built)->def);
    return physics::SharedAccess::handle(**built);
  });
}

}  // namespace

Result<SharedShape> SharedShape::build(ShapeDef def) {
  return share_shape<SharedShape>([&] { return physics::build_shared_shape(std::move(def)); });
}

const ShapeDef& SharedShape::def() const {
  static const ShapeDef none;
  return built_ ? built_->def : none;
}

Result<RoomShape> RoomShape::build(RoomShapeDef def) {
  return share_shape<RoomShape>([&] { return physics::build_room_shape(std::move(def)); });
}

const RoomShapeDef& RoomShape::def() const {
  static const RoomShapeDef none;
  return built_ ? built_->def : none;
}

struct Landblock::WholeDef {
  std::once_flag once;
  std::unique_ptr<const LandblockDef> def;
};

Landblock::Landblock(std::shared_ptr<const physics::BuiltLandblock> built)
    : built_(std::move(built)),
      whole_(built_->def_is_whole() ? nullptr : std::make_shared<WholeDef>()) {}

Result<Landblock> Landblock::build(LandblockDef def) {
  return detail::guarded([&]() -> Result<Landblock> {
    auto built = physics::build_landblock(std::move(def));
    if (!built) return built.error();
    (*built)->statics_hash = detail::hash_statics((*built)->statics);
    return Landblock(*std::move(built));
  });
}

LandblockId Landblock::id() const { return built_->def.id; }

const LandblockDef& Landblock::def() const {
  if (!whole_) return built_->def;
  std::call_once(whole_->once,
                 [&] { whole_->def = std::make_unique<LandblockDef>(built_->definition()); });
  return *whole_->def;
}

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
