#include "core/storage/flight_history.hpp"

#include "core/storage/failure.hpp"

namespace cellstep::detail {
namespace {

/// The shared shapes that later calls use go in the snapshot too, so that no call depends on which
/// checkpoint a file begins with.
void write_recording(const KeptBlocks& blocks, DraftFile& file) {
  SharedShapes shapes;
  for (const auto& block : blocks) shapes.insert(block->shapes.begin(), block->shapes.end());
  BlockWriter writer(FileKind::recording);
  BlockPacker packer;
  Encoder encoder;
  for (const auto& block : blocks) {
    const BlockKind kind = block->packed.kind;
    if (kind != BlockKind::world && kind != BlockKind::shapes) {
      for (const auto& entry : std::exchange(shapes, {})) {
        encoder.clear();
        put_shared_shape(encoder, entry);
        writer.add(packer.pack(BlockKind::shared_shapes, encoder.bytes()));
      }
    }
    writer.add(block->packed);
    if (writer.size() >= 1U << 20U) file.write(writer.take());
  }
  writer.add(packer.pack(BlockKind::end_of_recording, {}));
  file.write(writer.take());
  file.commit();
}

}  // namespace

std::size_t KeptBlock::bytes() const {
  constexpr std::size_t overhead = 64;  // of the allocator, and of the pointers to it
  return sizeof *this + packed.bytes.size() + overhead * (1 + shapes.size());
}

bool FlightHistory::wants_checkpoint() const {
  return segments_.empty() || now_ - segments_.back().time >= def_.seconds / 2 ||
         segments_.back().bytes >= def_.max_bytes / 4;
}

void FlightHistory::begin_segment(std::uint64_t tick, double time) {
  now_ = time;
  const std::lock_guard lock(mutex_);
  segments_.push_back({.first_tick = tick, .time = time});
}

void FlightHistory::complete_segment(Checkpoint checkpoint) {
  const std::lock_guard lock(mutex_);
  if (segments_.empty()) return;
  segments_.back().checkpoint = std::move(checkpoint);
  trim();
}

void FlightHistory::add_block(KeptBlock block) {
  coming_bytes_ += block.bytes();
  coming_.push_back(std::make_shared<KeptBlock>(std::move(block)));
  const std::lock_guard lock(mutex_);
  trim();
}

void FlightHistory::end_tick(double time) {
  now_ = time;
  const std::lock_guard lock(mutex_);
  if (!segments_.empty()) {
    Segment& last = segments_.back();
    last.blocks.insert(last.blocks.end(), coming_.begin(), coming_.end());
    last.bytes += coming_bytes_;
    ++last.ticks;
  }
  coming_.clear();
  coming_bytes_ = 0;
  trim();
}

void FlightHistory::set_names(KeptBlock block) {
  auto names = std::make_shared<const KeptBlock>(std::move(block));
  const std::lock_guard lock(mutex_);
  names_ = std::move(names);
  trim();
}

// Geometry that only a later checkpoint has was published in between, and counts as that call.
std::size_t FlightHistory::held_bytes() const {
  std::size_t bytes = coming_bytes_ + (names_ ? names_->bytes() : 0);
  for (const Segment& segment : segments_) {
    bytes += segment.bytes;
    if (!segment.checkpoint) continue;
    bytes += segment.checkpoint->own_bytes;
    if (&segment == &segments_.front()) bytes += segment.checkpoint->shared_bytes;
  }
  return bytes;
}

void FlightHistory::trim() {
  const auto second_is_enough = [&] {
    return segments_.size() > 1 && segments_[1].checkpoint &&
           now_ - segments_[1].time >= def_.seconds;
  };
  while (!segments_.empty() && (second_is_enough() || held_bytes() > def_.max_bytes)) {
    segments_.pop_front();
  }
  if (!segments_.empty()) return;
  coming_.clear();  // with nothing before them, they are of no use
  coming_bytes_ = 0;
}

bool FlightHistory::is_writable() const {
  return !segments_.empty() && segments_.front().checkpoint;
}

void FlightHistory::write(const std::string& path) const {
  KeptBlocks blocks;
  {
    const std::lock_guard lock(mutex_);
    if (!is_writable()) {
      throw Failure(ErrorCode::over_limit,
                    "the flight recorder holds no tick, because max_bytes is too small");
    }
    blocks = segments_.front().checkpoint.value().blocks;
    if (names_) blocks.push_back(names_);
    for (const Segment& segment : segments_) {
      blocks.insert(blocks.end(), segment.blocks.begin(), segment.blocks.end());
    }
  }
  DraftFile file(path);
  write_recording(blocks, file);
}

FlightRecorderInfo FlightHistory::info() const {
  FlightRecorderInfo info{.bytes = held_bytes()};
  if (!is_writable()) return info;
  info.first_tick = segments_.front().first_tick;
  for (const Segment& segment : segments_) info.ticks += segment.ticks;
  return info;
}

}  // namespace cellstep::detail
