#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cellstep/data_files.hpp"
#include "formats/scenario/json_decoder.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

/// A scenario's `shapes` and `room_shapes`, and the models that it names. Everything throws
/// `Failure`.
class ShapeTable {
 public:
  void read_shapes(JsonValue json);
  void read_room_shapes(JsonValue json);
  /// `own_tables` are the ids of the scenario's motion tables, which hide those of the files.
  void take_models_from(const DataFiles& files, std::set<std::uint32_t> own_tables);

  /// The shapes that statics and buildings name, by their provisional ids.
  [[nodiscard]] std::vector<SharedShape> share(const JsonDecoder::ShapeUses& uses);
  /// The room shape that the cell at `place` names.
  [[nodiscard]] const RoomShape& room_shape(const std::string& name,
                                            const std::string& place) const;

  /// The id of a motion table, and the place that names it.
  struct TableUse {
    std::uint32_t id = 0;  ///< 0 is none
    std::string place{};
  };
  /// The `motion_table` of each entry of `shapes`.
  [[nodiscard]] std::vector<TableUse> table_uses() const;

  /// The shapes to define in the world.
  struct WorldShapes {
    std::vector<NamedShape> shapes{};  ///< by ascending name
    std::vector<ShapeId> ids{};        ///< by provisional id
    std::vector<TableUse> tables{};    ///< what each of `shapes` gives to its objects
  };
  /// Takes the uses by objects, after `share`. It leaves out the shapes that only statics and
  /// buildings name, because a world's hash covers every shape that it defines.
  [[nodiscard]] WorldShapes world_shapes(const JsonDecoder::ShapeUses& uses);

 private:
  struct Entry {
    ShapeDef def{};
    std::string place{};
    TableUse table{};
    bool for_geometry = false;
    std::vector<ShapeId> object_uses{};
  };

  Entry& model_entry(JsonDecoder::ModelName name, const std::string& place);
  Entry& entry_of(const JsonDecoder::ShapeName& name, const std::string& place);

  std::map<std::string, Entry> shapes_;
  std::map<JsonDecoder::ModelName, Entry> models_;
  std::optional<DataFiles> files_;
  std::set<std::uint32_t> own_tables_;
  std::map<std::string, RoomShape> room_shapes_;
};

}  // namespace cellstep::formats
