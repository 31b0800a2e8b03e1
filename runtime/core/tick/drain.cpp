#include <cassert>
#include <tuple>

#include "core/tick/phases.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

void take_mail(Scene& scene, PostOffice& office, unsigned partition, Job& job) {
  constexpr std::size_t lead = 4;
  jobs::Vector<Desk::Addressed>& inbox = job.desk.inbox;
  inbox.clear();
  office.boxes.take(partition, [&](std::span<const Letter> chunk) {
    for (const Letter& letter : chunk) inbox.push_back({letter.mail.to, &letter});
  });
  // The queues keep no order between senders, so it is imposed here.
  jobs::sort_by_id(inbox, job.desk.spare_inbox, [](const auto& a, const auto& b) {
    return std::tie(a.letter->mail.from.id, a.letter->sequence) <
           std::tie(b.letter->mail.from.id, b.letter->sequence);
  });
  const auto ahead = [&](std::size_t index) { return inbox[std::min(index, inbox.size() - 1)]; };
  for (std::size_t index = 0; index < inbox.size(); ++index) {
    scene.objects.prefetch_entry(ahead(index + 3 * lead).id);
    scene.objects.prefetch_object(ahead(index + 2 * lead).id);
    scene.objects.prefetch_agent(ahead(index + lead).id);
    jobs::prefetch(ahead(index + lead).letter, sizeof(Letter));
    scene.deliver(inbox[index].letter->mail, job.context);
  }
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
