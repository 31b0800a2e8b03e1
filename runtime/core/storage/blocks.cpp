#include "core/storage/blocks.hpp"

#include <xxhash.h>

#include <algorithm>
#include <new>
#include <string_view>

#include "cellstep/limits.hpp"
#include "core/storage/failure.hpp"

namespace cellstep::detail {
namespace {

constexpr std::size_t magic_size = 8;
constexpr std::size_t file_header_size = magic_size + 4;
constexpr std::size_t block_header_size = 12;
constexpr std::size_t checksum_size = 8;
constexpr int compression_level = -10;  // most of a state is zeros, which any level removes

std::string_view magic_of(FileKind kind) {
  return kind == FileKind::snapshot ? "CELLSNAP" : "CELLRECD";
}
std::string noun_of(FileKind kind) { return kind == FileKind::snapshot ? "snapshot" : "recording"; }

bool begins_as(FileKind kind, ByteSpan bytes) {
  const ByteSpan start = bytes.first(std::min(bytes.size(), magic_size));
  return std::equal(start.begin(), start.end(), magic_of(kind).begin());
}

void append_number(Bytes& bytes, std::uint64_t value, std::size_t size) {
  for (; size > 0; --size, value >>= 8U) bytes.push_back(static_cast<std::uint8_t>(value));
}

std::uint64_t number_in(ByteSpan bytes) {
  std::uint64_t value = 0;
  for (std::size_t at = bytes.size(); at-- > 0;) value = value << 8U | bytes[at];
  return value;
}

std::uint64_t chained(std::uint64_t chain, ByteSpan bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), chain);
}

}  // namespace

