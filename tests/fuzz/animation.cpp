#include "animation.hpp"

#include "common/failure.hpp"
#include "common/named_animations.hpp"
#include "formats/workloads/builtin_assets.hpp"

namespace cellstep::fuzz {
namespace {

constexpr std::size_t most_motions = 16;

/// A table that plays the animation forwards, backwards and in part, as cycles and as links.
MotionTableDef table_around(const AnimationDef& animation) {
  constexpr MotionId style = motions::non_combat;
  const ClipDef forward{animation.id};
  const ClipDef backward{animation.id, 0, -1, -90};
  const ClipDef part{animation.id, 1, 3, 200};
  return {.id = 1,
          .styles = {{}},
          .cycles = {{style, 0, motions::ready, {forward}},
                     {style, 0, motions::walk, {backward, part}}},
          .links = {{style, motions::ready, motions::slash_high, {part, backward}},
                    {style, motions::ready, motions::walk, {forward}}},
          .animations = {animation}};
}

/// Each has root motion and both kinds of hook.
void make_up_animations(MotionTableDef& def) {
  for (const std::uint32_t id : animations_named_by(def)) {
    const std::uint32_t frames = 1 + id % 5;
    const HookDef ethereal{frames / 2, HookKind::ethereal, HookDirection::both, id % 2 == 0};
    const std::vector<PositionFrame> moves(frames, {{0, 0.1F, 0}});
    def.animations.push_back({id, frames, moves, {HookDef{}, ethereal}});
  }
}

/// The first few that the table has entries for. A key lacks the classes, so they are guessed.
std::vector<MotionId> motions_of(const MotionTableDef& def) {
  std::vector<MotionId> ids{motions::walk, motions::turn_right};
  for (const MotionEntryDef& entry : def.links) ids.push_back(entry.motion);
  for (const MotionEntryDef& entry : def.modifiers) {
    ids.push_back(entry.motion | motions::modifier_bit);
  }
  for (const MotionEntryDef& entry : def.cycles) {
    ids.push_back(entry.motion | motions::substate_bit);
  }
  ids.resize(std::min(ids.size(), most_motions));
  return ids;
}

/// One creature for each motion, which starts it and then the next.
formats::Scenario time_and_stage(const MotionTable& table) {
  formats::Scenario scenario{.ticks = 100, .motion_tables = {table}};
  scenario.landblocks = {must(Landblock::build({.id = 0x8080, .terrain = TerrainDef{}}))};
  scenario.shapes = {{"human", formats::human_shape()}};
  (void)table.speeds();
  const std::vector<MotionId> ids = motions_of(table.def());
  for (ObjectId id = 1; id <= ids.size(); ++id) {
    const MotionId motion = ids[id - 1];
    for (const float speed : {1.0F, -2.0F, 0.0F}) (void)table.timing(motion, speed);
    scenario.objects.push_back({id, {.pose = {0x80800000, {10 * static_cast<float>(id), 96, 0}}}});
    scenario.script.add({1, 0, Command{id, SetMotionTable{table.id()}}});
    scenario.script.add({2, 0, Command{id, DoMotion{motion}}});
    scenario.script.add({5, 0, Command{id, DoMotion{ids[id % ids.size()], -2}}});
  }
  return scenario;
}

}  // namespace

Result<formats::Scenario> animate_by_animation(detail::ByteSpan record) {
  return caught([&] {
    return time_and_stage(must(MotionTable::build(table_around(must(read_animation(record))))));
  });
}

Result<formats::Scenario> animate_by_table(detail::ByteSpan record) {
  return caught([&] {
    MotionTableDef def = must(read_motion_table(record));
    make_up_animations(def);
    return time_and_stage(must(MotionTable::build(std::move(def))));
  });
}

}  // namespace cellstep::fuzz
