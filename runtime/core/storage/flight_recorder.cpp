#include "core/storage/flight_recorder.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "core/state/hash.hpp"

namespace cellstep::detail {

FlightRecorder::FlightRecorder(const Engine& engine, const FlightRecorderDef& def)
    : Recorder(engine, "flight recorder"), history_(def), checkpointer_(engine.scene) {
  begin_checkpoint();
  while (checkpointer_.is_packing()) continue_checkpoint();
  if (!history_.is_writable()) {
    throw Failure(ErrorCode::over_limit, "max_bytes is less than one snapshot of this world");
  }
}

// Names are kept apart from the ticks, since they hold for all of them.
void FlightRecorder::name_shapes(std::span<const std::string> names) {
  attempt([&] {
    Encoder call;
    call.put(Call::name_shapes);
    call.put(names);
    history_.set_names({BlockPacker().pack(BlockKind::calls, call.bytes())});
  });
}

void FlightRecorder::use_shapes(const SharedShapes& shapes) {
  used_shapes_.insert(shapes.begin(), shapes.end());
}

void FlightRecorder::keep(PackedBlock block) {
  history_.add_block({std::move(block), std::exchange(used_shapes_, {})});
}

void FlightRecorder::choose_sample() {
  const ObjectStore& objects = engine().scene.objects;
  // The sample grows with the tick's own work, so that it is a small part of that in any world.
  const auto count = std::min<std::uint64_t>(
      {objects.slots(), 4 + engine().output.stats.stepped / 256, limits::max_sample_size});
  sample_.clear();
  for (Slot taken = 0; taken < count; ++taken) {
    next_to_sample_ %= objects.slots();
    if (const ObjectId id = objects[next_to_sample_++].id(); id != 0) sample_.push_back(id);
  }
}

void FlightRecorder::end_tick(std::optional<double> elapsed) {
  const Scene& scene = engine().scene;
  choose_sample();
  encoder().put(elapsed);
  encoder().put(sample_);
  encoder().put(hash_sample(scene, sample_));
  keep(pack(BlockKind::sampled_tick));
  history_.end_tick(scene.clock.time());

  checkpointer_.catch_up();
  if (checkpointer_.is_packing()) {
    continue_checkpoint();
  } else if (history_.wants_checkpoint() && checkpointer_.prepare_some()) {
    begin_checkpoint();
  }
}

void FlightRecorder::begin_checkpoint() {
  const WorldClock& clock = engine().scene.clock;
  checkpointer_.capture(engine().runner.executor());
  history_.begin_segment(clock.tick, clock.time());
}

void FlightRecorder::continue_checkpoint() {
  if (std::optional<Checkpoint> checkpoint = checkpointer_.pack_some()) {
    history_.complete_segment(*std::move(checkpoint));
  }
}

FlightRecorderInfo FlightRecorder::info() const {
  FlightRecorderInfo info = history_.info();
  info.running = is_running() && !engine().failed;
  info.working_bytes = checkpointer_.working_bytes();
  return info;
}

}  // namespace cellstep::detail
