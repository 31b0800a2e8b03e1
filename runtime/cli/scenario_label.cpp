#include "scenario_label.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "console.hpp"

namespace cellstep::cli {
namespace {

constexpr std::string_view label_prefix = "scenario ";

}  // namespace

std::string label_of(formats::Scenario& scenario) {
  formats::Scenario plain;
  const auto swap_what_is_left_out = [&] {
    std::swap(scenario.about, plain.about);
    std::swap(scenario.ticks, plain.ticks);
    std::swap(scenario.rules, plain.rules);
  };
  formats::ChecksumOutput output;
  swap_what_is_left_out();
  const Result<> written = formats::write_scenario(scenario, output);
  swap_what_is_left_out();
  must(written);
  return fmt::format("{}{:08x}", label_prefix, output.checksum());
}

void warn_if_saved_from_another(const std::string& snapshot, const std::string& label) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(snapshot, absent)) return;  // a pipe can be read only once
  const SnapshotOrigin origin = must_read(snapshot_origin(snapshot));
  // Another release may write the same scenario in other words.
  if (origin.release != version() || !origin.label.starts_with(label_prefix)) return;
  if (origin.label == label) return;
  note(snapshot + ": warning: it was saved from another scenario, so the commands may not fit it");
}

}  // namespace cellstep::cli
