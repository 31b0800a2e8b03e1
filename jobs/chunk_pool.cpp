#include "jobs/chunk_pool.hpp"

#include <algorithm>
#include <utility>

namespace cellstep::jobs {

ChunkPool::ChunkPool(unsigned workers, std::size_t chunk_bytes)
    : chunk_bytes_((chunk_bytes + cache_line - 1) / cache_line * cache_line), extras_(workers) {}

std::byte* ChunkPool::borrow(unsigned worker) {
  const std::size_t index = borrowed_.fetch_add(1, std::memory_order_relaxed);
  if (index < free_.size()) return free_[free_.size() - 1 - index];
  return extras_[worker].emplace_back(make_block(1)).get();
}

void ChunkPool::next_round(std::size_t per_round) {
  const std::size_t borrowed = borrowed_.exchange(0, std::memory_order_relaxed);
  const auto listed = static_cast<std::ptrdiff_t>(std::min(borrowed, free_.size()));

  // The borrowed end of the free list changes places with the held chunks.
  const auto returned = static_cast<std::ptrdiff_t>(held_.size());
  held_.insert(held_.end(), free_.end() - listed, free_.end());
  free_.erase(free_.end() - listed, free_.end());
  free_.insert(free_.end(), held_.begin(), held_.begin() + returned);
  held_.erase(held_.begin(), held_.begin() + returned);

  for (Vector<Block>& extras : extras_) {
    for (Block& block : extras) held_.push_back(blocks_.emplace_back(std::move(block)).get());
    chunk_count_ += extras.size();
    extras.clear();
  }
  // One round's chunks are read while the next one's are written.
  if (chunk_count_ < 2 * per_round) stock(2 * per_round - chunk_count_);
  free_.reserve(chunk_count_);
  held_.reserve(chunk_count_);
}

std::size_t ChunkPool::bytes() const {
  return chunk_count_ * chunk_bytes_ +
         (blocks_.capacity() + free_.capacity() + held_.capacity()) * sizeof(void*);
}

ChunkPool::Block ChunkPool::make_block(std::size_t chunks) const {
  return Block(static_cast<std::byte*>(allocate(chunks * chunk_bytes_, cache_line)));
}

// New chunks go to the far end of the list, so headroom that is never needed is never touched.
void ChunkPool::stock(std::size_t chunks) {
  std::byte* const block = blocks_.emplace_back(make_block(chunks)).get();
  free_.insert(free_.begin(), chunks, nullptr);
  for (std::size_t i = 0; i < chunks; ++i) free_[chunks - 1 - i] = block + i * chunk_bytes_;
  chunk_count_ += chunks;
}

}  // namespace cellstep::jobs
