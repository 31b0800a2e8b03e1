#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>

#include "jobs/chunk_router.hpp"
#include "jobs/memory.hpp"

namespace cellstep::jobs {

/// Mail from workers to partitions, delivered in rounds. Nothing is allocated once it is warm.
///
///     executor.run(batches, [&](std::size_t job, unsigned worker) {
///       mail.emplace(worker, 3) = ping;
///     });
///     while (mail.flush() > 0) {
///       executor.run(partitions, [&](std::size_t partition, unsigned worker) {
///         mail.take(partition, [&](std::span<const Message> chunk) { /* may post replies */ });
///       });
///     }
///
/// After a `std::bad_alloc` it may be destroyed, and nothing else.
template <class Message>
class Mailboxes {
  static_assert(std::is_trivially_copyable_v<Message> && alignof(Message) <= cache_line);

 public:
  Mailboxes(unsigned workers, unsigned partitions)
      : router_(workers, partitions, sizeof(Message)) {}

  /// Adds a message to the open round, for the caller to fill in. One thread at a time may do so as
  /// each `worker`.
  [[nodiscard]] Message& emplace(unsigned worker, unsigned partition) {
    ChunkRouter::Cursor& cursor = router_.cursor(worker, partition);
    if (cursor.next == cursor.end) router_.open_chunk(worker, partition);
    auto* const message = new (cursor.next) Message;
    cursor.next += sizeof(Message);
    return *message;
  }

  /// At a join: closes the open round, starts another, and returns how many messages the closed
  /// one holds. What was not taken from the round before is dropped.
  std::size_t flush() { return router_.flush(); }

  /// Hands `each` the partition's mail of the closed round, as `std::span<const Message>` chunks
  /// in no particular order. They stay valid until the next flush. One job takes each partition.
  template <class F>
  void take(unsigned partition, F&& each) {
    std::array<ChunkRouter::Chunk, 32> chunks;
    while (waiting(partition) > 0) {
      for (const ChunkRouter::Chunk& chunk : router_.receive(partition, chunks)) {
        each(std::span(reinterpret_cast<const Message*>(chunk.data), chunk.messages));
      }
    }
  }

  /// How many messages of the closed round the partition has yet to take.
  [[nodiscard]] std::size_t waiting(unsigned partition) const { return router_.waiting(partition); }

  /// At a join: the messages of all closed rounds, and how many of them were taken.
  [[nodiscard]] std::size_t sent() const { return router_.sent(); }
  [[nodiscard]] std::size_t taken() const { return router_.taken(); }

  /// At a join: about how much memory it holds.
  [[nodiscard]] std::size_t bytes() const { return router_.bytes(); }

 private:
  ChunkRouter router_;
};

}  // namespace cellstep::jobs
