// The reader against what another implementation made of the same files.
#include <gmock/gmock.h>
#include <zlib.h>

#include "dat/landblocks.hpp"
#include "dat/models.hpp"
#include "formats/text/json_reader.hpp"
#include "space/cell.hpp"
#include "support/near.hpp"
#include "support/source_folder.hpp"

namespace cellstep::dat {
namespace {

using formats::JsonValue;

constexpr float millimetre = 0.001F;

JsonValue at(JsonValue json, std::string_view key) { return json.find(key).value(); }
std::uint32_t id_in(JsonValue json) { return static_cast<std::uint32_t>(json.whole(0, ~0U)); }
std::uint32_t id_in(JsonValue json, std::string_view key) { return id_in(at(json, key)); }

std::vector<float> floats_in(JsonValue json) {
  std::vector<float> values;
  for (const JsonValue value : json) values.push_back(value.real());
  return values;
}

std::vector<std::uint32_t> ids_in(JsonValue json) {
  std::vector<std::uint32_t> ids;
  for (const JsonValue value : json) ids.push_back(id_in(value));
  return ids;
}

/// Pairs the items with the elements of an array, of which there must be as many.
template <class Items, class Compare>
void expect_each(const Items& items, JsonValue expected, Compare&& compare) {
  ASSERT_EQ(items.size(), expected.size()) << expected.place();
  auto item = items.begin();
  for (const JsonValue json : expected) {
    SCOPED_TRACE(json.place());
    compare(*item++, json);
  }
}

void expect_length(float actual, JsonValue json) {
  EXPECT_NEAR(actual, json.real(), millimetre) << json.place();
}

void expect_point(const Vec3& actual, JsonValue json) {
  const std::vector<float> v = floats_in(json);
  EXPECT_TRUE(near(actual, {v.at(0), v.at(1), v.at(2)}, millimetre)) << json.place();
}

Quat rotation_in(JsonValue json) {
  const std::vector<float> q = floats_in(at(json, "rotation"));
  return physics::normalized({q.at(0), q.at(1), q.at(2), q.at(3)});
}

/// The rotations must agree to 1 mm at 10 m from the origin.
void expect_frame(const Vec3& origin, const Quat& rotation, JsonValue json) {
  expect_point(origin, at(json, "origin"));
  for (const Vec3& axis : {Vec3{10, 0, 0}, Vec3{0, 10, 0}}) {
    EXPECT_TRUE(near(physics::rotate(physics::normalized(rotation), axis),
                     physics::rotate(rotation_in(json), axis), millimetre));
  }
}

void expect_face(std::span<const Vec3> vertices, const Face& face, JsonValue json) {
  expect_each(face, json,
              [&](std::uint32_t index, JsonValue v) { expect_point(vertices[index], v); });
}

void expect_mesh(const MeshDef& mesh, JsonValue json, const Frame& frame = {}) {
  using namespace physics;
  std::vector<Vec3> vertices = mesh.vertices;
  for (Vec3& vertex : vertices) vertex = frame.origin + rotate(normalized(frame.rotation), vertex);
  expect_each(mesh.polygons, json,
              [&](const Face& face, JsonValue f) { expect_face(vertices, face, f); });
}

void expect_collision(const Model& model, JsonValue json) {
  constexpr std::array names{"nothing", "mesh", "cylinders", "spheres"};
  EXPECT_EQ(names.at(static_cast<std::size_t>(model.collides_as)),
            at(json, "collides_as").string());
}

void expect_pose(const Pose& pose, float scale, JsonValue json) {
  EXPECT_EQ(pose.cell, id_in(json, "cell"));
  expect_frame(pose.origin, pose.rotation, json);
  EXPECT_NEAR(scale, at(json, "scale").real(), 1e-6);
}

void expect_placed(const Placed& placed, JsonValue json) {
  EXPECT_EQ(placed.model_id, id_in(json, "setup"));
  expect_collision(*placed.model, json);
  expect_pose(placed.pose, placed.scale, json);
}

class MadeUpWorld : public testing::Test {
 protected:
  void with_expected(const std::string& name, const formats::OnJsonDocument& use) const {
    formats::Input input = formats::Input::open(folder + "/expected/" + name + ".json");
    formats::read_json(input, use);
  }

  /// The draft still has the statics that collide with nothing, and the ids of models.
  LandblockDraft draft(LandblockId id) {
    DataCounts counts;
    return draft_landblock(reader, id, counts);
  }

