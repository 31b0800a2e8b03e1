#include "jobs/chunk_router.hpp"

#include <concurrentqueue.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

namespace cellstep::jobs {
namespace {

struct QueueTraits : moodycamel::ConcurrentQueueDefaultTraits {
  static constexpr std::size_t BLOCK_SIZE = 8;
  static constexpr std::size_t EXPLICIT_INITIAL_INDEX_SIZE = 4;
  static constexpr std::size_t INITIAL_IMPLICIT_PRODUCER_HASH_SIZE = 0;  // tokens only

  static void* malloc(std::size_t size) { return try_allocate(size, cache_line); }
  static void free(void* block) { release(block); }
};

}  // namespace

/// One partition's chunks of one round. It is filled in one phase and emptied in the next.
class ChunkRouter::Queue {
 public:
  explicit Queue(unsigned workers) {
    tokens_.reserve(workers);
    for (unsigned worker = 0; worker < workers; ++worker) {
      if (!tokens_.emplace_back(chunks_).valid()) throw std::bad_alloc();
    }
    reserve(1);
  }

  void push(unsigned worker, Chunk chunk) {
    if (!chunks_.enqueue(tokens_[worker], chunk)) throw std::bad_alloc();
  }

  std::span<const Chunk> pop(std::span<Chunk> into) {
    return into.first(chunks_.try_dequeue_bulk(into.data(), into.size()));
  }

  void clear() {
    std::array<Chunk, 32> dropped;
    while (!pop(dropped).empty()) continue;
  }

  /// Lets any one worker push `chunks` without allocating. A producer keeps the blocks that it
  /// has once filled, and may start a round in the middle of one. The queue must be empty.
  void reserve(std::size_t chunks) {
    if (chunks <= reserved_) return;
    reserved_ = std::max(2 * chunks, QueueTraits::BLOCK_SIZE);
    for (unsigned worker = 0; worker < tokens_.size(); ++worker) {
      for (std::size_t i = 0; i < reserved_ + QueueTraits::BLOCK_SIZE; ++i) push(worker, {});
    }
    clear();
  }

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t per_producer = 512;  // the producer, its index and its spare block
    return tokens_.size() * (per_producer + 2 * reserved_ * sizeof(Chunk));
  }

 private:
  moodycamel::ConcurrentQueue<Chunk, QueueTraits> chunks_{0};
  Vector<moodycamel::ProducerToken> tokens_;
  std::size_t reserved_ = 0;
};

struct alignas(cache_line) ChunkRouter::Partition {
  explicit Partition(unsigned workers) : queues{Queue(workers), Queue(workers)} {}

  std::size_t waiting = 0;
  std::size_t taken = 0;
  std::size_t peak = 0;  ///< the most messages that it got in one round
  std::array<Queue, 2> queues;
};

/// What one worker has posted in the open round.
struct alignas(cache_line) ChunkRouter::Sender {
  Vector<unsigned> receivers;    ///< the partitions for which it has an open chunk
  Vector<std::size_t> messages;  ///< by partition, in chunks that were sent
};

ChunkRouter::ChunkRouter(unsigned workers, unsigned partitions, std::size_t message_bytes)
    : message_bytes_(message_bytes),
      overlaps_(partitions + cache_line / sizeof(Cursor)),
      cursors_(workers * overlaps_),
      senders_(workers),
      pool_(workers, messages_per_chunk * message_bytes) {
  for (Sender& sender : senders_) {
    sender.receivers.reserve(partitions);
    sender.messages.resize(partitions);
  }
  partitions_.resize(partitions);
  for (auto& partition : partitions_) partition = std::make_unique<Partition>(workers);
}

ChunkRouter::~ChunkRouter() = default;

void ChunkRouter::send(unsigned worker, unsigned partition) {
  Cursor& open = cursor(worker, partition);
  const std::byte* const data = open.end - messages_per_chunk * message_bytes_;
  const std::size_t messages = static_cast<std::size_t>(open.next - data) / message_bytes_;
  partitions_[partition]->queues[open_].push(worker, {data, messages});
  senders_[worker].messages[partition] += messages;
  open = {};
}

void ChunkRouter::open_chunk(unsigned worker, unsigned partition) {
  std::byte* const data = pool_.borrow(worker);
  Cursor& open = cursor(worker, partition);
  if (open.end == nullptr) {
    senders_[worker].receivers.push_back(partition);
  } else {
    send(worker, partition);
  }
  open = {data, data + messages_per_chunk * message_bytes_};
}

std::size_t ChunkRouter::flush() {
  for (const auto& partition : partitions_) {
    Queue& reopened = partition->queues[1 - open_];
    if (std::exchange(partition->waiting, 0) > 0) reopened.clear();
    reopened.reserve(partition->peak / messages_per_chunk + 1);
  }

  std::size_t total = 0;
  for (unsigned worker = 0; worker < senders_.size(); ++worker) {
    Sender& sender = senders_[worker];
    for (const unsigned receiver : sender.receivers) {
      send(worker, receiver);
      const std::size_t messages = std::exchange(sender.messages[receiver], 0);
      Partition& partition = *partitions_[receiver];
      partition.waiting += messages;
      partition.peak = std::max(partition.peak, partition.waiting);
      total += messages;
    }
    sender.receivers.clear();
  }

  // At worst every worker leaves a part-filled chunk for every partition.
  if (total > expected_) expected_ = total + total / 2 + messages_per_chunk;
  const std::size_t part_filled = std::min(expected_, senders_.size() * partitions_.size());
  pool_.next_round(expected_ / messages_per_chunk + part_filled);
  open_ = 1 - open_;
  sent_ += total;
  return total;
}

std::span<const ChunkRouter::Chunk> ChunkRouter::receive(unsigned partition,
                                                         std::span<Chunk> chunks) {
  Partition& receiver = *partitions_[partition];
  const std::span<const Chunk> received = receiver.queues[1 - open_].pop(chunks);
  for (const Chunk& chunk : received) {
    receiver.waiting -= chunk.messages;
    receiver.taken += chunk.messages;
  }
  return received;
}

std::size_t ChunkRouter::waiting(unsigned partition) const {
  return partitions_[partition]->waiting;
}

std::size_t ChunkRouter::taken() const {
  std::size_t total = 0;
  for (const auto& partition : partitions_) total += partition->taken;
  return total;
}

std::size_t ChunkRouter::bytes() const {
  std::size_t total = pool_.bytes() + cursors_.size() * (sizeof(Cursor) + 2 * sizeof(std::size_t));
  for (const auto& partition : partitions_) {
    total += sizeof(Partition) + partition->queues[0].bytes() + partition->queues[1].bytes();
  }
  return total;
}

}  // namespace cellstep::jobs
