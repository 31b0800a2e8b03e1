#include "dat/motion_records.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <unordered_map>

#include "animation/motion_table.hpp"
#include "dat/hooks.hpp"

namespace cellstep::dat {
namespace {

// These are read by copying their bytes.
static_assert(sizeof(PositionFrame) == 28 && sizeof(ClipDef) == 16 && sizeof(StyleDef) == 8);

constexpr std::size_t min_entry_bytes = 8;
constexpr std::size_t min_link_group_bytes = 8;

/// A record that is only too large is not damaged, so that fault keeps its code.
void refuse_motion_record_if(const physics::Fault& fault) {
  if (fault && fault->code == ErrorCode::over_limit) throw Failure(*fault);
  refuse_if(fault);
}

bool is_finite_frame(const Frame& frame) {
  const auto numbers = std::bit_cast<std::array<float, 7>>(frame);
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// Reads an animation, and hands each part's pose in each frame to `on_part`.
template <class OnPart>
AnimationDef walk_animation(ByteSpan record, const OnPart& on_part) {
  Cursor in(record);
  AnimationDef def{.id = in.u32()};
  if (!is_animation_id(def.id)) refuse("that is not an animation's id (0x03......)");
  const bool has_position_frames = (in.u32() & 1U) != 0;
  const std::size_t parts = in.u32();
  def.frames = static_cast<std::uint32_t>(in.count(parts * sizeof(Frame) + 4));
  if (has_position_frames) def.position_frames = in.array<PositionFrame>(def.frames);
  for (std::uint32_t frame = 0; frame < def.frames; ++frame) {
    for (std::size_t part = 0; part < parts; ++part) on_part(frame, in.read<Frame>());
    for (std::size_t left = in.count(min_hook_bytes); left > 0; --left) {
      if (const std::optional<HookDef> hook = read_hook(in, frame)) def.hooks.push_back(*hook);
    }
  }
  in.expect_end();
  return def;
}

MotionId style_in_key(std::uint32_t key) { return key >> 16U; }
MotionId motion_in_key(std::uint32_t key) { return key & 0xFFFFU; }

/// Reads what follows an entry's key.
MotionEntryDef read_entry(Cursor& in, MotionId style, MotionId from, MotionId motion) {
  const auto [clips, rules, present, zero] = in.read<std::array<std::uint8_t, 4>>();
  MotionEntryDef entry{style, from, motion, in.array<ClipDef>(clips)};
  entry.no_modifiers = (rules & 1U) != 0;
  entry.from_default_only = (rules & 2U) != 0;
  if ((present & 1U) != 0) entry.velocity = in.read<Vec3>();
  if ((present & 2U) != 0) entry.omega = in.read<Vec3>();
  return entry;
}

/// Reads the cycles or the modifiers.
std::vector<MotionEntryDef> read_keyed_entries(Cursor& in) {
  std::vector<MotionEntryDef> entries;
  for (std::size_t left = in.count(min_entry_bytes); left > 0; --left) {
    const std::uint32_t key = in.u32();
    entries.push_back(read_entry(in, style_in_key(key), 0, motion_in_key(key)));
  }
  return entries;
}

/// Links come in groups that leave the same substate. A group replaces any earlier one of its key.
std::vector<MotionEntryDef> read_links(Cursor& in) {
  std::vector<std::vector<MotionEntryDef>> groups;
  std::unordered_map<std::uint32_t, std::size_t> index_of_key;
  for (std::size_t left = in.count(min_link_group_bytes); left > 0; --left) {
    const std::uint32_t key = in.u32();
    const auto [known, is_new] = index_of_key.try_emplace(key, groups.size());
    std::vector<MotionEntryDef>& group = is_new ? groups.emplace_back() : groups[known->second];
    group.clear();
    for (std::size_t entries = in.count(min_entry_bytes); entries > 0; --entries) {
      const MotionId to = in.u32();
      group.push_back(read_entry(in, style_in_key(key), motion_in_key(key), to));
    }
  }
  std::vector<MotionEntryDef> links;
  for (auto& group : groups) std::ranges::move(group, std::back_inserter(links));
  return links;
}

}  // namespace

AnimationDef parse_animation(ByteSpan record) {
  AnimationDef def = walk_animation(record, [](std::uint32_t frame, const Frame& pose) {
    if (is_finite_frame(pose)) return;
    refuse("frame " + std::to_string(frame) + ": a part's pose is not a finite number");
  });
  refuse_motion_record_if(physics::check_animation(def));
  return def;
}

std::vector<Frame> parse_part_frames(ByteSpan record, std::uint32_t frame) {
  std::vector<Frame> poses;
  walk_animation(record, [&](std::uint32_t current, const Frame& pose) {
    if (current == frame) poses.push_back(pose);
  });
  return poses;
}

MotionTableDef parse_motion_table(ByteSpan record) {
  Cursor in(record);
  MotionTableDef def{.id = in.u32()};
  if (!is_motion_table_id(def.id)) refuse("that is not a motion table's id (0x09......)");
  def.default_style = in.u32();
  def.styles = in.list<StyleDef>();
  def.cycles = read_keyed_entries(in);
  def.modifiers = read_keyed_entries(in);
  def.links = read_links(in);
  in.expect_end();
  refuse_motion_record_if(physics::check_table_entries(def));
  return def;
}

}  // namespace cellstep::dat
