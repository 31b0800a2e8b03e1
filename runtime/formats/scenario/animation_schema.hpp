// The keys of animations and motion tables.
#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "cellstep/animation.hpp"
#include "formats/scenario/schema.hpp"

namespace cellstep::formats {

// Animations.

/// An edge of an attack's cone, as `[x, y]`.
template <float AttackCone::*X, float AttackCone::*Y>
constexpr auto cone_edge_field(std::string_view name) {
  using Edge = std::array<float, 2>;
  return DerivedField<AttackCone, Edge>{
      {name},
      [](AttackCone& cone, const Edge& edge) {
        cone.*X = edge[0];
        cone.*Y = edge[1];
      },
      [](const AttackCone& cone) {
        const Edge edge{cone.*X, cone.*Y};
        return std::bit_cast<std::uint64_t>(edge) != 0 ? std::optional(edge) : std::nullopt;
      }};
}

constexpr auto schema(Of<AttackCone>) {
  return record("cone", defaulted("part", &AttackCone::part),
                cone_edge_field<&AttackCone::left_x, &AttackCone::left_y>("left"),
                cone_edge_field<&AttackCone::right_x, &AttackCone::right_y>("right"),
                defaulted("radius", &AttackCone::radius), defaulted("height", &AttackCone::height));
}
constexpr auto schema(Of<HookDef>) {
  return record("hook", required("frame", &HookDef::frame), required("hook", &HookDef::kind),
                defaulted("direction", &HookDef::direction),
                defaulted("ethereal", &HookDef::ethereal), part(&HookDef::attack));
}
constexpr auto schema(Of<AnimationDef>) {
  return record("animation", in_hex(required("id", &AnimationDef::id)),
                shorthand<AnimationDef, std::string>(
                    {"about"}, [](AnimationDef& /*def*/, const std::string& /*text*/) {}),
                required("frames", &AnimationDef::frames),
                defaulted("position_frames", &AnimationDef::position_frames),
                defaulted("hooks", &AnimationDef::hooks));
}

// Tables. Their three lists hold the same struct, but file it under different keys.

struct CycleEntry {
  MotionEntryDef def{};
};
struct ModifierEntry {
  MotionEntryDef def{};
};
struct LinkEntry {
  MotionEntryDef def{};
};

/// An id by which an entry is filed. One that is not `Required` is left out when it is 0, for any.
template <class Entry, MotionId MotionEntryDef::*Id, bool Required = true>
constexpr DerivedField<Entry, MotionId> motion_id_field(std::string_view name) {
  return {{.name = name, .required = Required, .hex = true},
          [](Entry& entry, const MotionId& id) { entry.def.*Id = id; },
          [](const Entry& entry) {
            return Required || entry.def.*Id != 0 ? std::optional(entry.def.*Id) : std::nullopt;
          }};
}

template <class Entry, std::vector<MotionEntryDef> MotionTableDef::*List>
constexpr DerivedField<MotionTableDef, std::vector<Entry>> entry_list_field(Key key) {
  return {key,
          [](MotionTableDef& table, const std::vector<Entry>& entries) {
            for (const Entry& entry : entries) (table.*List).push_back(entry.def);
          },
          [](const MotionTableDef& table) -> std::optional<std::vector<Entry>> {
            if ((table.*List).empty()) return std::nullopt;
            std::vector<Entry> entries;
            entries.reserve((table.*List).size());
            for (const MotionEntryDef& def : table.*List) entries.push_back({def});
            return entries;
          }};
}

constexpr auto schema(Of<ClipDef>) {
  return record("clip", in_hex(required("animation", &ClipDef::animation)),
                defaulted("low", &ClipDef::low), defaulted("high", &ClipDef::high),
                defaulted("rate", &ClipDef::rate));
}
constexpr auto schema(Of<MotionEntryDef>) {
  return record("entry", defaulted("clips", &MotionEntryDef::clips),
                defaulted("velocity", &MotionEntryDef::velocity),
                defaulted("omega", &MotionEntryDef::omega),
                defaulted("no_modifiers", &MotionEntryDef::no_modifiers),
                defaulted("from_default_only", &MotionEntryDef::from_default_only));
}
constexpr auto schema(Of<CycleEntry>) {
  return record("cycle", motion_id_field<CycleEntry, &MotionEntryDef::style>("style"),
                motion_id_field<CycleEntry, &MotionEntryDef::motion>("motion"),
                part(&CycleEntry::def));
}
constexpr auto schema(Of<ModifierEntry>) {
  return record("modifier", motion_id_field<ModifierEntry, &MotionEntryDef::style, false>("style"),
                motion_id_field<ModifierEntry, &MotionEntryDef::motion>("motion"),
                part(&ModifierEntry::def));
}
constexpr auto schema(Of<LinkEntry>) {
  return record("link", motion_id_field<LinkEntry, &MotionEntryDef::style>("style"),
                motion_id_field<LinkEntry, &MotionEntryDef::from, false>("from"),
                motion_id_field<LinkEntry, &MotionEntryDef::motion>("to"), part(&LinkEntry::def));
}
constexpr auto schema(Of<StyleDef>) {
  return record("style", in_hex(required("style", &StyleDef::style)),
                in_hex(required("default", &StyleDef::default_substate)));
}
constexpr auto schema(Of<MotionTableDef>) {
  return record(
      "motion table", in_hex(required("id", &MotionTableDef::id)),
      in_hex(required("default_style", &MotionTableDef::default_style)),
      required("styles", &MotionTableDef::styles),
      entry_list_field<CycleEntry, &MotionTableDef::cycles>({.name = "cycles", .required = true}),
      entry_list_field<ModifierEntry, &MotionTableDef::modifiers>({"modifiers"}),
      entry_list_field<LinkEntry, &MotionTableDef::links>({"links"}));
}

}  // namespace cellstep::formats
