// The calls that save, restore and record a world.
#include "cellstep/limits.hpp"
#include "cellstep/storage.hpp"
#include "core/storage/file_recorder.hpp"
#include "core/storage/flight_recorder.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep {
namespace {

using detail::guarded_at;

detail::Bytes snapshot_of(const detail::Engine& engine, std::string_view label = {}) {
  if (engine.failed) throw std::bad_alloc();
  detail::BlockWriter writer(detail::FileKind::snapshot, detail::storage_version, label);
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

/// Any thread may call this.
std::shared_ptr<const detail::FlightRecorder> flight_recorder_of(const detail::Engine& engine) {
  const std::lock_guard lock(engine.flight_recorder_mutex);
  return std::static_pointer_cast<const detail::FlightRecorder>(engine.flight_recorder);
}

/// Answers the one that it had.
std::shared_ptr<detail::Recorder> replace_flight_recorder(detail::Engine& engine,
                                                          std::shared_ptr<detail::Recorder> next) {
  const std::lock_guard lock(engine.flight_recorder_mutex);
  return std::exchange(engine.flight_recorder, std::move(next));
}

}  // namespace

Result<std::vector<std::uint8_t>> World::save() const {
  return guarded_at("snapshot", [&] { return Result<detail::Bytes>(snapshot_of(*engine_)); });
}

Result<> World::save(const std::string& path) const { return save_with_label(*this, path, {}); }

Result<> save_with_label(const World& world, const std::string& path, std::string_view label) {
  return guarded_at(path, [&] {
    if (physics::Fault fault =
            physics::check_count("bytes in the label", label.size(), limits::max_text_bytes)) {
      throw Failure(*fault);
    }
    const detail::Bytes bytes = snapshot_of(detail::Access::engine(world), label);
    DraftFile file(path);
    file.write(bytes);
    file.commit();
    return Result<>();
  });
}

Result<SnapshotOrigin> snapshot_origin(const std::string& path) {
  return guarded_at(path, [&]() -> Result<SnapshotOrigin> {
    const detail::BlockReader reader(detail::ByteSource(path), detail::FileKind::snapshot);
    return SnapshotOrigin{reader.release(), reader.label()};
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
    engine_->recorder = std::make_shared<detail::FileRecorder>(*engine_, path);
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

Result<> World::start_flight_recorder(const FlightRecorderDef& def) {
  return guarded_at("flight recorder", [&]() -> Result<> {
    if (engine_->failed) return detail::out_of_memory();
    if (engine_->flight_recorder) {
      throw Failure(ErrorCode::invalid_argument, "the last one has not been stopped");
    }
    if (physics::Fault fault =
            physics::check_range("seconds", def.seconds, 0, limits::max_flight_seconds)) {
      throw Failure(*fault);
    }
    replace_flight_recorder(*engine_, std::make_shared<detail::FlightRecorder>(*engine_, def));
    return {};
  });
}

Result<> World::write_flight_recording(const std::string& path) const {
  return guarded_at(path, [&] {
    const auto recorder = flight_recorder_of(*engine_);
    if (!recorder) throw Failure(ErrorCode::invalid_argument, "the world has no flight recorder");
    recorder->history().write(path);
    return Result<>();
  });
}

FlightRecorderInfo World::flight_recorder_info() const {
  const auto recorder = flight_recorder_of(*engine_);
  return recorder ? recorder->info() : FlightRecorderInfo{};
}

Result<> World::stop_flight_recorder() {
  const std::shared_ptr<detail::Recorder> recorder = replace_flight_recorder(*engine_, nullptr);
  return recorder ? recorder->finish() : Result<>();
}

void record_shape_names(World& world, std::span<const std::string> names) {
  tell_recorders(detail::Access::engine(world),
                 [&](detail::Recorder& recorder) { recorder.name_shapes(names); });
}

}  // namespace cellstep
