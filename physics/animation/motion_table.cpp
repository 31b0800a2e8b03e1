#include "animation/motion_table.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "math/vector.hpp"

namespace cellstep::physics {
namespace {

/// The key under which a record files a style and a motion.
std::uint32_t key_of(MotionId style, MotionId motion) {
  constexpr MotionId ordinal = 0x00FF'FFFF;
  return style << 16U | (motion & ordinal);
}

std::uint64_t link_key(MotionId style, MotionId from, MotionId to) {
  return std::uint64_t{key_of(style, from)} << 32U | to;
}

const MotionEntry* find_entry(const std::unordered_map<std::uint64_t, MotionEntry>& entries,
                              std::uint64_t key) {
  const auto found = entries.find(key);
  return found != entries.end() ? &found->second : nullptr;
}

class TableBuilder {
 public:
  explicit TableBuilder(BuiltMotionTable& table) : table_(table) {}

  void build() {
    const MotionTableDef& def = table_.def;
    table_.animations = def.animations;
    for (AnimationDef& animation : table_.animations) add_animation(animation);
    for (const auto& [style, substate] : def.styles) table_.defaults[style] = substate;
    for (const MotionEntryDef& cycle : def.cycles) {
      table_.cycles[key_of(cycle.style, cycle.motion)] = entry_of(cycle);
    }
    std::erase_if(table_.cycles, [](const auto& cycle) { return cycle.second.clips.empty(); });
    for (const MotionEntryDef& link : def.links) {
      table_.links[link_key(link.style, link.from, link.motion)] = entry_of(link);
    }
    for (const MotionEntryDef& modifier : def.modifiers) {
      table_.modifiers[key_of(modifier.style, modifier.motion)] = {.velocity = modifier.velocity,
                                                                   .omega = modifier.omega};
    }
  }

 private:
  void add_animation(AnimationDef& animation) {
    std::ranges::stable_sort(animation.hooks, {}, &HookDef::frame);
    Clip whole{.animation = &animation,
               .high = static_cast<std::int32_t>(animation.frames) - 1,
               .has_hooks = !animation.hooks.empty()};
    for (auto& [origin, rotation] : animation.position_frames) {
      rotation = normalized(rotation);
      whole.rotates = whole.rotates || Vec3{rotation.x, rotation.y, rotation.z} != Vec3{};
      if (whole.rotates || origin != Vec3{}) whole.root_motion = animation.position_frames.data();
    }
    whole_clips_[animation.id] = whole;
  }

  [[nodiscard]] Clip clip_of(const ClipDef& def) const {
    const auto found = whole_clips_.find(def.animation);
    if (found == whole_clips_.end()) return {};
    Clip clip = found->second;
    const auto in_range = [last = clip.high](std::int32_t frame) {
      return frame >= 0 && frame <= last ? frame : last;
    };
    clip.low = in_range(def.low);
    clip.high = std::max(clip.low, in_range(def.high));
    clip.rate = std::clamp(def.rate, -limits::max_frame_rate, limits::max_frame_rate);
    return clip;
  }

  MotionEntry entry_of(const MotionEntryDef& def) {
    MotionEntry entry{{}, def.velocity, def.omega, def.no_modifiers, def.from_default_only};
    for (const ClipDef& clip : def.clips) {
      const auto index = static_cast<std::uint32_t>(table_.clips.size());
      if (table_.clips.emplace_back(clip_of(clip)).animation != nullptr) {
        entry.clips.push_back(index);
      }
    }
    return entry;
  }

  BuiltMotionTable& table_;
  std::unordered_map<std::uint32_t, Clip> whole_clips_;  ///< by the id of their animation
};

Fault check_animations(const std::vector<AnimationDef>& animations) {
  if (Fault fault = check_count("animations", animations.size(), limits::max_table_entries)) {
    return fault;
  }
  for (const AnimationDef& animation : animations) {
    if (Fault fault = check_animation(animation)) {
      return located("animation " + hex(animation.id), *std::move(fault));
    }
  }
  return std::nullopt;
}

Fault check_default_cycle(const BuiltMotionTable& table) {
  const MotionId style = table.def.default_style;
  const MotionId substate = table.default_of(style);
  if (substate != 0 && table.cycle(style, substate) != nullptr) return std::nullopt;
  const std::string lack = substate == 0 ? "has no default substate"
                                         : "has no cycle for its default " + hex(substate) +
                                               ", or none whose animation is there";
  return Error{ErrorCode::invalid_argument, "its default style " + hex(style) + " " + lack};
}

}  // namespace

MotionId BuiltMotionTable::default_of(MotionId style) const {
  const auto found = defaults.find(style);
  return found != defaults.end() ? found->second : 0;
}

const MotionEntry* BuiltMotionTable::cycle(MotionId style, MotionId substate) const {
  return find_entry(cycles, key_of(style, substate));
}

const MotionEntry* BuiltMotionTable::cycle_or_borrowed(MotionId style, MotionId substate) const {
  const MotionEntry* own = cycle(style, substate);
  return own != nullptr ? own : cycle(def.default_style, substate);
}

const MotionEntry* BuiltMotionTable::modifier(MotionId style, MotionId motion) const {
  const MotionEntry* own = find_entry(modifiers, key_of(style, motion));
  return own != nullptr ? own : find_entry(modifiers, key_of(0, motion));
}

const MotionEntry* BuiltMotionTable::link(MotionId style, HeldMotion from, HeldMotion to) const {
  const auto between = [&](MotionId a, MotionId b) {
    return find_entry(links, link_key(style, a, b));
  };
  if (from.speed < 0 || to.speed < 0) {
    const MotionEntry* back = between(to.motion, from.motion);
    return back != nullptr ? back : between(from.motion, default_of(style));
  }
  const MotionEntry* direct = between(from.motion, to.motion);
  return direct != nullptr ? direct : between(0, to.motion);
}

std::size_t BuiltMotionTable::bytes() const {
  const std::size_t entries = cycles.size() + modifiers.size() + links.size();
  std::size_t total = sizeof *this + clips.size() * (sizeof(Clip) + sizeof(ClipDef)) +
                      entries * (sizeof(MotionEntry) + sizeof(MotionEntryDef));
  for (const AnimationDef& one : animations) {
    total += 2 * (sizeof one + one.position_frames.size() * sizeof(PositionFrame) +
                  one.hooks.size() * sizeof(HookDef));
  }
  return total;
}

Result<std::shared_ptr<BuiltMotionTable>> build_motion_table(MotionTableDef def) {
  auto table = std::make_shared<BuiltMotionTable>();
  table->def = std::move(def);
  const Fault fault = first_fault([&] { return check_table_entries(table->def); },
                                  [&] { return check_animations(table->def.animations); },
                                  [&] {
                                    TableBuilder(*table).build();
                                    return check_default_cycle(*table);
                                  });
  if (fault) return located("motion table " + hex(table->def.id), *fault);
  return table;
}

}  // namespace cellstep::physics
