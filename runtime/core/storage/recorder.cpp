#include "core/storage/recorder.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "cellstep/storage.hpp"
#include "core/state/hash.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/message_fields.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep::detail {

Recorder::Recorder(const Engine& engine, const std::string& path)
    : engine_(engine), path_(path), file_(path) {
  for (const auto& [hash, shape] :
       write_snapshot(engine.scene, engine.runner.executor(), writer_)) {
    shapes_written_.insert(hash);
  }
  file_.write(writer_.take());
  file_.commit();
}

template <class Work>
void Recorder::attempt(Work&& work) {
  if (!running_) return;
  outcome_ = guarded_at(path_, [&] {
    work();
    return Result<>();
  });
  running_ = static_cast<bool>(outcome_);
}

template <class Argument>
void Recorder::write_call(Call call, const Argument& argument) {
  constexpr std::size_t full_block = 1U << 20U;  // bytes
  encoder_.put(call);
  encoder_.put(argument);
  if (encoder_.bytes().size() >= full_block) close_block(BlockKind::calls);
}

template <class Argument>
void Recorder::add_call(Call call, const Argument& argument) {
  attempt([&] { write_call(call, argument); });
}

void Recorder::publish(const physics::BuiltLandblock& built) {
  attempt([&] {
    SharedShapes used;
    collect_shapes(built, used);
    for (const auto& entry : used) {
      if (!shapes_written_.insert(entry.first).second) continue;
      encoder_.put(Call::share_shape);
      put_shared_shape(encoder_, entry);
    }
    write_call(Call::publish, built.definition());
  });
}

void Recorder::withdraw_landblock(LandblockId id) { add_call(Call::withdraw_landblock, id); }
void Recorder::withdraw_cell(CellId id) { add_call(Call::withdraw_cell, id); }
void Recorder::define_shape(const ShapeDef& def) { add_call(Call::define_shape, def); }
void Recorder::define_motion_table(const MotionTableDef& def) {
  add_call(Call::define_motion_table, def);
}
void Recorder::apply(const Command& command) { add_call(Call::apply, command); }
void Recorder::apply_all(std::span<const Command> commands) { add_call(Call::apply_all, commands); }
void Recorder::select_events(EventKinds kinds) { add_call(Call::select_events, kinds); }
void Recorder::name_shapes(std::span<const std::string> names) {
  add_call(Call::name_shapes, names);
}

void Recorder::tick(std::optional<double> elapsed, std::span<const Command> submitted) {
  if (!submitted.empty()) apply_all(submitted);  // which is how the tick began
  std::array<float, phase_count> phase_ms{};
  std::ranges::transform(engine_.output.stats.phase_ms, phase_ms.begin(),
                         [](double ms) { return static_cast<float>(ms); });
  attempt([&] {
    write_call(Call::phase_ms, phase_ms);
    close_calls();
    encoder_.put(elapsed);
    write_with_hash(BlockKind::tick);
  });
}

void Recorder::close_calls() {
  if (!encoder_.bytes().empty()) close_block(BlockKind::calls);
}

void Recorder::close_block(BlockKind kind) {
  tick_bytes_ += encoder_.bytes().size();
  if (physics::Fault fault =
          physics::check_count("bytes in one tick", tick_bytes_, limits::max_file_bytes)) {
    throw Failure(*fault);
  }
  writer_.add(packer_.pack(kind, encoder_.bytes()));
  encoder_.clear();
}

void Recorder::write_with_hash(BlockKind kind) {
  encoder_.put(hash_scene(engine_.scene, &engine_.runner.executor()));
  close_block(kind);
  file_.write(writer_.take());
  tick_bytes_ = 0;
}

void Recorder::write_end() {
  attempt([&] {
    if (engine_.failed) throw std::bad_alloc();
    close_calls();
    write_with_hash(BlockKind::end_of_recording);
    file_.commit();
  });
  running_ = false;
}

Result<> Recorder::finish() {
  write_end();
  return std::move(outcome_);
}

}  // namespace cellstep::detail

void cellstep::record_shape_names(World& world, std::span<const std::string> names) {
  if (world.recording()) detail::Access::engine(world).recorder->name_shapes(names);
}
