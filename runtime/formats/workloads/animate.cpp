#include "formats/workloads/animate.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "common/failure.hpp"

namespace cellstep::formats {
namespace {

constexpr float human_frame_rate = ClipDef{}.rate;
constexpr float human_walk_speed = 2.602F;
constexpr float human_run_speed = 4;

/// A loop whose frames are uneven, and cover `speed` on average. A loop plays its first frame in
/// place of its last, so those two are alike. `frames` is a multiple of 4.
AnimationDef stride_at(float speed, std::uint32_t frames) {
  constexpr std::array<float, 4> unevenness{1, 1.125F, 0.875F, 1};
  AnimationDef stride{.frames = frames};
  for (std::uint32_t frame = 0; frame < frames; ++frame) {
    stride.position_frames.push_back({{0, speed / human_frame_rate * unevenness.at(frame % 4), 0}});
  }
  return stride;
}

/// Four frames that lead evenly from one speed to another.
AnimationDef speed_change(float from, float to) {
  AnimationDef change{.frames = 4};
  for (const float share : {0.2F, 0.4F, 0.6F, 0.8F}) {
    change.position_frames.push_back({{0, (from + (to - from) * share) / human_frame_rate, 0}});
  }
  return change;
}

/// Builds the table in the form of animation_pool.hpp, so that it can be written to a file.
class HumanTable {
 public:
  MotionTableDef make() {
    const ClipDef standing = add({.frames = 30});
    add_cycle(motions::ready, standing);
    add_cycle(motions::walk, add(stride_at(human_walk_speed, 32)));
    add_cycle(motions::run, add(stride_at(human_run_speed, 24)));
    add_cycle(motions::falling, add({.frames = 10}));
    add_axis(motions::turn_right, {}, {0, 0, -1.5F});
    add_axis(motions::sidestep_right, {1.25F, 0, 0}, {});
    add_speed_changes();
    add_death();
    add_attack();
    return std::move(def_);
  }

 private:
  /// Gives an animation the next id, and returns a clip of all of it.
  ClipDef add(AnimationDef animation) {
    animation.id = 0x03FF'0001 + static_cast<std::uint32_t>(def_.animations.size());
    return {def_.animations.emplace_back(std::move(animation)).id};
  }

  MotionEntryDef& add_cycle(MotionId motion, const ClipDef& clip) {
    return def_.cycles.emplace_back(MotionEntryDef{motions::non_combat, 0, motion, {clip}});
  }

  void add_link(MotionId from, MotionId to, const ClipDef& clip) {
    def_.links.push_back({motions::non_combat, from, to, {clip}});
  }

  /// A turn or a sidestep is a cycle for a human that stands, and otherwise a modifier.
  void add_axis(MotionId motion, const Vec3& velocity, const Vec3& omega) {
    MotionEntryDef& cycle = add_cycle(motion, add({.frames = 20}));
    cycle.velocity = velocity;
    cycle.omega = omega;
    cycle.from_default_only = true;
    def_.modifiers.push_back({.motion = motion, .velocity = velocity, .omega = omega});
  }

  void add_speed_changes() {
    constexpr auto paces = std::to_array<HeldMotion>(
        {{motions::ready, 0}, {motions::walk, human_walk_speed}, {motions::run, human_run_speed}});
    for (const HeldMotion& from : paces) {
      for (const HeldMotion& to : paces) {
        if (from.motion == to.motion) continue;
        add_link(from.motion, to.motion, add(speed_change(from.speed, to.speed)));
      }
    }
  }

  void add_death() {
    const ClipDef dying = add({.frames = 30});
    add_link(0, motions::dead, dying);
    add_cycle(motions::dead, {.animation = dying.animation, .low = -1, .rate = 0}).no_modifiers =
        true;
  }

  void add_attack() {
    const HookDef blow{.frame = 12,
                       .direction = HookDirection::forward,
                       .attack = {0, -0.6F, 0.8F, 0.6F, 0.8F, 1.5F, 1.2F}};
    add_link(0, motions::slash_high, add({.frames = 30, .hooks = {blow}}));
  }

  MotionTableDef def_{.id = human_table_id, .styles = {{motions::non_combat, motions::ready}}};
};

/// The script, with each command to an object passed through `edit`.
template <class Edit>
Script edited_script(const Script& script, const Edit& edit) {
  Script edited;
  for (std::size_t index = 0; index < script.size(); ++index) {
    ScriptEntry entry = script[index];
    if (auto* const command = std::get_if<Command>(&entry.command)) edit(*command);
    edited.add(entry);
  }
  edited.shrink_to_fit();
  return edited;
}

}  // namespace

MotionTableDef human_table() { return HumanTable().make(); }

void animate(Scenario& scenario) {
  std::vector<MotionTable>& tables = scenario.motion_tables;
  MotionTableDef def = human_table();
  auto place = std::ranges::lower_bound(tables, def.id, {}, &MotionTable::id);
  for (; place != tables.end() && place->id() == def.id; ++place) ++def.id;

  std::unordered_set<ObjectId> animated;
  const auto give_table = [&](ObjectId id, auto& object) {
    const Kind kind = object.def.kind;
    if (object.motion_table != 0 || (kind != Kind::creature && kind != Kind::player)) return;
    object.motion_table = def.id;
    animated.insert(id);
  };
  for (InitialObject& object : scenario.objects) give_table(object.id, object);
  scenario.script = edited_script(scenario.script, [&](Command& command) {
    if (auto* const spawn = std::get_if<Spawn>(&command.action)) give_table(command.object, *spawn);
  });
  // An action may be listed before its object's spawn, so this takes a second pass.
  scenario.script = edited_script(scenario.script, [&](Command& command) {
    if (std::holds_alternative<StartAction>(command.action) && animated.contains(command.object)) {
      command.action = DoMotion{motions::slash_high};
    }
  });
  if (!animated.empty()) tables.insert(place, must(MotionTable::build(std::move(def))));
}

}  // namespace cellstep::formats
