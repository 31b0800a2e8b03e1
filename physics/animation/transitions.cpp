#include "animation/transitions.hpp"

#include <initializer_list>
#include <utility>

namespace cellstep::physics {
namespace {

bool differ_in_sign(float a, float b) { return (a < 0) != (b < 0); }

/// A link to play, or none, and its speed.
struct Link {
  const MotionEntry* entry = nullptr;
  float speed = 1;
};

/// Carries out one request.
class TableRequest {
 public:
  explicit TableRequest(Animator& animator)
      : animator_(animator), sequence_(animator.sequence), table_(animator.table()) {}

  ClipCount start(HeldMotion request) {
    // A turn on the spot goes on when the forward motion becomes Ready.
    if (request.motion == resting() && is_modifier(animator_.substate.motion)) return 0;
    return start_by_class(request);
  }

  std::size_t stop_substate() { return start_by_class({resting(), 1}).value_or(0); }

  bool stop_modifier(MotionId motion) {
    auto& stack = animator_.modifiers;
    const auto found = std::ranges::find(stack.rbegin(), stack.rend(), motion, &HeldMotion::motion);
    if (found == stack.rend()) return false;
    if (const MotionEntry* entry = table_.modifier(animator_.style, motion)) {
      add_drift(sequence_, *entry, -found->speed);
    }
    stack.erase(std::prev(found.base()));
    return true;
  }

 private:
  [[nodiscard]] MotionId resting() const { return table_.default_of(animator_.style); }
  [[nodiscard]] const MotionEntry* link(HeldMotion from, HeldMotion to) const {
    return table_.link(animator_.style, from, to);
  }
  [[nodiscard]] const MotionEntry* own_cycle() const {
    return table_.cycle(animator_.style, animator_.substate.motion);
  }

  ClipCount start_by_class(HeldMotion request) {
    // A substate started by a refresh may push a modifier, so a nested one could go on for ever.
    const bool takes_substates = refresh_depth_ < 2;
    ClipCount count;
    if (is_style(request.motion)) count = start_style(request);
    if (!count && is_substate(request.motion) && takes_substates) count = start_substate(request);
    if (!count && is_action(request.motion)) count = start_action(request);
    if (!count && is_modifier(request.motion)) count = start_modifier(request);
    return count;
  }

  ClipCount start_style(HeldMotion request) {
    const auto [style, speed] = request;
    if (style == animator_.style) return 0;
    const MotionId substate = table_.default_of(style);
    const MotionEntry* cycle = substate != 0 ? table_.cycle(style, substate) : nullptr;
    if (cycle == nullptr) return std::nullopt;

    const HeldMotion old = animator_.substate;
    const MotionId rest = resting();
    const MotionEntry* settle = old.motion != rest ? link(old, {rest, speed}) : nullptr;
    const MotionEntry* first = link({rest, old.speed}, request);
    const MotionEntry* second = nullptr;
    if (first == nullptr) {
      const MotionId usual = table_.def.default_style;
      first = link({rest}, {usual});
      second = table_.link(usual, {table_.default_of(usual)}, {style});
    }
    if (cycle->no_modifiers) animator_.modifiers.clear();
    const std::size_t links =
        rebuild({{settle, speed}, {first, speed}, {second, speed}}, *cycle, speed);
    animator_.style = style;
    animator_.substate = {substate, speed};
    refresh();
    return links + cycle->clips.size() - 1;
  }

  ClipCount start_substate(HeldMotion request) {
    const auto [motion, speed] = request;
    const HeldMotion old = animator_.substate;
    const MotionId rest = resting();
    const MotionEntry* cycle = table_.cycle_or_borrowed(animator_.style, motion);
    if (cycle == nullptr) return std::nullopt;
    if (cycle->from_default_only && old.motion != motion && old.motion != rest) return std::nullopt;
    const bool reverses = differ_in_sign(speed, old.speed);
    if (motion == old.motion && !reverses) {
      retime(*cycle, speed);
      return 0;
    }

    Link first{link(old, request), old.speed < 0 && speed > 0 ? -speed : speed};
    Link second{nullptr, speed};
    if (first.entry == nullptr || reverses) {
      first.entry = link(old, {rest});
      second.entry = link({rest}, request);
      if (second.entry != nullptr) first.speed = old.speed;
    }
    if (cycle->no_modifiers) animator_.modifiers.clear();
    const std::size_t links = rebuild({first, second}, *cycle, speed);
    if (is_modifier(old.motion) && motion != old.motion && motion != rest) push_modifier(old);
    animator_.substate = request;
    refresh();
    return links + cycle->clips.size() - 1;
  }