  void expect_static(const StaticDef& def, JsonValue json) const {
    expect_pose(def.pose, def.scale, json);
    const ShapeDef shape = *files.shape(id_in(json, "setup"));
    EXPECT_EQ(def.shape.def().mesh.vertices, shape.mesh.vertices);
    EXPECT_EQ(def.shape.def().height, shape.height);
  }

  std::string folder = test::source_folder() / "tests/dat/made-up-world";
  DataFiles files = *DataFiles::open(folder);
  Reader reader{open_container(folder, DataFile::portal), open_container(folder, DataFile::cell)};
};

TEST_F(MadeUpWorld, HasEveryRecord) {
  const DataCounts counts = *files.check();
  for (const DataFile file : {DataFile::portal, DataFile::cell}) {
    const bool is_portal = file == DataFile::portal;
    const RecordStore& store = reader.store(file);
    with_expected(is_portal ? "records-portal" : "records-cell", [&](JsonValue json) {
      EXPECT_EQ(is_portal ? counts.portal_iteration : counts.cell_iteration,
                id_in(json, "iteration"));
      EXPECT_EQ(is_portal ? counts.portal_records : counts.cell_records, id_in(json, "count"));
      expect_each(store.list(0, ~0U, {}), at(json, "records"),
                  [&](const Entry& entry, JsonValue record) {
                    const Bytes bytes = store.read(entry);
                    EXPECT_EQ(entry.id, id_in(record, "id"));
                    EXPECT_EQ(bytes.size(), id_in(record, "size"));
                    EXPECT_EQ(crc32_z(0, bytes.data(), bytes.size()), id_in(record, "crc32"));
                    EXPECT_EQ(store.find(entry.id), bytes);
                  });
    });
  }
  EXPECT_EQ(counts.scenery, 485U);
  EXPECT_EQ(counts.cells, 13U);
  EXPECT_EQ(counts.landblocks, files.landblock_ids()->size());
  for (const DataProblem& problem : *files.problems()) ADD_FAILURE() << problem.message;
}

TEST_F(MadeUpWorld, HasItsTerrainAndBuildings) {
  with_expected("landblocks", [&](JsonValue document) {
    for (const JsonValue json : at(document, "landblocks")) {
      const auto id = static_cast<LandblockId>(id_in(json, "landblock"));
      EXPECT_TRUE(*files.has_landblock(id));
      const Landblock landblock = *files.landblock(id);
      const LandblockDef& def = landblock.def();
      expect_each(def.terrain->heights, at(json, "heights"), expect_length);
      std::bitset<81> wet;
      for (const std::uint32_t vertex : ids_in(at(json, "wet"))) wet.set(vertex);
      EXPECT_EQ(def.terrain->wet, wet);
      EXPECT_EQ(def.terrain->wet.all(), at(json, "open_sea").boolean());
      expect_each(def.buildings, at(json, "buildings"),
                  [](const BuildingDef& building, JsonValue b) {
                    EXPECT_EQ(building.cell, id_in(b, "cell"));
                    EXPECT_EQ(building.entrances, ids_in(at(b, "entrances")));
                    expect_frame(building.origin, building.rotation, b);
                    expect_mesh(building.shape.def().mesh, at(b, "shell"),
                                {building.origin, building.rotation});
                  });
      std::vector<RestrictionDef> outdoors = def.restrictions;
      std::erase_if(outdoors, [](const auto& item) { return !physics::is_outdoor(item.cell); });
      expect_each(outdoors, at(json, "restrictions"), [](const RestrictionDef& item, JsonValue r) {
        EXPECT_EQ(item.cell, id_in(r, "cell"));
        EXPECT_EQ(item.object, id_in(r, "object"));
      });
    }
  });
  EXPECT_FALSE(*files.has_landblock(0xA9B4));
  EXPECT_EQ(files.landblock(0xA9B4).error().message,
            "client_cell_1.dat: record 0xA9B4FFFF: there is no such record");
}

TEST_F(MadeUpWorld, HasItsStaticsAndSceneryInOrder) {
  const auto compare = [&](JsonValue json, JsonValue cells) {
    const auto id = static_cast<LandblockId>(id_in(json, "landblock"));
    std::vector<JsonValue> expected;
    for (const JsonValue item : at(json, "statics")) expected.push_back(item);
    for (const JsonValue cell : cells) {
      if (physics::landblock_of(id_in(cell, "id")) != id) continue;
      for (const JsonValue item : at(cell, "statics")) expected.push_back(item);
    }
    for (const JsonValue item : at(json, "scenery")) expected.push_back(item);

    LandblockDraft all = draft(id);
    all.statics.insert(all.statics.end(), all.scenery.begin(), all.scenery.end());
    ASSERT_EQ(all.statics.size(), expected.size());
    const Landblock landblock = *files.landblock(id);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
      SCOPED_TRACE(expected[index].place());
      expect_placed(all.statics[index], expected[index]);
      if (at(expected[index], "collides_as").string() == "nothing") continue;
      expect_static(landblock.def().statics.at(kept++), expected[index]);
    }
    EXPECT_EQ(landblock.def().statics.size(), kept);
  };
  with_expected("landblocks", [&](JsonValue landblocks) {
    with_expected("cells", [&](JsonValue cells) {
      for (const JsonValue json : at(landblocks, "landblocks")) compare(json, at(cells, "cells"));
    });
  });
}

TEST_F(MadeUpWorld, HasItsCells) {
  with_expected("cells", [&](JsonValue document) {
    for (const JsonValue json : at(document, "cells")) {
      SCOPED_TRACE(json.place());
      const CellId id = id_in(json, "id");
      const Landblock landblock = *files.landblock(physics::landblock_of(id));
      const LandblockDef& def = landblock.def();
      const auto cell = std::ranges::find(def.cells, id, &CellDef::id);
      ASSERT_NE(cell, def.cells.end());
      expect_frame(cell->origin, cell->rotation, json);
      EXPECT_EQ(cell->seen_outside, at(json, "seen_outside").boolean());
      EXPECT_EQ(cell->visible, ids_in(at(json, "visible")));
      const auto guard = std::ranges::find(def.restrictions, id, &RestrictionDef::cell);
      EXPECT_EQ(guard != def.restrictions.end() ? guard->object : 0, id_in(json, "restriction"));

      const RoomShapeDef& room = cell->shape.def();
      expect_mesh(room.walls, at(json, "polygons"));
      expect_each(room.volume, at(json, "planes"), [](const Plane& plane, JsonValue p) {
        expect_each(std::array{plane.normal.x, plane.normal.y, plane.normal.z, plane.d}, p,
                    expect_length);
      });
      expect_each(cell->portals, at(json, "portals"), [&](const PortalDef& portal, JsonValue p) {
        EXPECT_EQ(portal.to, id_in(p, "to"));
        expect_face(room.walls.vertices, portal.polygon, at(p, "polygon"));
      });

      const auto environment = reader.read<Environment>(id_in(json, "environment"));
      const Environment::Shape& stored = environment.shapes.at(id_in(json, "shape"));
      RawMesh raw;
      VertexIndexer indexer(stored.vertices, raw.def.vertices);
      fill_in_tree_order(raw, indexer, stored.polygons, stored.tree, {reader.log()});
      EXPECT_THAT(raw.polygon_ids, testing::ElementsAreArray(ids_in(at(json, "polygon_ids"))));
    }
  });
}

TEST_F(MadeUpWorld, HasItsShapes) {
  with_expected("shapes", [&](JsonValue document) {
    for (const JsonValue json : at(document, "shapes")) {
      SCOPED_TRACE(json.place());
      const std::uint32_t id = id_in(json, "setup");
      const ShapeDef shape = *files.shape(id);
      expect_collision(*reader.model(id), json);
      expect_length(shape.radius, at(json, "radius"));
      expect_length(shape.height, at(json, "height"));
      expect_length(shape.step_up, at(json, "step_up"));
      expect_length(shape.step_down, at(json, "step_down"));
      EXPECT_EQ(shape.free_heading, at(json, "free_heading").boolean());
      expect_each(shape.spheres, at(json, "spheres"), [](const Sphere& sphere, JsonValue s) {
        expect_point(sphere.center, at(s, "center"));
        expect_length(sphere.radius, at(s, "radius"));
      });
      expect_each(shape.cylinders, at(json, "cylinders"), [](const Cylinder& part, JsonValue c) {
        expect_point(part.base, at(c, "base"));
        expect_length(part.radius, at(c, "radius"));
        expect_length(part.height, at(c, "height"));
      });
      expect_mesh(shape.mesh, at(json, "mesh"));
      expect_each(setup_of(reader, id).holding_locations, at(json, "holding_locations"),
                  [](const dat::Setup::Location& location, JsonValue l) {
                    EXPECT_EQ(location.key, id_in(l, "key"));
                    EXPECT_EQ(location.part, id_in(l, "part"));
                    expect_frame(location.frame.origin, location.frame.rotation, l);
                  });
      EXPECT_EQ(files.holding_locations(id)->size(), at(json, "holding_locations").size());
    }
  });
}

}  // namespace
}  // namespace cellstep::dat
