#include "core/state/event_merger.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <tuple>

#include "support/difference.hpp"

namespace cellstep::detail {
namespace {

TEST(EventMerger, EqualsAStableSortHoweverItIsCut) {
  std::mt19937 random(1);
  const auto draw = [&] { return static_cast<std::uint32_t>(random()); };
  for (const std::uint32_t id_mask : {0U, 0x3U, 0xC000000FU, ~0U}) {
    jobs::Vector<EventLog> logs(5);
    std::vector<EventLog::Entry> entries;
    for (std::uint32_t n = 0; n < 600; ++n) {
      const ObjectId author = draw() % 4;
      const ObjectId subject = n % 50 == 0 ? ~ObjectId{0} : draw() & id_mask;
      entries.push_back({{subject, ActionDone{n}}, draw() % 3, author});
      logs[author].entries.push_back(entries.back());
    }
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return std::tie(a.event.object, a.moment, a.author) <
             std::tie(b.event.object, b.moment, b.author);
    });
    std::vector<Event> expected(entries.size());
    for (std::size_t n = 0; n < entries.size(); ++n) expected[n] = entries[n].event;

    EventMerger merger;
    for (const std::size_t ranges : {EventMerger::max_ranges, std::size_t{7}, std::size_t{1}}) {
      std::vector<Event> events(merger.begin(logs[0], std::span(logs).subspan(1)));
      merger.cut(ranges);
      for (std::size_t log = 0; log < merger.log_count(); ++log) merger.deal(log);
      for (std::size_t range = ranges; range-- > 0;) merger.merge(range, events);
      EXPECT_EQ(test::event_difference(expected, events), "") << ranges << " ranges";
    }
  }
}

}  // namespace
}  // namespace cellstep::detail
