#include <cassert>
#include <tuple>

#include "core/tick/phases.hpp"
#include "jobs/pipeline.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

void take_mail(Scene& scene, MailRouter& router, unsigned partition, Job& job) {
  constexpr std::size_t lead = 4;
  if (router.boxes.waiting(partition) == 0) return;
  jobs::Vector<JobData::Addressed>& inbox = job.data.inbox;
  inbox.clear();
  router.boxes.take(partition, [&](std::span<const Envelope> chunk) {
    for (const Envelope& envelope : chunk) inbox.push_back({envelope.mail.to, no_slot, &envelope});
  });
  // The queues keep no order between senders, so it is imposed here.
  jobs::sort_by_id(inbox, job.data.spare_inbox, [](const auto& a, const auto& b) {
    return std::tie(a.envelope->mail.from.id, a.envelope->sequence) <
           std::tie(b.envelope->mail.from.id, b.envelope->sequence);
  });
  const ObjectStore& store = scene.objects;
  jobs::pipeline(
      inbox.size(), lead, [&](std::size_t n) { store.prefetch_entry(inbox[n].id); },
      [&](std::size_t n) {
        inbox[n].slot = scene.receiver_of(inbox[n].id);
        if (inbox[n].slot != no_slot) store.prefetch_object(inbox[n].slot);
        physics::prefetch(inbox[n].envelope, sizeof(Envelope));
      },
      [&](std::size_t n) {
        const auto [id, slot, envelope] = inbox[n];
        if (slot == no_slot) return;
        const bool is_update = std::holds_alternative<physics::Update>(envelope->mail.message);
        is_update ? store.prefetch_agent(slot) : store.prefetch_voyeurs(slot);
      },
      [&](std::size_t n) {
        const auto [id, slot, envelope] = inbox[n];
        if (slot != no_slot) scene.deliver(slot, envelope->mail, job.context);
      });
}

}  // namespace

void drain_mail(Scene& scene, JobRunner& runner) {
  constexpr std::size_t min_envelopes_to_share = 64;
  MailRouter& router = runner.router;
  [[maybe_unused]] unsigned rounds = 0;
  while (const std::size_t envelopes = router.boxes.flush()) {
    assert(++rounds <= max_drain_rounds);
    runner.next_moment();
    const unsigned job_count = envelopes < min_envelopes_to_share ? 1 : router.partitions;
    runner.fork(job_count, [&](Job& job) {
      for (auto partition = static_cast<unsigned>(job.number); partition < router.partitions;
           partition += job_count) {
        take_mail(scene, router, partition, job);
      }
    });
  }
}

}  // namespace cellstep::detail
