#pragma once

#include <optional>
#include <span>
#include <string>

#include "cellstep/commands.hpp"
#include "core/state/encoder.hpp"
#include "core/storage/blocks.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/shared_shapes.hpp"

namespace cellstep::detail {

/// The calls that a recording holds. The numbers are stored, so they never change.
enum class Call : std::uint8_t {
  publish = 1,
  withdraw_landblock = 2,
  withdraw_cell = 3,
  define_shape = 4,
  apply = 5,
  apply_all = 6,
  select_events = 7,
  share_shape = 8,  ///< since version 2; no call of the host's, but part of the next `publish`
  define_motion_table = 9,  ///< since version 2
  name_shapes = 10,         ///< since version 2
  phase_ms = 11,  ///< since version 2; no call of the host's, but the times of the next tick
};

/// Turns what a host does to a world into blocks, which a subclass keeps. Only a constructor
/// throws: a later failure stops the recorder, and is kept for `finish` to report.
class Recorder {
 public:
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  virtual ~Recorder() = default;

  // Each of these comes before the world carries out the call.
  void publish(const physics::BuiltLandblock& built);
  void withdraw_landblock(LandblockId id);
  void withdraw_cell(CellId id);
  void define_shape(const ShapeDef& def);
  void define_motion_table(const MotionTableDef& def);
  void apply(const Command& command);
  void apply_all(std::span<const Command> commands);
  void select_events(EventKinds kinds);
  virtual void name_shapes(std::span<const std::string> names);
  /// Follows a tick, which took the `submitted` commands.
  void tick(std::optional<double> elapsed, std::span<const Command> submitted);

  [[nodiscard]] bool is_running() const { return running_; }
  Result<> finish();

 protected:
  /// Errors begin with `place`.
  Recorder(const Engine& engine, std::string place) : engine_(engine), place_(std::move(place)) {}

  /// Runs `work`, unless the recorder has stopped. A failure stops it.
  template <class Work>
  void attempt(Work&& work) {
    if (!running_) return;
    outcome_ = guarded_at(place_, [&] {
      work();
      return Result<>();
    });
    running_ = static_cast<bool>(outcome_);
  }
  void stop() { running_ = false; }

  [[nodiscard]] const Engine& engine() const { return engine_; }
  /// The content of the block that is being filled.
  [[nodiscard]] Encoder& encoder() { return encoder_; }
  /// Makes a block of that content, and begins the next.
  [[nodiscard]] PackedBlock pack(BlockKind kind);

 private:
  /// The call that follows refers to these shared shapes.
  virtual void use_shapes(const SharedShapes& shapes) = 0;
  /// The call that follows may change this landblock.
  virtual void will_change(LandblockId /*id*/) {}
  /// Takes a block of calls.
  virtual void keep(PackedBlock block) = 0;
  /// Adds the block that ends a tick. All its calls have gone to `keep`.
  virtual void end_tick(std::optional<double> elapsed) = 0;
  virtual void end() = 0;

  template <class Argument>
  void write_call(Call call, const Argument& argument);
  template <class Argument>
  void add_call(Call call, const Argument& argument);

  const Engine& engine_;
  std::string place_;
  BlockPacker packer_;
  Encoder encoder_;
  std::size_t tick_bytes_ = 0;
  bool running_ = true;
  Result<> outcome_;
};

/// Calls `tell(Recorder&)` for each recorder of a world.
template <class Tell>
void tell_recorders(Engine& engine, const Tell& tell) {
  if (engine.recorder) tell(*engine.recorder);
  if (engine.flight_recorder) tell(*engine.flight_recorder);
}

}  // namespace cellstep::detail
