#include "common/failure.hpp"
#include "formats/scenario/animation_writer.hpp"
#include "formats/scenario/command_schema.hpp"
#include "formats/scenario/geometry_schema.hpp"
#include "formats/scenario/geometry_writer.hpp"
#include "formats/scenario/json_encoder.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/text/json_reader.hpp"

namespace cellstep::formats {
namespace {

/// A file's name may hold any bytes, but a scenario may not.
void check_folder_name(const std::string& folder) {
  TextOutput text;
  JsonWriter().string(folder).flush(text);
  Input input = Input::of_text("name", text.text());
  if (caught([&] { read_json(input, [](JsonValue /*name*/) {}); })) return;
  throw Failure(ErrorCode::invalid_argument,
                folder + ": this name is not UTF-8, so a scenario cannot hold it");
}

class ScenarioWriter {
 public:
  ScenarioWriter(const Scenario& scenario, Output& output)
      : scenario_(scenario), output_(output), encoder_(json_, scenario.shapes) {}

  void write(const std::string& dat) {
    check_folder_name(dat);
    json_.open('{').key("version").whole(scenario_version);
    if (!scenario_.about.empty()) json_.key("about").string(scenario_.about);
    json_.key("tick_rate").number(scenario_.tick_rate).key("ticks").whole(scenario_.ticks);
    if (scenario_.seed != 0) json_.key("seed").whole(scenario_.seed);
    if (scenario_.rules != Rules::retail) json_.key("rules").string(name_of(scenario_.rules));
    if (!dat.empty()) json_.key("dat").string(dat);
    const std::vector<NamedShape> shapes_of_geometry = write_geometry(scenario_, json_, output_);
    if (!scenario_.unpublished.landblocks.empty() || !scenario_.unpublished.cells.empty()) {
      json_.wrap().key("unpublished");
      encoder_.write(scenario_.unpublished);
    }

    json_.wrap().key("shapes").open('{');
    write_shapes(scenario_.shapes);
    write_shapes(shapes_of_geometry);
    json_.close('}');
    write_motion_tables(scenario_.motion_tables, json_, output_);
    json_.wrap().key("objects").open('[');
    for (const InitialObject& object : scenario_.objects) write_object(object);
    json_.close(']').wrap().key("commands").open('[');
    for (std::size_t index = 0; index < scenario_.script.size(); ++index) {
      write_script_entry(scenario_.script[index]);
    }
    json_.close(']').close('}').end_line().flush(output_);
  }

 private:
  void write_shapes(const std::vector<NamedShape>& shapes) {
    for (const auto& [name, def] : shapes) {
      json_.wrap().key(name);
      encoder_.write(def);
    }
  }

  void write_object(const InitialObject& object) {
    json_.wrap();
    encoder_.write(object);
    json_.flush(output_);
  }

  void write_script_entry(const ScriptEntry& entry) {
    json_.wrap().open('{').key("tick").whole(entry.tick);
    if (entry.every != 0) json_.key("every").whole(entry.every);
    if (const auto* command = std::get_if<Command>(&entry.command)) {
      json_.key("object").whole(command->object);
      encoder_.write_named("do", command->action);
    } else {
      encoder_.write_named("do", std::get<HostCommand>(entry.command));
    }
    json_.close('}').flush(output_);
  }

  const Scenario& scenario_;
  Output& output_;
  JsonWriter json_;
  JsonEncoder encoder_;
};

}  // namespace

Result<> write_scenario(const Scenario& scenario, Output& output, const std::string& dat) {
  return caught([&] { ScenarioWriter(scenario, output).write(dat); });
}

}  // namespace cellstep::formats
