#include "formats/scenario/animation_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cellstep/limits.hpp"
#include "formats/scenario/animation_schema.hpp"
#include "formats/scenario/json_decoder.hpp"

namespace cellstep::formats {
namespace {

/// The library checks an animation only as part of a table, so this makes one that plays it.
Result<> check_alone(const AnimationDef& animation) {
  const MotionEntryDef cycle{
      .style = motions::non_combat, .motion = motions::ready, .clips = {{animation.id}}};
  const Result<MotionTable> table = MotionTable::build(
      {.id = 1, .styles = {StyleDef{}}, .cycles = {cycle}, .animations = {animation}});
  if (table) return {};
  Error error = table.error();
  if (const std::size_t cause = error.message.find("animation "); cause != std::string::npos) {
    error.message.erase(0, cause);
  }
  return error;
}

}  // namespace

void AnimationReader::add_animation(JsonValue json) {
  AnimationDef def;
  JsonDecoder().read(json, def);
  must_at(json.place(), check_alone(def));
  const std::uint32_t id = def.id;
  if (!animations_.try_emplace(id, std::move(def)).second) {
    json.fail(fmt::format("duplicate id 0x{:08X}: an earlier animation has it too", id));
  }
}

void AnimationReader::add_table(JsonValue json) {
  if (tables_.size() == limits::max_motion_tables) {
    json.fail(fmt::format("over the limit of {} motion tables", limits::max_motion_tables));
  }
  Table table{.place = json.place()};
  JsonDecoder().read(json, table.def);
  const std::uint32_t id = table.def.id;
  if (!tables_.try_emplace(id, std::move(table)).second) {
    json.fail(fmt::format("duplicate id 0x{:08X}: an earlier motion table has it too", id));
  }
}

void AnimationReader::use_table(std::uint32_t id, const std::string& place) {
  if (id != 0) first_uses_.try_emplace(id, place);
}

std::set<std::uint32_t> AnimationReader::table_ids() const {
  std::set<std::uint32_t> ids;
  for (const auto& entry : tables_) ids.insert(entry.first);
  return ids;
}

MotionTable AnimationReader::load_table(std::uint32_t id, const std::string& place) const {
  if (!files_) fail_at(place, fmt::format("the scenario has no motion table 0x{:08X}", id));
  return must_at(place, files_->motion_table(id));
}

std::vector<MotionTable> AnimationReader::build() {
  std::vector<MotionTable> built;
  built.reserve(tables_.size());
  for (auto& [id, table] : tables_) {
    table.def.animations = animations_for(table.def, animations_);
    built.push_back(must_at(table.place, MotionTable::build(std::move(table.def))));
  }
  for (const auto& [id, place] : first_uses_) {
    if (!tables_.contains(id)) built.push_back(load_table(id, place));
  }
  std::ranges::sort(built, {}, &MotionTable::id);
  return built;
}

}  // namespace cellstep::formats
