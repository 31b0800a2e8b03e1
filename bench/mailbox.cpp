// One round of mail: every worker posts to every partition, and then each partition takes its own.
#include "jobs/mailbox.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>

#include "jobs/executor.hpp"

namespace cellstep::jobs {
namespace {

/// About the size of a target update.
struct Envelope {
  std::uint32_t receiver = 0;
  std::array<float, 11> body{};
};

void mailbox_round(benchmark::State& state) {
  constexpr unsigned partitions = 16;
  constexpr std::size_t senders = 64;
  const std::size_t letters_per_sender = static_cast<std::size_t>(state.range(0)) / senders;
  const std::shared_ptr<Executor> executor = make_executor(static_cast<unsigned>(state.range(1)));
  Mailboxes<Envelope> mail(executor->worker_count(), partitions);

  for ([[maybe_unused]] const auto iteration : state) {
    executor->run(senders, [&](std::size_t sender, unsigned worker) {
      for (std::size_t n = 0; n < letters_per_sender; ++n) {
        const auto receiver =
            static_cast<std::uint32_t>(sender * letters_per_sender + n) * 2654435761U;
        mail.emplace(worker, (receiver >> 16U) % partitions) = {receiver};
      }
    });
    mail.flush();
    executor->run(partitions, [&](std::size_t partition, unsigned /*worker*/) {
      std::uint32_t digest = 0;
      mail.take(static_cast<unsigned>(partition), [&](std::span<const Envelope> chunk) {
        for (const Envelope& envelope : chunk) digest += envelope.receiver;
      });
      benchmark::DoNotOptimize(digest);
    });
  }
  if (mail.sent() != mail.taken()) state.SkipWithError("mail was lost");
  state.SetItemsProcessed(static_cast<std::int64_t>(mail.taken()));
}
BENCHMARK(mailbox_round)
    ->ArgNames({"messages", "threads"})
    ->ArgsProduct({{1'024, 16'384, 262'144}, {1, 2}})
    ->UseRealTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace cellstep::jobs
