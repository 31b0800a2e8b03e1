#pragma once

#include "core/storage/checkpointer.hpp"
#include "core/storage/flight_history.hpp"
#include "core/storage/recorder.hpp"

namespace cellstep::detail {

/// Keeps the last ticks in memory. It hashes only a sample of the objects in each, and spreads the
/// work of a checkpoint over many. It has no thread of its own.
class FlightRecorder final : public Recorder {
 public:
  /// Makes the first checkpoint. The engine must outlive every call but those on `history`.
  FlightRecorder(const Engine& engine, const FlightRecorderDef& def);

  void name_shapes(std::span<const std::string> names) override;

  [[nodiscard]] const FlightHistory& history() const { return history_; }
  [[nodiscard]] FlightRecorderInfo info() const;

 private:
  void use_shapes(const SharedShapes& shapes) override;
  void will_change(LandblockId id) override { checkpointer_.will_change(id); }
  void keep(PackedBlock block) override;
  void end_tick(std::optional<double> elapsed) override;
  void end() override { stop(); }

  void choose_sample();
  void begin_checkpoint();
  void continue_checkpoint();

  FlightHistory history_;
  Checkpointer checkpointer_;
  SharedShapes used_shapes_;  ///< by the calls of the block that is being filled
  std::vector<ObjectId> sample_;
  Slot next_to_sample_ = 0;
};

}  // namespace cellstep::detail
