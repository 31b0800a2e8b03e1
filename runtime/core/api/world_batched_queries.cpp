// Many lines of sight or radius searches in one call: docs/queries.md.
#include <atomic>

#include "core/api/query_batch.hpp"
#include "core/api/query_checks.hpp"
#include "core/tick/access.hpp"
#include "queries/open_line.hpp"

namespace cellstep {
namespace {

/// Where a query starts, unless its single call would refuse it.
std::optional<Position> checked_start(const physics::WorldGeometry& geometry,
                                      const SightQuery& query) {
  if (!detail::is_query_point(query.from) || detail::check_line_end(query.from, query.to)) {
    return std::nullopt;
  }
  return physics::locate_quickly(geometry, detail::claimed(query.from));
}

std::optional<Position> checked_start(const physics::WorldGeometry& geometry,
                                      const RadiusQuery& query) {
  if (!detail::is_query_point(query.center) || detail::check_query_range("radius", query.radius)) {
    return std::nullopt;
  }
  return physics::locate_quickly(geometry, detail::claimed(query.center));
}

physics::Fault check_batch(const detail::Engine& engine, std::size_t count) {
  if (engine.failed) return detail::out_of_memory();
  return physics::check_count("queries", count, limits::max_batch_queries);
}

/// The cause is in the words of the single call.
template <class T>
Error bad_query(std::size_t index, const Result<T>& single) {
  return physics::located("queries[" + std::to_string(index) + "]", single.error());
}

/// Counts what the jobs of a call have found, so that they can stop before memory runs out.
class ResultCount {
 public:
  /// Notes that a job's list has grown. Jobs report in large steps, to share a cache line rarely.
  void note(std::size_t before, std::size_t after) {
    constexpr std::size_t step = 4096;
    const std::size_t steps = after / step - before / step;
    if (steps != 0) at_least_.fetch_add(steps * step, std::memory_order_relaxed);
  }
  [[nodiscard]] bool is_over_limit() const {
    return at_least_.load(std::memory_order_relaxed) > limits::max_batch_results;
  }

 private:
  alignas(jobs::cache_line) std::atomic<std::size_t> at_least_{0};
};

/// Turns each list's length, which is in the place after its own, into its start.
physics::Fault sum_starts(std::vector<std::uint32_t>& starts) {
  std::size_t total = 0;
  for (std::uint32_t& start : starts) {
    total += start;
    start = static_cast<std::uint32_t>(total);
  }
  if (total <= limits::max_batch_results) return std::nullopt;
  return Error{ErrorCode::over_limit, "the queries find more than " +
                                          std::to_string(limits::max_batch_results) +
                                          " objects in all"};
}

}  // namespace

Result<> World::line_of_sight_batch(std::span<const SightQuery> queries,
                                    std::vector<std::uint8_t>& clear, const Filter& filter) const {
  Result<> result = detail::guarded([&]() -> Result<> {
    if (physics::Fault fault = check_batch(*engine_, queries.size())) return *fault;
    clear.resize(queries.size());
    detail::QueryBatch batch(*engine_, queries);
    const auto bad =
        batch.answer_all(filter, [&](auto& searcher, auto& /*job*/, std::size_t index) {
          const SightQuery& query = queries[index];
          const std::optional<Position> start = checked_start(engine_->scene.geometry, query);
          if (!start) return false;
          clear[index] = searcher.line_of_sight(*start, detail::claimed(query.to),
                                                {query.from_object, query.to_object});
          return true;
        });
    if (bad) return bad_query(*bad, line_of_sight(queries[*bad].from, queries[*bad].to));
    return {};
  });
  if (!result) clear.clear();
  return result;
}

Result<> World::objects_within_batch(std::span<const RadiusQuery> queries, NearbyLists& lists,
                                     const Filter& filter) const {
  Result<> result = detail::guarded([&]() -> Result<> {
    if (physics::Fault fault = check_batch(*engine_, queries.size())) return *fault;
    std::vector<std::uint32_t>& starts = lists.starts;
    starts.assign(queries.size() + 1, 0);
    ResultCount results;
    detail::QueryBatch batch(*engine_, queries);
    const auto bad = batch.answer_all(filter, [&](auto& searcher, auto& job, std::size_t index) {
      const RadiusQuery& query = queries[index];
      const std::optional<Position> start = checked_start(engine_->scene.geometry, query);
      if (!start) return false;
      // The rest are still checked, so that which error is given does not depend on timing.
      if (results.is_over_limit()) return true;
      const std::size_t before = job.found.size();
      searcher.objects_within({*start, query.radius}, {query.center_object, 0}, job.found);
      starts[index + 1] = static_cast<std::uint32_t>(job.found.size() - before);
      results.note(before, job.found.size());
      return true;
    });
    if (bad) return bad_query(*bad, objects_within(queries[*bad].center, queries[*bad].radius));
    if (physics::Fault fault = sum_starts(starts)) return *fault;

    lists.found.resize(starts.back());
    batch.fork([&](const auto& job, std::span<const std::uint32_t> indexes) {
      const Nearby* next = job.found.data();
      for (const std::uint32_t index : indexes) {
        const std::size_t count = starts[index + 1] - starts[index];
        std::copy_n(next, count, lists.found.data() + starts[index]);
        next += count;
      }
    });
    return {};
  });
  if (!result) {
    lists.found.clear();
    lists.starts.clear();
  }
  return result;
}

}  // namespace cellstep
