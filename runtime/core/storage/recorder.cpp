#include "core/storage/recorder.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "core/storage/message_fields.hpp"

namespace cellstep::detail {

template <class Argument>
void Recorder::write_call(Call call, const Argument& argument) {
  constexpr std::size_t full_block = 1U << 20U;  // bytes
  encoder_.put(call);
  encoder_.put(argument);
  if (encoder_.bytes().size() >= full_block) keep(pack(BlockKind::calls));
}

template <class Argument>
void Recorder::add_call(Call call, const Argument& argument) {
  attempt([&] { write_call(call, argument); });
}

void Recorder::publish(const physics::BuiltLandblock& built) {
  attempt([&] {
    will_change(built.def.id);
    SharedShapes used;
    collect_shapes(built, used);
    use_shapes(used);
    write_call(Call::publish, built.definition());
  });
}

void Recorder::withdraw_landblock(LandblockId id) {
  attempt([&] { will_change(id); });
  add_call(Call::withdraw_landblock, id);
}

void Recorder::withdraw_cell(CellId id) {
  attempt([&] { will_change(physics::landblock_of(id)); });
  add_call(Call::withdraw_cell, id);
}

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
    if (!encoder_.bytes().empty()) keep(pack(BlockKind::calls));
    end_tick(elapsed);
    tick_bytes_ = 0;
  });
}

PackedBlock Recorder::pack(BlockKind kind) {
  tick_bytes_ += encoder_.bytes().size();
  if (physics::Fault fault =
          physics::check_count("bytes in one tick", tick_bytes_, limits::max_file_bytes)) {
    throw Failure(*fault);
  }
  PackedBlock block = packer_.pack(kind, encoder_.bytes());
  encoder_.clear();
  return block;
}

Result<> Recorder::finish() {
  end();
  return std::move(outcome_);
}

}  // namespace cellstep::detail
