#include "command_schema.hpp"
#include "encoder.hpp"
#include "formats/failure.hpp"
#include "formats/scenario.hpp"
#include "geometry_schema.hpp"

namespace cellstep::formats {
namespace {

class ScenarioWriter {
 public:
  ScenarioWriter(const Scenario& scenario, Output& output)
      : scenario_(scenario), output_(output), encoder_(json_, scenario.shapes) {}

  void write() {
    json_.open('{').key("version").whole(scenario_version);
    if (!scenario_.about.empty()) json_.key("about").string(scenario_.about);
    json_.key("tick_rate").number(scenario_.tick_rate).key("ticks").whole(scenario_.ticks);
    if (scenario_.seed != 0) json_.key("seed").whole(scenario_.seed);
    write_geometry();

    json_.wrap().key("shapes").open('{');
    for (const auto& [name, def] : scenario_.shapes) {
      json_.wrap().key(name);
      encoder_.write(def);
    }
    json_.close('}').wrap().key("objects").open('[');
    for (const InitialObject& object : scenario_.objects) write_entry(object);
    json_.close(']').wrap().key("commands").open('[');
    for (std::size_t index = 0; index < scenario_.script.size(); ++index) {
      write_cue(scenario_.script[index]);
    }
    json_.close(']').close('}').end_line().flush(output_);
  }

 private:
  void write_geometry() {
    write_list("terrain", [&](const LandblockDef& def) {
      if (def.terrain) write_entry(TerrainEntry{def.id, *def.terrain});
    });
    write_list("cells", [&](const LandblockDef& def) {
      for (const CellDef& cell : def.cells) write_entry(cell);
    });
    write_list("buildings", [&](const LandblockDef& def) {
      for (const BuildingDef& building : def.buildings) write_entry(building);
    });
    if (scenario_.unpublished.landblocks.empty() && scenario_.unpublished.cells.empty()) return;
    json_.wrap().key("unpublished");
    encoder_.write(scenario_.unpublished);
  }

  template <class WriteEntries>
  void write_list(std::string_view key, const WriteEntries& write_entries) {
    json_.wrap().key(key).open('[');
    for (const Landblock& landblock : scenario_.landblocks) write_entries(landblock.def());
    json_.close(']');
  }

  template <class T>
  void write_entry(const T& entry) {
    json_.wrap();
    encoder_.write(entry);
    json_.flush(output_);
  }

  void write_cue(const Cue& cue) {
    json_.wrap().open('{').key("tick").whole(cue.tick);
    if (cue.every != 0) json_.key("every").whole(cue.every);
    if (const auto* command = std::get_if<Command>(&cue.command)) {
      json_.key("object").whole(command->object);
      encoder_.write_named("do", command->action);
    } else {
      encoder_.write_named("do", std::get<HostCommand>(cue.command));
    }
    json_.close('}').flush(output_);
  }

  const Scenario& scenario_;
  Output& output_;
  JsonWriter json_;
  Encoder encoder_;
};

}  // namespace

Result<> write_scenario(const Scenario& scenario, Output& output) {
  return caught([&] { ScenarioWriter(scenario, output).write(); });
}

}  // namespace cellstep::formats
