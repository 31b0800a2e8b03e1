// Motion tables that a scenario takes from the data files.
#include "fixture.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::dat::writer {
namespace {

class ScenarioTables : public testing::Test, protected TinyWorld {
 protected:
  static constexpr std::uint32_t low_table = 0x09000001;
  static constexpr std::uint32_t high_table = 0x09000002;

  ScenarioTables() { cairn.motion_table = low_table; }

  /// The tiny world, and two tables that hold a model's first part 10 m and 20 m up.
  [[nodiscard]] DataFiles files_with_tables() const {
    constexpr std::uint32_t lift = 0x03000001;
    Records all = records();
    Packer animation = Packer().u32(lift).u32(0).u32(1).u32(2);
    for (const float height : {10.0F, 20.0F}) animation.put(Frame{{0, 0, height}}).u32(0);
    all.portal[lift] = animation.bytes;
    for (const std::uint32_t table_id : {low_table, high_table}) {
      Packer table = Packer().u32(table_id).u32(motions::non_combat).u32(1).put(StyleDef{});
      const ClipDef clip{lift, table_id == low_table ? 0 : 1};
      all.portal[table_id] = table.u32(1).u32(0x003D0003).u32(1).put(clip).zeros(8).bytes;
    }
    return files_of(all);
  }

  /// A scenario of one cairn, with more keys for the object and for the top level.
  [[nodiscard]] Result<formats::Scenario> cairn_with(const std::string& keys,
                                                     const std::string& top = "") const {
    formats::Input input = formats::Input::of_text(
        "s.json", "{" + top + R"("ticks": 1, "dat": ".", "objects": [{)" + keys +
                      R"("id": 1, "cell": 1, "origin": [0, 0, 0], "setup": )" +
                      std::to_string(cairn_id) + "}]}");
    return formats::read_scenario(
        input, [&](const std::string& /*folder*/) { return files_with_tables(); });
  }
};

TEST_F(ScenarioTables, AnObjectsTableIsLoadedAndPosesItsMesh) {
  for (const auto& [keys, table, top] : std::vector<std::tuple<std::string, std::uint32_t, float>>{
           {"", low_table, 11},
           {R"("motion_table": "0x09000002",)", high_table, 21},
           {R"("motion_table": 0,)", 0, 2},
           {R"("kind": "static",)", 0, 2}}) {
    SCOPED_TRACE(keys);
    const formats::Scenario scenario = must(cairn_with(keys));
    EXPECT_EQ(scenario.objects.at(0).motion_table, table);
    EXPECT_THAT(scenario.motion_tables, SizeIs(table != 0 ? 1 : 0));
    ASSERT_THAT(scenario.shapes, SizeIs(1));
    EXPECT_FLOAT_EQ(std::ranges::max(scenario.shapes[0].def.mesh.vertices, {}, &Vec3::z).z, top);
    formats::TextOutput file;
    EXPECT_TRUE(formats::write_scenario(scenario, file));
  }
}

TEST_F(ScenarioTables, TheScenariosOwnTableHidesThatOfTheFiles) {
  const formats::Scenario scenario = must(cairn_with("", R"(
      "animations": [{"id": 7, "frames": 1}],
      "motion_tables": [{"id": "0x09000001", "default_style": 1,
        "styles": [{"style": 1, "default": 2}],
        "cycles": [{"style": 1, "motion": 2, "clips": [{"animation": 7}]}]}],)"));
  EXPECT_EQ(scenario.objects.at(0).motion_table, low_table);
  ASSERT_THAT(scenario.motion_tables, SizeIs(1));
  EXPECT_EQ(scenario.motion_tables[0].def().default_style, 1U);
}

TEST_F(ScenarioTables, AMissingTableIsAnErrorOnlyIfItIsNeeded) {
  EXPECT_THAT(error_of(cairn_with("", R"("shapes": {"a": {"motion_table": "0x09000003"}},)")),
              AllOf(HasSubstr("s.json:1: shapes.a.motion_table: "), HasSubstr("0x09000003")));
  cairn.motion_table = 0x09000003;
  EXPECT_THAT(error_of(cairn_with("")),
              AllOf(HasSubstr("s.json:1: objects[0].setup: "), HasSubstr("0x09000003")));
  EXPECT_TRUE(cairn_with(R"("motion_table": 0,)"));
}

}  // namespace
}  // namespace cellstep::dat::writer