  ClipCount start_action(HeldMotion request) {
    const MotionEntry* cycle = own_cycle();
    if (cycle == nullptr) return std::nullopt;
    const HeldMotion held = animator_.substate;
    std::size_t links = 0;
    if (const MotionEntry* direct = link(held, request)) {
      links = rebuild({{direct, request.speed}}, *cycle, held.speed);
    } else {
      const HeldMotion rest{resting()};
      const Link settle{link(held, rest)};
      const Link action{link(rest, request), request.speed};
      if (settle.entry == nullptr || action.entry == nullptr) return std::nullopt;
      links = rebuild({settle, action, {link(rest, held)}}, *cycle, held.speed);
    }
    refresh();
    return links;
  }

  ClipCount start_modifier(HeldMotion request) {
    const MotionEntry* cycle = own_cycle();
    const MotionEntry* entry = table_.modifier(animator_.style, request.motion);
    if (cycle == nullptr || cycle->no_modifiers || entry == nullptr) return std::nullopt;
    stop_modifier(request.motion);
    if (!push_modifier(request)) return std::nullopt;
    add_drift(sequence_, *entry, request.speed);
    return 0;
  }

  bool push_modifier(HeldMotion modifier) {
    if (animator_.modifiers.size() >= limits::max_modifiers) return false;
    animator_.modifiers.push_back(modifier);
    return true;
  }

  void retime(const MotionEntry& cycle, float speed) {
    const float old_speed = std::exchange(animator_.substate.speed, speed);
    add_drift(sequence_, cycle, -old_speed);
    add_drift(sequence_, cycle, speed);
    float& rate = sequence_.clips.back().rate;
    if (abs(old_speed) > epsilon) {
      rate *= speed / old_speed;
    } else if (abs(speed) < epsilon) {
      rate = 0;
    }
  }

  /// Replaces the looping clip with some links and a cycle. Answers the number of the links' clips.
  std::size_t rebuild(std::initializer_list<Link> links, const MotionEntry& cycle, float speed) {
    sequence_.clips.pop_back();
    const std::size_t earlier = sequence_.clips.size();
    for (const Link& one : links) play(sequence_, one.entry, one.speed);
    const std::size_t count = sequence_.clips.size() - earlier;
    play(sequence_, &cycle, speed);
    return count;
  }

  /// Starts the modifiers again on the new cycle. One that stays a modifier goes back on top, so of
  /// two the upper is added twice and the lower not at all, as in retail.
  void refresh() {
    auto& stack = animator_.modifiers;
    ++refresh_depth_;
    for (std::size_t left = stack.size(); left > 0 && !stack.empty(); --left) {
      const HeldMotion top = stack.back();
      stack.pop_back();
      start(top);
    }
    --refresh_depth_;
  }

  Animator& animator_;
  Sequence& sequence_;
  const BuiltMotionTable& table_;
  int refresh_depth_ = 0;
};

}  // namespace

void reset_to_default(Animator& animator, const BuiltMotionTable& table) {
  animator.sequence.table = &table;
  animator.sequence.clips.clear();
  animator.style = table.def.default_style;
  animator.substate = {table.default_of(animator.style)};
  animator.modifiers.clear();
  play(animator.sequence, table.cycle(animator.style, animator.substate.motion), 1);
}

ClipCount start_in_table(Animator& animator, HeldMotion request) {
  return TableRequest(animator).start(request);
}

ClipCount stop_in_table(Animator& animator, MotionId motion) {
  TableRequest request(animator);
  if (motion == animator.substate.motion) return request.stop_substate();
  return request.stop_modifier(motion) ? ClipCount(0) : std::nullopt;
}

std::size_t stop_all_in_table(Animator& animator) {
  TableRequest request(animator);
  while (!animator.modifiers.empty()) request.stop_modifier(animator.modifiers.back().motion);
  return request.stop_substate();
}

}  // namespace cellstep::physics
