#include "core/tick/plan.hpp"

#include <algorithm>

namespace cellstep::detail {

void Plan::make(jobs::Batches& batches, const JobRunner& runner, std::size_t grain,
                std::size_t max_in_cache) {
  const std::span<const std::uint32_t> order = batches.in_order();
  shares_.clear();
  shares_.reserve(order.size());
  std::uint32_t busy = 0;
  for (const std::uint32_t batch : order) {
    constexpr auto lanes = static_cast<std::uint32_t>(physics::max_simd_width);
    const std::uint32_t count = batches.summary(batch).busy;
    if (count != 0) shares_.push_back({batch, busy});
    busy += (count + lanes - 1) / lanes * lanes;  // intents are written by the register
  }
  jobs::ensure_size(intents, busy);

  ends_.clear();
  ends_.reserve(runner.job_data.size());
  const std::size_t wanted = runner.jobs_for(busy, grain);
  for (std::size_t end = 1; end <= shares_.size(); ++end) {
    const std::size_t so_far = end < shares_.size() ? shares_[end].first_intent : busy;
    if (so_far * wanted >= (ends_.size() + 1) * busy) ends_.push_back(end);
  }
  is_large_ = busy > max_in_cache * runner.executor().worker_count();
}

void Plan::reverse_if_large() {
  if (!is_large_) return;
  std::reverse(shares_.begin(), shares_.end());
  std::reverse(ends_.begin(), ends_.end() - 1);
  std::for_each(ends_.begin(), ends_.end() - 1,
                [&](std::size_t& end) { end = shares_.size() - end; });
}

}  // namespace cellstep::detail
