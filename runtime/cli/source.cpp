#include "source.hpp"

#include "common/failure.hpp"
#include "formats/workloads/animate.hpp"
#include "formats/workloads/workload.hpp"
#include "place.hpp"

namespace cellstep::cli {
namespace {

formats::Scenario load_workload(const SourceOptions& options) {
  constexpr std::uint32_t default_objects = 100'000;
  return must(formats::make_workload(options.workload.value(),
                                     options.objects.value_or(default_objects),
                                     options.seed.value_or(1)));
}

formats::Scenario load_file(const std::string& path) {
  std::optional<DataFiles> files;
  formats::Input input = formats::Input::open(path);
  formats::Scenario scenario = must(formats::read_scenario(input, [&](const std::string& folder) {
    Result<DataFiles> opened = formats::data_files_beside(path)(folder);
    if (opened) files = *opened;
    return opened;
  }));
  if (files) note_losses(*files);
  return scenario;
}

}  // namespace

formats::Scenario load_source(const SourceOptions& options) {
  formats::Scenario scenario =
      options.workload ? load_workload(options) : load_file(options.file.value());
  if (options.animated) formats::animate(scenario);
  if (options.rules) scenario.rules = *options.rules;
  return scenario;
}

}  // namespace cellstep::cli
