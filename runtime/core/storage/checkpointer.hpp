#pragma once

#include <map>
#include <optional>

#include "core/storage/flight_history.hpp"
#include "core/storage/object_capture.hpp"

namespace cellstep::detail {

/// Makes a flight recorder's checkpoints, one after another. What seldom changes is packed when it
/// changes, and is shared between them: the geometry, the shapes and the motion tables.
class Checkpointer {
 public:
  /// Packs all of that. The scene must outlive the checkpointer.
  explicit Checkpointer(const Scene& scene);

  /// Call it before each change to a landblock.
  void will_change(LandblockId id);
  /// Packs what has changed or been defined. Call it after each tick.
  void catch_up();

  /// See `ObjectCapture`, for these three.
  [[nodiscard]] bool prepare_some() { return objects_.prepare_some(scene_); }
  void capture(jobs::Executor& executor);
  /// Answers the checkpoint once it is whole.
  [[nodiscard]] std::optional<Checkpoint> pack_some();
  /// Whether a capture has yet to become a checkpoint.
  [[nodiscard]] bool is_packing() const { return is_packing_; }

  [[nodiscard]] std::size_t working_bytes() const { return objects_.bytes() + next_.own_bytes; }

 private:
  using Block = KeptBlocks::value_type;

  /// Makes a block of what the encoder holds, and clears it.
  [[nodiscard]] Block pack(BlockKind kind, SharedShapes shapes = {});
  void pack_landblock(LandblockId id);
  void add(const Block& block, std::size_t& bytes);

  const Scene& scene_;
  Encoder encoder_;
  BlockPacker packer_;
  KeptBlocks shapes_;
  std::map<std::uint32_t, Block> tables_;
  std::map<LandblockId, Block> landblocks_;
  std::optional<LandblockId> changed_;
  ObjectCapture objects_;
  Checkpoint next_;
  Block events_;  ///< those that waited at the capture
  bool is_packing_ = false;
};

}  // namespace cellstep::detail
