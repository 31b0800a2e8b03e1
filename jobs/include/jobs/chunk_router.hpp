#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "jobs/chunk_pool.hpp"
#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// The part of `Mailboxes` that does not depend on the type of message: it carries chunks of
/// bytes from workers to partitions, a round at a time.
class ChunkRouter {
 public:
  static constexpr std::size_t messages_per_chunk = 64;

  /// The room that is left in one worker's open chunk for one partition.
  struct Cursor {
    std::byte* next = nullptr;
    std::byte* end = nullptr;
  };

  struct Chunk {
    const std::byte* data;
    std::size_t messages;
  };

  ChunkRouter(unsigned workers, unsigned partitions, std::size_t message_bytes);
  ~ChunkRouter();

  [[nodiscard]] Cursor& cursor(unsigned worker, unsigned partition) {
    return cursors_[worker * overlaps_ + partition];
  }

  /// Sends that cursor's chunk, if it has one, and points it at an empty one.
  void open_chunk(unsigned worker, unsigned partition);

  /// Fills `chunks` from the closed round, as far as it can, and returns the filled part.
  [[nodiscard]] std::span<const Chunk> receive(unsigned partition, std::span<Chunk> chunks);

  std::size_t flush();
  [[nodiscard]] std::size_t waiting(unsigned partition) const;
  [[nodiscard]] std::size_t sent() const { return sent_; }
  [[nodiscard]] std::size_t taken() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  class Queue;
  struct Partition;
  struct Sender;

  void send(unsigned worker, unsigned partition);

  std::size_t message_bytes_;
  std::size_t overlaps_;  ///< cursors from one worker's to the next's
  Vector<Cursor> cursors_;
  Vector<Sender> senders_;
  Vector<std::unique_ptr<Partition>> partitions_;
  ChunkPool pool_;
  unsigned open_ = 0;         ///< which of a partition's two queues is being filled
  std::size_t expected_ = 0;  ///< the most messages in a round that the pool is stocked for
  std::size_t sent_ = 0;
};

}  // namespace cellstep::jobs
