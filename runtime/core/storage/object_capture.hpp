#pragma once

#include <optional>

#include "core/state/scene.hpp"
#include "core/storage/blocks.hpp"
#include "jobs/executor.hpp"

namespace cellstep::detail {

/// Makes a snapshot's blocks of ids and objects, while holding up the world for as short a time as
/// it can. Only `capture` needs the world as a whole: it encodes the objects in the order of
/// memory, into buffers that are already resident. Looking up what they refer to, sorting and
/// compressing come afterwards, a little at a time, while the world goes on.
class ObjectCapture {
 public:
  /// Sizes one buffer for what the scene now holds. Answers true once all of them are ready.
  [[nodiscard]] bool prepare_some(const Scene& scene);
  /// It works without that preparation too, but then waits for new pages.
  void capture(const Scene& scene, jobs::Executor& executor);
  /// Does a small part of the remaining work, which may give the next block.
  [[nodiscard]] std::optional<PackedBlock> pack_some(BlockPacker& packer);
  /// Whether all blocks of the last capture have been given.
  [[nodiscard]] bool is_done() const { return stage_ == Stage::done; }

  [[nodiscard]] std::size_t bytes() const;

 private:
  class RunEncoder;
  enum class Stage : std::uint8_t { sort, references, ids, objects, done };

  /// A handle, and where the byte is that says whether its object exists.
  struct Reference {
    physics::Handle handle;
    std::size_t offset;
  };
  /// What one job writes, for a run of slots.
  struct alignas(jobs::cache_line) Run {
    jobs::Vector<std::uint8_t> bytes;
    jobs::Vector<Reference> references;
    std::vector<physics::Voyeur> voyeurs;
  };
  /// Where an object's bytes are. A free slot's has id 0.
  struct Record {
    ObjectId id = 0;
    std::uint32_t generation = 0;
    std::uint32_t run = 0;
    std::uint32_t size = 0;
    std::size_t offset = 0;
  };

  void fit_to(const Scene& scene);
  /// Answers how many bytes it wrote.
  std::size_t encode_run(const Scene& scene, std::size_t number);
  void resolve_some();
  [[nodiscard]] PackedBlock pack_ids(BlockPacker& packer);
  [[nodiscard]] PackedBlock pack_objects(BlockPacker& packer);
  void begin(Stage stage, std::size_t next);

  jobs::Vector<Run> runs_;
  jobs::Vector<Record> records_;  ///< by slot, and then by id
  jobs::Vector<Record> spare_records_;
  Bytes block_;
  std::size_t prepared_ = 0;    ///< runs
  std::size_t free_slots_ = 0;  ///< their records sort first
  Stage stage_ = Stage::done;
  std::size_t next_ = 0;  ///< the run or record at which the stage goes on
};

}  // namespace cellstep::detail
