// The calls that save, restore and record a world.
#include "cellstep/world.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/recorder.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep {
namespace {

using detail::guarded_at;

detail::Bytes snapshot_of(const detail::Engine& engine) {
  if (engine.failed) throw std::bad_alloc();
  detail::BlockWriter writer(detail::FileKind::snapshot);
  detail::write_snapshot(engine.scene, engine.runner.executor(), writer);
  return writer.take();
}

Result<World> restored(detail::ByteSource source, const WorldDef& def) {
  detail::BlockReader reader(std::move(source), detail::FileKind::snapshot);
  Result<World> world = World::create(def);
  if (!world) return world;
  detail::read_snapshot(reader, detail::Access::engine(*world).scene);
  reader.expect_end();
  return world;
}

}  // namespace

Result<std::vector<std::uint8_t>> World::save() const {
  return guarded_at("snapshot", [&] { return Result<detail::Bytes>(snapshot_of(*engine_)); });
}

Result<> World::save(const std::string& path) const {
  return guarded_at(path, [&] {
    const detail::Bytes bytes = snapshot_of(*engine_);
    DraftFile file(path);
    file.write(bytes);
    file.commit();
    return Result<>();
  });
}

Result<World> World::restore(std::span<const std::uint8_t> snapshot, const WorldDef& def) {
  return guarded_at("snapshot", [&] { return restored(detail::ByteSource(snapshot), def); });
}

Result<World> World::restore(const std::string& path, const WorldDef& def) {
  return guarded_at(path, [&] { return restored(detail::ByteSource(path), def); });
}

Result<> World::record(const std::string& path) {
  return guarded_at(path, [&]() -> Result<> {
    if (engine_->failed) return detail::out_of_memory();
    if (engine_->recorder) {
      return Error{ErrorCode::invalid_argument, "the last recording has not been stopped"};
    }
    engine_->recorder = std::make_shared<detail::Recorder>(*engine_, path);
    return {};
  });
}

bool World::recording() const {
  return !engine_->failed && engine_->recorder && engine_->recorder->is_running();
}

Result<> World::stop_recording() {
  const std::shared_ptr<detail::Recorder> recorder = std::move(engine_->recorder);
  return recorder ? recorder->finish() : Result<>();
}

}  // namespace cellstep
