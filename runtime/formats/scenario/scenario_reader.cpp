#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <map>
#include <unordered_map>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/scenario/animation_reader.hpp"
#include "formats/scenario/entry_reader.hpp"
#include "formats/scenario/geometry_reader.hpp"
#include "formats/scenario/geometry_schema.hpp"
#include "formats/scenario/named_landblocks.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/scenario/scripted_camera.hpp"

namespace cellstep::formats {
namespace {

constexpr std::array<std::string_view, 9> streamed_lists{
    "terrain",    "cells",         "buildings", "statics", "restrictions",
    "animations", "motion_tables", "objects",   "commands"};

/// Keys come in any order, so whatever refers to something else is checked at the end.
class ScenarioReader {
 public:
  explicit ScenarioReader(const OpenDataFiles& open) : open_(open) {}

  Scenario read(Input& input) {
    read_json(
        input, [this](JsonValue document) { finish(document); }, streamed_lists,
        [this](std::string_view list, JsonValue element) { add(list, element); });
    return std::move(scenario_);
  }

 private:
  void add(std::string_view list, JsonValue json) {
    if (list == "objects") return add_object(json);
    if (list == "commands") return add_entry(json);
    if (list == "terrain") return geometry_.add_terrain(json);
    if (list == "cells") return geometry_.add_cell(json);
    if (list == "buildings") return geometry_.add_building(json);
    if (list == "statics") return geometry_.add_static(json);
    if (list == "animations") return animation_.add_animation(json);
    if (list == "motion_tables") return animation_.add_table(json);
    geometry_.add_restriction(json);
  }

  void add_object(JsonValue json) {
    if (scenario_.objects.size() == limits::max_objects) {
      json.fail(fmt::format("over the limit of {} objects", limits::max_objects));
    }
    const InitialObject object = read_initial_object(decoder_, json);
    const auto [first, is_new] = index_of_object_.emplace(object.id, scenario_.objects.size());
    if (!is_new) {
      json.fail(fmt::format("duplicate id {}: objects[{}] has it too", object.id, first->second));
    }
    note_scale(object.def, json);
    object_names_table_.push_back(note_table(json));
    scenario_.objects.push_back(object);
  }

  void add_entry(JsonValue json) {
    if (scenario_.script.size() == limits::max_scenario_commands) {
      json.fail(fmt::format("over the limit of {} commands", limits::max_scenario_commands));
    }
    const ScriptEntry entry = read_entry(decoder_, json);
    if (const auto* host = std::get_if<HostCommand>(&entry.command)) {
      host_commands_.emplace_back(*host, json.place());
    } else if (const auto* spawn = std::get_if<Spawn>(&std::get<Command>(entry.command).action)) {
      note_scale(spawn->def, json);
    }
    entry_names_table_.push_back(note_table(json));
    scenario_.script.add(entry);
  }

  /// Notes the `motion_table` of an object or a command, and returns whether it has that key.
  bool note_table(JsonValue json) {
    const std::optional<JsonValue> table = json.find("motion_table");
    if (!table) return false;
    animation_.use_table(static_cast<std::uint32_t>(table->whole(0, ~0U)), table->place());
    return true;
  }

  /// A shape that is within its limits at its least and greatest scales is so at all of them.
  void note_scale(const ObjectDef& def, JsonValue json) {
    auto& [least, greatest] = scales_[def.shape];
    if (least.place.empty() || def.scale < least.scale) least = {def.scale, json.place()};
    if (greatest.place.empty() || def.scale > greatest.scale) greatest = {def.scale, json.place()};
  }

  void finish(JsonValue document) {
    KeyChecker keys(document);
    read_settings(keys);
    for (const std::string_view list : streamed_lists) {
      if (const auto json = keys.take({list})) json->expect(JsonType::array);
    }
    const std::optional<JsonValue> shapes = keys.take({"shapes"});
    const std::optional<JsonValue> room_shapes = keys.take({"room_shapes"});
    const std::optional<JsonValue> unpublished = keys.take({"unpublished"});
    const std::optional<JsonValue> dat = keys.take({"dat"});
    keys.finish();

    if (shapes) shapes_.read_shapes(*shapes);
    for (const auto& [id, place] : shapes_.table_uses()) animation_.use_table(id, place);
    if (room_shapes) shapes_.read_room_shapes(*room_shapes);
    if (unpublished) decoder_.read(*unpublished, scenario_.unpublished);
    std::map<LandblockId, Landblock> loaded;
    if (dat) loaded = load_data_files(*dat);
    scenario_.landblocks = geometry_.build(shapes_, std::move(loaded));
    resolve_shapes();
    scenario_.motion_tables = animation_.build();
    if (unpublished) check_unpublished(unpublished->place());
    for (const auto& entry : host_commands_) {
      std::visit([&](const auto& command) { check(command, entry.second); }, entry.first);
    }
    scenario_.script.shrink_to_fit();
  }

  void read_settings(KeyChecker& keys) {
    if (const auto json = keys.take({"version"}); json && json->whole(1, ~0U) != scenario_version) {
      json->fail(fmt::format("this release reads only version {}", scenario_version));
    }
    if (const auto json = keys.take({"about"})) scenario_.about = json->string();
    if (const auto json = keys.take({"rules"})) decoder_.read(*json, scenario_.rules);
    if (const auto json = keys.take({"seed"})) decoder_.read(*json, scenario_.seed);
    if (const auto json = keys.take({.name = "ticks", .required = true})) {
      scenario_.ticks = static_cast<std::uint32_t>(json->whole(0, limits::max_ticks));
    }
    if (const auto json = keys.take({"tick_rate"})) {
      const double rate = scenario_.tick_rate = json->wide_real();
      if (rate < limits::min_tick_rate || rate > limits::max_tick_rate) {
        json->fail(fmt::format("expected {} to {} ticks a second, not {}", limits::min_tick_rate,
                               limits::max_tick_rate, rate));
      }
    }
  }

