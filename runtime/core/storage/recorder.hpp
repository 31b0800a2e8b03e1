#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "cellstep/commands.hpp"
#include "core/state/encoder.hpp"
#include "core/storage/blocks.hpp"

namespace cellstep::detail {

struct Engine;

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

/// Writes down what a host does to a world. Only the constructor throws: a later failure stops the
/// recording, and is kept for `finish` to report.
class Recorder {
 public:
  /// Begins the file with a snapshot. The engine must outlive the recorder.
  Recorder(const Engine& engine, const std::string& path);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() { write_end(); }

  void publish(const physics::BuiltLandblock& built);
  void withdraw_landblock(LandblockId id);
  void withdraw_cell(CellId id);
  void define_shape(const ShapeDef& def);
  void define_motion_table(const MotionTableDef& def);
  void apply(const Command& command);
  void apply_all(std::span<const Command> commands);
  void select_events(EventKinds kinds);
  void name_shapes(std::span<const std::string> names);
  /// Follows a tick, which took the `submitted` commands, and hands all of it to the system.
  void tick(std::optional<double> elapsed, std::span<const Command> submitted);

  [[nodiscard]] bool is_running() const { return running_; }
  Result<> finish();

 private:
  template <class Work>
  void attempt(Work&& work);
  template <class Argument>
  void write_call(Call call, const Argument& argument);
  template <class Argument>
  void add_call(Call call, const Argument& argument);
  void close_calls();
  void close_block(BlockKind kind);
  void write_with_hash(BlockKind kind);
  void write_end();

  const Engine& engine_;
  std::string path_;
  DraftFile file_;
  BlockWriter writer_{FileKind::recording};
  BlockPacker packer_;
  Encoder encoder_;
  std::set<std::uint64_t> shapes_written_;  ///< the hashes of the shared ones
  std::size_t tick_bytes_ = 0;
  bool running_ = true;
  Result<> outcome_;
};

}  // namespace cellstep::detail
