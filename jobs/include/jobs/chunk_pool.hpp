#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// Equal blocks of memory that workers borrow during one round and that stay valid through the
/// next. All workers draw on one list, so it does not matter which of them needs the blocks.
class ChunkPool {
 public:
  ChunkPool(unsigned workers, std::size_t chunk_bytes);

  /// A chunk on a cache-line boundary. Allocates only when the list has run out.
  [[nodiscard]] std::byte* borrow(unsigned worker);

  /// At a join: takes back the chunks of the round before the one that ends here, and stocks
  /// enough for rounds that borrow `per_round` chunks each.
  void next_round(std::size_t per_round);

  [[nodiscard]] std::size_t bytes() const;

 private:
  using Block = std::unique_ptr<std::byte, Release>;

  [[nodiscard]] Block make_block(std::size_t chunks) const;
  void stock(std::size_t chunks);

  std::size_t chunk_bytes_;
  std::size_t chunk_count_ = 0;
  Vector<Block> blocks_;
  Vector<Vector<Block>> extras_;  ///< by worker: what it allocated in this round
  Vector<std::byte*> free_;       ///< lent from the back, where the warm ones are
  Vector<std::byte*> held_;       ///< borrowed in the last round, and being read in this one
  std::atomic<std::size_t> borrowed_{0};
};

}  // namespace cellstep::jobs
