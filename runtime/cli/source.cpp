#include "source.hpp"

#include "common/failure.hpp"
#include "formats/workloads/animate.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep::cli {
namespace {

formats::Scenario load_workload(const SourceOptions& options) {
  constexpr std::uint32_t default_objects = 100'000;
  return must(formats::make_workload(options.workload.value(),
                                     options.objects.value_or(default_objects),
                                     options.seed.value_or(1)));
}

}  // namespace

formats::Scenario load_source(const SourceOptions& options) {
  formats::Scenario scenario = options.workload
                                   ? load_workload(options)
                                   : must(formats::load_scenario(options.file.value()));
  if (options.animated) formats::animate(scenario);
  return scenario;
}

}  // namespace cellstep::cli
