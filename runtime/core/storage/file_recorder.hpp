#pragma once

#include <set>
#include <string>

#include "core/storage/recorder.hpp"

namespace cellstep::detail {

/// Writes each tick to a file as it ends, with the hash of the whole world.
class FileRecorder final : public Recorder {
 public:
  /// Begins the file with a snapshot. The engine must outlive the recorder.
  FileRecorder(const Engine& engine, const std::string& path);
  ~FileRecorder() override { write_end(); }

 private:
  void use_shapes(const SharedShapes& shapes) override;
  void keep(PackedBlock block) override { writer_.add(block); }
  void end_tick(std::optional<double> elapsed) override;
  void end() override { write_end(); }

  void write_with_hash(BlockKind kind);
  void write_end();

  DraftFile file_;
  BlockWriter writer_{FileKind::recording};
  std::set<std::uint64_t> shapes_written_;  ///< the hashes of the shared ones
};

}  // namespace cellstep::detail
