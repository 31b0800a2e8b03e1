#include "animation/queue.hpp"

#include <utility>

namespace cellstep::physics {
namespace {

/// An earlier entry that already leads where the last one does, or the end.
auto find_shortcut(Animator& animator) {
  using namespace motions;
  auto& queue = animator.queue;
  const MotionId motion = queue.back().motion;
  const bool to_substate = is_substate(motion) && !is_modifier(motion);
  if (!to_substate && !is_style(motion)) return queue.rend();
  const MotionId barriers = modifier_bit | action_bit | (to_substate ? style_bit : substate_bit);
  for (auto earlier = std::next(queue.rbegin()); earlier != queue.rend(); ++earlier) {
    if (earlier->motion == motion && (earlier->count > 0 || !to_substate)) return earlier;
    if (earlier->count > 0 && (earlier->motion & barriers) != 0) break;
  }
  return queue.rend();
}

/// Whether a new entry would leave with the one ahead of it, unseen. MoveTo and reapplying make
/// many of them. One for a style could be a shortcut's match, unless its twin is just ahead.
bool is_unobservable(const Animator& animator, const PendingMotion& entry) {
  const auto& queue = animator.queue;
  if (queue.empty() || entry.count > 0 || entry.reported) return false;
  if (!is_style(entry.motion)) return true;
  for (auto earlier = queue.rbegin(); earlier != queue.rend() && earlier->count == 0; ++earlier) {
    if (earlier->motion == entry.motion) return true;
  }
  return false;
}

}  // namespace

void enqueue(Animator& animator, const PendingMotion& entry) {
  auto& queue = animator.queue;
  if (is_unobservable(animator, entry)) return;
  queue.push_back(entry);
  if (entry.count == 0) return;
  const auto match = find_shortcut(animator);
  if (match == queue.rend()) return;
  std::size_t needless = 0;
  for (auto later = queue.rbegin(); later != match; ++later) {
    needless += std::exchange(later->count, std::uint16_t{0});
  }
  remove_links(animator.sequence, needless);
}

void count_ended_clip(Animator& animator) {
  const auto waits = [](const PendingMotion& entry) { return entry.count > 0; };
  const auto first = std::ranges::find_if(animator.queue, waits);
  if (first != animator.queue.end()) --first->count;
}

}  // namespace cellstep::physics
