#include "formats/scenario/animation_writer.hpp"

#include <fmt/format.h>

#include "common/failure.hpp"
#include "formats/scenario/animation_pool.hpp"
#include "formats/scenario/animation_schema.hpp"
#include "formats/scenario/json_encoder.hpp"

namespace cellstep::formats {
namespace {

/// Two lists of animations have the same bits if they have the same text.
std::string animations_text(const std::vector<AnimationDef>& animations) {
  JsonWriter json;
  JsonEncoder(json).write(animations);
  TextOutput text;
  json.flush(text);
  return text.text();
}

AnimationPool pool_of(std::span<const MotionTable> tables) {
  AnimationPool pool;
  for (const MotionTable& table : tables) {
    for (const AnimationDef& one : table.def().animations) pool.try_emplace(one.id, one);
  }
  for (const MotionTable& table : tables) {
    const MotionTableDef& def = table.def();
    if (animations_text(animations_for(def, pool)) == animations_text(def.animations)) continue;
    throw Failure(ErrorCode::invalid_argument,
                  fmt::format("motion table 0x{:08X} cannot be written: it must hold just the "
                              "animations that its clips name, by ascending id, and agree on them "
                              "with the other tables",
                              def.id));
  }
  return pool;
}

}  // namespace

void write_motion_tables(std::span<const MotionTable> tables, JsonWriter& json, Output& output) {
  if (tables.empty()) return;
  const auto write_line = [&](const auto& def) {
    JsonEncoder(json.wrap()).write(def);
    json.flush(output);
  };
  json.wrap().key("animations").open('[');
  for (const auto& entry : pool_of(tables)) write_line(entry.second);
  json.close(']').wrap().key("motion_tables").open('[');
  for (const MotionTable& table : tables) write_line(table.def());
  json.close(']');
}

}  // namespace cellstep::formats
