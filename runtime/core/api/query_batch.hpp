// How a batch of queries is ordered and shared out among jobs.
#pragma once

#include <array>
#include <numeric>
#include <optional>
#include <span>

#include "core/state/capsule_search.hpp"
#include "core/tick/engine.hpp"

namespace cellstep::detail {

inline const Position& start_of(const SightQuery& query) { return query.from; }
inline const Position& start_of(const RadiusQuery& query) { return query.center; }

/// One call's queries. It only reads the world, so several may run at once.
template <class Query>
class QueryBatch {
 public:
  using Job = QueryBuffers::Job;

  QueryBatch(const Engine& engine, std::span<const Query> queries)
      : engine_(engine),
        queries_(queries),
        loan_(engine.scene.query_buffers),
        buffers_(loan_.buffers()) {
    const std::size_t grain = engine.tuning.objects_per_job;
    job_count_ = std::min((queries.size() + grain - 1) / grain,
                          std::size_t{executor().worker_count()} * engine.tuning.jobs_per_thread);
    if (buffers_.by_job.size() < job_count_) buffers_.by_job.resize(job_count_);
    order_by_landblock();
  }

  /// Runs `work(job, indexes)` in parallel. A job has the same queries each time.
  template <class Work>
  void fork(Work&& work) {
    executor().run(job_count_, [&](std::size_t number, unsigned /*worker*/) {
      const std::size_t first = queries_.size() * number / job_count_;
      const std::size_t last = queries_.size() * (number + 1) / job_count_;
      work(buffers_.by_job[number],
           std::span<const std::uint32_t>(buffers_.order).subspan(first, last - first));
    });
  }

  /// Runs `answer(searcher, job, index)`, which is false for a bad query, for every query. Gives
  /// the lowest index of a bad one.
  template <class Answer>
  std::optional<std::size_t> answer_all(const Filter& filter, Answer&& answer) {
    constexpr std::size_t lead = 8;  // queries
    const Scene& scene = engine_.scene;
    const CapsuleSearch index(scene);
    fork([&](Job& job, std::span<const std::uint32_t> indexes) {
      physics::Searcher searcher(scene.geometry, scene, index, filter, job.scratch);
      job.found.clear();
      job.first_bad = queries_.size();
      for (std::size_t at = 0, run_end = 0; at < indexes.size(); ++at) {
        if (at == run_end) run_end += start_run(indexes.subspan(at), index);
        if (at + lead < indexes.size()) {
          physics::prefetch(&queries_[indexes[at + lead]], sizeof(Query) + jobs::cache_line);
        }
        if (answer(searcher, job, indexes[at])) continue;
        job.first_bad = std::min<std::size_t>(job.first_bad, indexes[at]);
      }
    });
    std::size_t first_bad = queries_.size();
    for (std::size_t number = 0; number < job_count_; ++number) {
      first_bad = std::min(first_bad, buffers_.by_job[number].first_bad);
    }
    return first_bad < queries_.size() ? std::optional(first_bad) : std::nullopt;
  }

 private:
  static constexpr std::size_t long_run = 16;  // queries in a row, of one landblock

  [[nodiscard]] jobs::Executor& executor() const { return engine_.runner.executor(); }

  /// Counts the first queries that share a landblock, and prefetches it if they will read much.
  [[nodiscard]] std::size_t start_run(std::span<const std::uint32_t> indexes,
                                      const CapsuleSearch& index) const {
    constexpr std::size_t objects_per_query = 2;
    constexpr std::size_t most_in_cache = 2048;  // objects
    const LandblockId id = buffers_.landblocks[indexes.front()];
    std::size_t count = 1;
    while (count < indexes.size() && buffers_.landblocks[indexes[count]] == id) ++count;
    if (count < long_run) return count;
    const physics::Terrain* terrain = engine_.scene.geometry.terrain(physics::cell_in(id, 1));
    if (terrain != nullptr) physics::prefetch(terrain, sizeof *terrain);
    index.prefetch_landblock(id, std::min(count * objects_per_query, most_in_cache));
    return count;
  }

  /// The queries of one landblock read the same terrain and objects, so they run together. This is
  /// a radix sort of two passes, which a list that mostly has them together already is spared.
  void order_by_landblock() {
    const std::size_t count = queries_.size();
    auto& keys = buffers_.landblocks;
    keys.resize(count);
    buffers_.half_sorted.resize(count);
    buffers_.order.resize(count);
    std::iota(buffers_.order.begin(), buffers_.order.end(), 0U);
    std::size_t changes = 0;
    for (std::size_t index = 0; index < count; ++index) {
      keys[index] = physics::landblock_of(start_of(queries_[index]).cell);
      changes += index > 0 && keys[index] != keys[index - 1] ? 1 : 0;
    }
    if (count < long_run || changes * long_run <= count) return;

    const auto sort_by_byte = [&](unsigned shift, const auto& from, auto& to) {
      std::array<std::uint32_t, 257> next{};
      for (const LandblockId key : keys) ++next[(key >> shift & 0xFFU) + 1];
      std::partial_sum(next.begin(), next.end(), next.begin());
      for (const std::uint32_t index : from) to[next[keys[index] >> shift & 0xFFU]++] = index;
    };
    sort_by_byte(0, buffers_.order, buffers_.half_sorted);
    sort_by_byte(8, buffers_.half_sorted, buffers_.order);
  }

  const Engine& engine_;
  std::span<const Query> queries_;
  QueryBufferPool::Loan loan_;
  QueryBuffers& buffers_;
  std::size_t job_count_ = 0;
};

}  // namespace cellstep::detail
