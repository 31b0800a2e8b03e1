#include <cassert>
#include <tuple>

#include "core/tick/phases.hpp"
#include "jobs/pipeline.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

void take_mail(Scene& scene, PostOffice& office, unsigned partition, Job& job) {
  constexpr std::size_t lead = 4;
  if (office.boxes.waiting(partition) == 0) return;
  jobs::Vector<Desk::Addressed>& inbox = job.desk.inbox;
  inbox.clear();
  office.boxes.take(partition, [&](std::span<const Letter> chunk) {
    for (const Letter& letter : chunk) inbox.push_back({letter.mail.to, no_slot, &letter});
  });
  // The queues keep no order between senders, so it is imposed here.
  jobs::sort_by_id(inbox, job.desk.spare_inbox, [](const auto& a, const auto& b) {
    return std::tie(a.letter->mail.from.id, a.letter->sequence) <
           std::tie(b.letter->mail.from.id, b.letter->sequence);
  });
  const ObjectStore& store = scene.objects;
  jobs::pipeline(
      inbox.size(), lead, [&](std::size_t n) { store.prefetch_entry(inbox[n].id); },
      [&](std::size_t n) {
        inbox[n].slot = scene.receiver_of(inbox[n].id);
        if (inbox[n].slot != no_slot) store.prefetch_object(inbox[n].slot);
        jobs::prefetch(inbox[n].letter, sizeof(Letter));
      },
      [&](std::size_t n) {
        const auto [id, slot, letter] = inbox[n];
        if (slot == no_slot) return;
        const bool is_update = std::holds_alternative<physics::Update>(letter->mail.message);
        is_update ? store.prefetch_agent(slot) : store.prefetch_voyeurs(slot);
      },
      [&](std::size_t n) {
        const auto [id, slot, letter] = inbox[n];
        if (slot != no_slot) scene.deliver(slot, letter->mail, job.context);
      });
}

}  // namespace

void drain_mail(Scene& scene, Crew& crew) {
  constexpr std::size_t fewest_letters_to_share = 64;
  PostOffice& office = crew.office;
  [[maybe_unused]] unsigned rounds = 0;
  while (const std::size_t letters = office.boxes.flush()) {
    assert(++rounds <= most_drain_rounds);
    crew.next_moment();
    const unsigned job_count = letters < fewest_letters_to_share ? 1 : office.partitions;
    crew.fork(job_count, [&](Job& job) {
      for (auto partition = static_cast<unsigned>(job.number); partition < office.partitions;
           partition += job_count) {
        take_mail(scene, office, partition, job);
      }
    });
  }
}

}  // namespace cellstep::detail