PackedBlock BlockPacker::pack(BlockKind kind, ByteSpan content) {
  if (physics::Fault fault =
          physics::check_count("bytes in one block", content.size(), limits::max_block_bytes)) {
    throw Failure(*fault);
  }
  if (!context_) context_.reset(ZSTD_createCCtx());
  if (!context_) throw std::bad_alloc();
  scratch_.resize(std::max(scratch_.size(), ZSTD_compressBound(content.size())));
  const std::size_t size = ZSTD_compressCCtx(context_.get(), scratch_.data(), scratch_.size(),
                                             content.data(), content.size(), compression_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // nothing else can go wrong
  return {kind, static_cast<std::uint32_t>(content.size()),
          Bytes(scratch_.data(), scratch_.data() + size)};
}

BlockWriter::BlockWriter(FileKind kind, std::uint32_t version, std::string_view label)
    : bytes_(magic_of(kind).begin(), magic_of(kind).end()) {
  append_number(bytes_, version, 4);
  chain_ = chained(0, bytes_);
  if (version < 2) return;
  const std::string origin = CELLSTEP_VERSION "\n" + std::string(label);
  add(BlockPacker().pack(BlockKind::origin, Bytes(origin.begin(), origin.end())));
}

void BlockWriter::add(const PackedBlock& block) {
  const auto seal = [&](std::size_t size) {
    chain_ = chained(chain_, ByteSpan(bytes_).last(size));
    append_number(bytes_, chain_, checksum_size);
  };
  append_number(bytes_, static_cast<std::uint32_t>(block.kind), 4);
  append_number(bytes_, block.size, 4);
  append_number(bytes_, block.bytes.size(), 4);
  seal(block_header_size);
  bytes_.insert(bytes_.end(), block.bytes.begin(), block.bytes.end());
  seal(block.bytes.size());
}

void BlockWriter::add(std::span<const PackedBlock> blocks) {
  std::size_t size = bytes_.size();
  for (const PackedBlock& block : blocks)
    size += block_header_size + block.bytes.size() + 2 * checksum_size;
  bytes_.reserve(size);
  for (const PackedBlock& block : blocks) add(block);
}

Bytes BlockWriter::take() { return std::exchange(bytes_, {}); }

BlockReader::BlockReader(ByteSource source, FileKind kind) : source_(std::move(source)) {
  if (!context_) throw std::bad_alloc();
  const ByteSpan header = source_.take(file_header_size);
  if (header.empty()) refuse("it is empty");
  if (!begins_as(kind, header)) {
    const FileKind other = kind == FileKind::snapshot ? FileKind::recording : FileKind::snapshot;
    refuse(begins_as(other, header) ? "it is a " + noun_of(other) + ", not a " + noun_of(kind)
                                    : "it is not a cellstep " + noun_of(kind));
  }
  if (header.size() < file_header_size) refuse("it is cut short");
  version_ = static_cast<std::uint32_t>(number_in(header.subspan(magic_size)));
  if (version_ == 0) refuse("it is damaged: there is no version 0");
  chain_ = chained(0, header);
  offset_ = file_header_size;
  if (version_ > storage_version) {
    const std::string named = caught([&] { read_origin(); }) ? ", " + release_ : "";
    refuse("it is of version " + std::to_string(version_) + ", from a later release" + named +
           "; this one reads up to version " + std::to_string(storage_version));
  }
  if (version_ >= 2) read_origin();
}

void BlockReader::read_origin() {
  const std::optional<Block> block = next();
  if (!block) refuse("it is cut short");
  if (block->kind != BlockKind::origin) refuse_misplaced(*block);
  // Messages quote the release, so it may hold nothing that a terminal would act on.
  constexpr std::ptrdiff_t longest_release = 32;
  const ByteSpan text = block->content();
  const auto end = std::ranges::find_if(text, [](std::uint8_t c) { return c <= ' ' || c > '~'; });
  if (end == text.begin() || end == text.end() || *end != '\n' ||
      end - text.begin() > longest_release) {
    refuse("it does not name the release that wrote it");
  }
  release_.assign(text.begin(), end);
  label_.assign(end + 1, text.end());
}

std::optional<Block> BlockReader::next() {
  const std::uint64_t start = offset_;
  const auto damaged = [&](const char* cause) {
    refuse("it is damaged: the block at byte " + std::to_string(start) + " " + cause);
  };
  const auto take_sealed = [&](std::size_t size) -> std::optional<ByteSpan> {
    const ByteSpan bytes = source_.take(size + checksum_size);
    if (bytes.size() < size + checksum_size) return std::nullopt;
    offset_ += bytes.size();
    chain_ = chained(chain_, bytes.first(size));
    if (chain_ != number_in(bytes.subspan(size))) damaged("fails its checksum");
    return bytes.first(size);
  };
  // The sizes have a checksum of their own, so a damaged one never passes for a file cut short.
  const std::optional<ByteSpan> header = take_sealed(block_header_size);
  if (!header) return std::nullopt;
  Block block{static_cast<BlockKind>(number_in(header->first(4))),
              number_in(header->subspan(4, 4))};
  const std::size_t packed_size = number_in(header->subspan(8));
  refuse_if(physics::check_count("bytes in one block", block.size, limits::max_block_bytes));
  unpacked_ += block.size;
  refuse_if(physics::check_count("bytes", unpacked_, limits::max_file_bytes));
  if (packed_size > ZSTD_compressBound(block.size)) damaged("is longer than its content");

  const std::optional<ByteSpan> packed = take_sealed(packed_size);
  if (!packed) return std::nullopt;
  block.bytes = std::make_unique_for_overwrite<std::uint8_t[]>(block.size);
  if (ZSTD_decompressDCtx(context_.get(), block.bytes.get(), block.size, packed->data(),
                          packed->size()) != block.size) {
    damaged("cannot be decompressed");
  }
  return block;
}

void BlockReader::expect_end() {
  if (source_.take(1).empty()) return;
  refuse("it goes on past its end, at byte " + std::to_string(offset_));
}

void refuse_misplaced(const Block& block) {
  refuse("a block of kind " + std::to_string(static_cast<std::uint32_t>(block.kind)) +
         " is out of place");
}

}  // namespace cellstep::detail
