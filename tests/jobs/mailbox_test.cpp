#include "jobs/mailbox.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <span>
#include <vector>

#include "allocation_watch.hpp"
#include "jobs/executor.hpp"
#include "meeting.hpp"

namespace cellstep::jobs {
namespace {

struct Envelope {
  unsigned id;
  unsigned to;
  unsigned hops_left;
};

using Post = Mailboxes<Envelope>;

void post_letters(Post& mail, unsigned worker, unsigned partition, unsigned count) {
  for (unsigned id = 0; id < count; ++id) mail.emplace(worker, partition) = {id, partition, 0};
}

std::vector<unsigned> take_ids(Post& mail, unsigned partition) {
  std::vector<unsigned> ids;
  mail.take(partition, [&](std::span<const Envelope> chunk) {
    for (const Envelope& envelope : chunk) ids.push_back(envelope.id);
  });
  return ids;
}

TEST(Mailboxes, DeliverEveryCountAroundAChunksSize) {
  Post mail(1, 3);
  for (const unsigned count : {0, 1, 63, 64, 65, 128, 5000, 0, 2}) {
    post_letters(mail, 0, 1, count);
    EXPECT_EQ(mail.waiting(1), 0U);
    ASSERT_EQ(mail.flush(), count);
    EXPECT_EQ(mail.waiting(0), 0U);
    EXPECT_EQ(mail.waiting(1), count);
    const std::vector<unsigned> ids = take_ids(mail, 1);
    EXPECT_EQ(ids.size(), count);
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), count);
    EXPECT_THAT(take_ids(mail, 1), testing::IsEmpty());
    EXPECT_EQ(mail.sent(), mail.taken());
  }
}

TEST(Mailboxes, ChunksOutliveTheRepliesOfTheirRound) {
  Post mail(1, 1);
  mail.emplace(0, 0) = {7777, 0, 0};
  mail.flush();
  std::span<const Envelope> kept;
  mail.take(0, [&](std::span<const Envelope> chunk) { kept = chunk; });
  post_letters(mail, 0, 0, 5000);
  EXPECT_EQ(mail.waiting(0), 0U);
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(kept[0].id, 7777U);
}

TEST(Mailboxes, UntakenMailIsDroppedAndShowsInTheCounts) {
  Post mail(1, 1);
  post_letters(mail, 0, 0, 200);
  mail.flush();
  EXPECT_EQ(mail.flush(), 0U);
  mail.emplace(0, 0) = {9, 0, 0};
  mail.flush();
  EXPECT_THAT(take_ids(mail, 0), testing::ElementsAre(9));
  EXPECT_EQ(mail.sent(), 201U);
  EXPECT_EQ(mail.taken(), 1U);
}

TEST(Mailboxes, ParallelRoundsOfRepliesLoseNothing) {
  constexpr unsigned workers = 4;
  constexpr unsigned partitions = 7;
  constexpr unsigned envelopes = 20'000;
  constexpr unsigned hops = 3;
  const auto executor = make_executor(workers);
  Post mail(workers, partitions);
  std::vector<unsigned> deliveries(envelopes);

  Meeting senders(workers);
  executor->run(workers, [&](std::size_t job, unsigned worker) {
    senders.arrive();
    for (auto id = static_cast<unsigned>(job); id < envelopes; id += workers) {
      mail.emplace(worker, id % partitions) = {id, id % partitions, hops};
    }
  });
  EXPECT_EQ(senders.threads(), workers);

  unsigned rounds = 0;
  for (; mail.flush() > 0; ++rounds) {
    Meeting receivers(workers);
    executor->run(partitions, [&](std::size_t partition, unsigned worker) {
      receivers.arrive();
      mail.take(static_cast<unsigned>(partition), [&](std::span<const Envelope> chunk) {
        for (const Envelope& envelope : chunk) {
          ASSERT_EQ(envelope.to, partition);
          ASSERT_EQ(deliveries[envelope.id]++, rounds);
          const unsigned next = (envelope.to + envelope.id / 3) % partitions;
          if (envelope.hops_left > 0)
            mail.emplace(worker, next) = {envelope.id, next, envelope.hops_left - 1};
        }
      });
    });
    EXPECT_EQ(receivers.threads(), workers);
  }
  EXPECT_THAT(deliveries, testing::Each(hops + 1));
  EXPECT_EQ(mail.sent(), envelopes * (hops + 1));
  EXPECT_EQ(mail.taken(), mail.sent());
}

TEST(Mailboxes, AllocateNothingOnceWarmWhoeverPosts) {
  constexpr unsigned workers = 8;
  constexpr unsigned partitions = 5;
  constexpr unsigned each = 2000;
  Post mail(workers, partitions);
  const auto play_round = [&](const auto& pick_worker, unsigned count) {
    for (unsigned i = 0; i < count * partitions; ++i)
      mail.emplace(pick_worker(), i % partitions) = {};
    ASSERT_EQ(mail.flush(), count * partitions);
    for (unsigned partition = 0; partition < partitions; ++partition) {
      mail.take(partition, [](std::span<const Envelope> /*chunk*/) {});
    }
  };
  for (int round = 0; round < 3; ++round) play_round([] { return 0U; }, each);
  const std::size_t hot_bytes = mail.bytes();
  EXPECT_GT(hot_bytes, sizeof(Envelope) * each * partitions);

  std::minstd_rand random(1);
  const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
  const AllocationWatch watch;
  for (unsigned round = 0; round < 100; ++round) {
    play_round([&] { return round % workers; }, below(each + each / 4));
    play_round([&] { return below(workers); }, each + each / 4);
  }
  EXPECT_EQ(watch.count(), 0U);
  EXPECT_EQ(mail.bytes(), hot_bytes);
}

TEST(Mailboxes, ReportEveryFailedAllocation) {
  for (std::size_t allowed = 0;; ++allowed) {
    const AllocationWatch watch(allowed);
    try {
      Post mail(2, 2);
      for (unsigned round = 0; round < 3; ++round) {
        post_letters(mail, round % 2, 1, 1500);
        ASSERT_EQ(mail.flush(), 1500U);
        ASSERT_EQ(take_ids(mail, 1).size(), 1500U);
      }
      EXPECT_GT(allowed, 0U);
      return;
    } catch (const std::bad_alloc&) {
      ASSERT_GT(watch.count(), allowed);
    }
  }
}

}  // namespace
}  // namespace cellstep::jobs