  std::map<LandblockId, Landblock> load_data_files(JsonValue dat) {
    const std::string folder(dat.string());
    if (folder.empty() || folder.find('\0') != std::string::npos) {
      dat.fail(R"(expected the name of a folder, such as ".")");
    }
    if (!open_) dat.fail("this scenario may not open data files");
    const std::string place = dat.place();
    const DataFiles files = must_at(place, open_(folder));
    shapes_.take_models_from(files, animation_.table_ids());
    animation_.take_other_tables_from(files);

    std::set<LandblockId> ids = named_landblocks(scenario_);
    ids.merge(geometry_.landblock_ids());
    std::map<LandblockId, Landblock> loaded;
    for (const LandblockId id : ids) {
      if (!must_at(place, files.has_landblock(id))) continue;
      loaded.emplace(id, must_at(place, files.landblock(id)));
    }
    return loaded;
  }

  void resolve_shapes() {
    ShapeTable::WorldShapes world = shapes_.world_shapes(decoder_.shape_uses());
    scenario_.shapes = std::move(world.shapes);
    const std::vector<ShapeId>& resolved = world.ids;
    for (const auto& [shape, uses] : scales_) {
      const auto index = static_cast<std::size_t>(resolved[static_cast<std::size_t>(shape)]);
      for (const auto& [scale, place] : uses) {
        must_at(place, validate(scenario_.shapes[index].def, scale));
      }
    }
    resolve_objects(world);
  }

  /// Replaces the decoder's provisional shape ids with indexes into the sorted shapes, and gives
  /// each object that names no motion table that of its shape.
  void resolve_objects(const ShapeTable::WorldShapes& world) {
    const auto resolve = [&](auto& object, bool names_table) {
      ObjectDef& def = object.def;
      def.shape = world.ids[static_cast<std::size_t>(def.shape)];
      if (names_table || def.kind == Kind::scenery) return;
      const ShapeTable::TableUse& table = world.tables[static_cast<std::size_t>(def.shape)];
      animation_.use_table(table.id, table.place);
      object.motion_table = table.id;
    };
    for (std::size_t index = 0; index < scenario_.objects.size(); ++index) {
      resolve(scenario_.objects[index], object_names_table_[index]);
    }
    for (std::size_t index = 0; index < scenario_.script.size(); ++index) {
      ScriptEntry entry = scenario_.script[index];
      auto* const command = std::get_if<Command>(&entry.command);
      if (command == nullptr) continue;
      if (auto* const spawn = std::get_if<Spawn>(&command->action)) {
        resolve(*spawn, entry_names_table_[index]);
        scenario_.script.amend(index, *spawn);
      } else if (const auto* const change = std::get_if<SetShape>(&command->action)) {
        scenario_.script.amend(index, SetShape{world.ids[static_cast<std::size_t>(change->shape)]});
      }
    }
  }

  void check_unpublished(const std::string& place) const {
    const Unpublished& unpublished = scenario_.unpublished;
    for (const LandblockId id : unpublished.landblocks) check(PublishLandblock{id}, place);
    for (const CellId id : unpublished.cells) check(PublishCell{id}, place);
  }

  template <class Host>
  void check(const Host& command, const std::string& place) const {
    if constexpr (CameraCommand<Host>) {
      must_at(place, ScriptedCamera().perform(command));
    } else if constexpr (requires { command.landblock; }) {
      if (scenario_.find_landblock(command.landblock) != nullptr) return;
      fail_at(place, fmt::format("the scenario has no landblock 0x{:04X}", command.landblock));
    } else {
      if (scenario_.find_cell(command.cell) != nullptr) return;
      fail_at(place, fmt::format("the scenario has no indoor cell 0x{:08X}", command.cell));
    }
  }

  static void check(const Advance& command, const std::string& place) {
    if (command.elapsed >= 0 && command.elapsed <= static_cast<double>(limits::max_duration))
      return;
    fail_at(place, fmt::format("elapsed must be from 0 to {} seconds", limits::max_duration));
  }

  struct ScaleUse {
    float scale = 1;
    std::string place;
  };

  const OpenDataFiles& open_;
  Scenario scenario_;
  std::map<ShapeId, std::array<ScaleUse, 2>> scales_;
  JsonDecoder decoder_;
  ShapeTable shapes_;
  GeometryReader geometry_;
  AnimationReader animation_;
  std::vector<bool> object_names_table_;  ///< by index, whether it has the key `motion_table`
  std::vector<bool> entry_names_table_;   ///< the same for the script
  std::unordered_map<ObjectId, std::size_t> index_of_object_;
  std::vector<std::pair<HostCommand, std::string>> host_commands_;  ///< with their places
};

}  // namespace

OpenDataFiles data_files_beside(const std::string& path) {
  return [parent = std::filesystem::path(path).parent_path()](const std::string& folder) {
    return DataFiles::open((parent / folder).string());
  };
}

Result<Scenario> read_scenario(Input& input, const OpenDataFiles& open) {
  return caught([&] { return ScenarioReader(open).read(input); });
}

Result<Scenario> load_scenario(const std::string& path) {
  return caught([&] {
    Input input = Input::open(path);
    return ScenarioReader(data_files_beside(path)).read(input);
  });
}

}  // namespace cellstep::formats
