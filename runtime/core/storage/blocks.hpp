// What snapshots and recordings share: a header, and then compressed blocks whose checksums form a
// chain. docs/snapshots.md has the layout. Every function throws `Failure`.
#pragma once

#include <zstd.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/state/versioning.hpp"
#include "core/storage/files.hpp"

namespace cellstep::detail {

enum class FileKind : std::uint8_t { snapshot, recording };

/// The numbers are stored, so they never change.
enum class BlockKind : std::uint32_t {
  world = 1,
  shapes = 2,
  landblocks = 3,
  ids = 4,
  objects = 5,
  events = 6,
  end_of_snapshot = 7,
  calls = 8,
  tick = 9,
  end_of_recording = 10,
  shared_shapes = 11,  ///< since version 2, between `shapes` and `landblocks`
  motion_tables = 12,  ///< since version 2, after `shared_shapes`
  origin = 13,         ///< since version 2, first in every file; only these classes see it
  sampled_tick = 14,   ///< since version 2, in place of `tick`
};

struct PackedBlock {
  BlockKind kind{};
  std::uint32_t size = 0;  ///< before compression
  Bytes bytes;
};

/// One thread's compressor.
class BlockPacker {
 public:
  [[nodiscard]] PackedBlock pack(BlockKind kind, ByteSpan content);

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{nullptr, ZSTD_freeCCtx};
  Bytes scratch_;
};

class BlockWriter {
 public:
  /// Begins a file that names this release. The label is the host's.
  explicit BlockWriter(FileKind kind, std::uint32_t version = storage_version,
                       std::string_view label = {});

  void add(const PackedBlock& block);
  void add(std::span<const PackedBlock> blocks);
  /// The bytes of the file that have not been taken yet.
  [[nodiscard]] Bytes take();
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

 private:
  Bytes bytes_;
  std::uint64_t chain_ = 0;
};

struct Block {
  BlockKind kind{};
  std::size_t size = 0;
  std::unique_ptr<std::uint8_t[]> bytes;

  [[nodiscard]] ByteSpan content() const { return {bytes.get(), size}; }
};

class BlockReader {
 public:
  /// Refuses a file of another kind, or of a later version.
  BlockReader(ByteSource source, FileKind kind);

  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const std::string& release() const { return release_; }
  [[nodiscard]] const std::string& label() const { return label_; }
  /// The next block, or none if the file stops before that is whole. Damage is refused.
  [[nodiscard]] std::optional<Block> next();
  /// Refuses a file that goes on.
  void expect_end();
  /// The limit on bytes holds for a snapshot, and then for each tick of a recording.
  void renew_limit() { unpacked_ = 0; }

 private:
  void read_origin();

  ByteSource source_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  std::uint32_t version_ = 0;
  std::string release_ = "0.1.0";  ///< the only one whose files do not name it
  std::string label_;
  std::uint64_t chain_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t unpacked_ = 0;
};

/// Refuses a block that has no business where it is.
[[noreturn]] void refuse_misplaced(const Block& block);

}  // namespace cellstep::detail
