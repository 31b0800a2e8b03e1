#include "formats/scenario/shape_table.hpp"

#include <fmt/format.h>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/scenario/geometry_schema.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

template <class Map>
auto& find_named(Map& map, std::string_view what, const std::string& name,
                 const std::string& place) {
  if (const auto found = map.find(name); found != map.end()) return found->second;
  std::vector<std::string_view> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.emplace_back(entry.first);
  fail_at(place, unknown_word(what, name, names));
}

}  // namespace

void ShapeTable::read_shapes(JsonValue json) {
  json.expect(JsonType::object);
  JsonDecoder decoder;
  for (const JsonValue member : json) {
    const auto [entry, is_new] = shapes_.try_emplace(std::string(member.key()));
    if (!is_new) member.fail("this shape is defined twice");
    KeyChecker keys(member);
    decoder.read_fields(keys, entry->second.def);
    if (const auto table = keys.take({"motion_table"})) {
      decoder.read(*table, entry->second.table.id);
      entry->second.table.place = table->place();
    }
    keys.finish();
    entry->second.place = member.place();
  }
}

void ShapeTable::read_room_shapes(JsonValue json) {
  json.expect(JsonType::object);
  JsonDecoder decoder;
  for (const JsonValue member : json) {
    const auto [entry, is_new] = room_shapes_.try_emplace(std::string(member.key()));
    if (!is_new) member.fail("this room shape is defined twice");
    RoomShapeDef def;
    decoder.read(member, def);
    entry->second = must_at(member.place(), RoomShape::build(std::move(def)));
  }
}

void ShapeTable::take_models_from(const DataFiles& files, std::set<std::uint32_t> own_tables) {
  files_ = files;
  own_tables_ = std::move(own_tables);
}

ShapeTable::Entry& ShapeTable::model_entry(JsonDecoder::ModelName name, const std::string& place) {
  if (!files_) fail_at(place, R"(a "setup" is a model of the data files, so it needs "dat")");
  auto& [model, table] = name;
  const std::uint32_t default_table = must_at(place, files_->default_motion_table(model));
  // Only a mesh has a pose, and only a table of the files can give it one.
  if (table && (*table == default_table || own_tables_.contains(*table) ||
                must_at(place, files_->shape(model, 0)).mesh.polygons.empty())) {
    table.reset();
  }
  const auto [entry, is_new] = models_.try_emplace(name);
  if (is_new) {
    entry->second = {
        .def = must_at(place, table ? files_->shape(model, *table) : files_->shape(model)),
        .place = place,
        .table = {default_table, place}};
  }
  return entry->second;
}

ShapeTable::Entry& ShapeTable::entry_of(const JsonDecoder::ShapeName& name,
                                        const std::string& place) {
  if (const auto* key = std::get_if<std::string>(&name)) {
    return find_named(shapes_, "shape", *key, place);
  }
  return model_entry(std::get<JsonDecoder::ModelName>(name), place);
}

std::vector<SharedShape> ShapeTable::share(const JsonDecoder::ShapeUses& uses) {
  std::vector<SharedShape> shared(uses.size());
  for (const auto& [name, use] : uses) {
    Entry& entry = entry_of(name, use.place);
    entry.for_geometry = true;
    shared[static_cast<std::size_t>(use.id)] = must_at(entry.place, SharedShape::build(entry.def));
  }
  return shared;
}

const RoomShape& ShapeTable::room_shape(const std::string& name, const std::string& place) const {
  return find_named(room_shapes_, "room shape", name, place);
}

std::vector<ShapeTable::TableUse> ShapeTable::table_uses() const {
  std::vector<TableUse> uses;
  uses.reserve(shapes_.size());
  for (const auto& [name, entry] : shapes_) uses.push_back(entry.table);
  return uses;
}

ShapeTable::WorldShapes ShapeTable::world_shapes(const JsonDecoder::ShapeUses& uses) {
  for (const auto& [name, use] : uses) entry_of(name, use.place).object_uses.push_back(use.id);
  for (auto& [model, entry] : models_) {
    std::string name = fmt::format("0x{:08X}", model.first);
    while (shapes_.contains(name)) name += '+';
    shapes_[name] = std::move(entry);
  }
  WorldShapes world{.ids = std::vector<ShapeId>(uses.size())};
  for (auto& [name, entry] : shapes_) {
    if (entry.for_geometry && entry.object_uses.empty()) continue;
    if (world.shapes.size() == limits::max_shapes) {
      fail_at(entry.place, fmt::format("over the limit of {} shapes", limits::max_shapes));
    }
    must_at(entry.place, validate(entry.def, 1));
    for (const ShapeId use : entry.object_uses) {
      world.ids[static_cast<std::size_t>(use)] = static_cast<ShapeId>(world.shapes.size());
    }
    world.shapes.push_back({name, std::move(entry.def)});
    world.tables.push_back(entry.table);
  }
  return world;
}

}  // namespace cellstep::formats
