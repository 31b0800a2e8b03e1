#include "run_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/json_writer.hpp"
#include "formats/text/names.hpp"

namespace cellstep::cli {
namespace {

using formats::JsonWriter;
using formats::Parallelism;
using formats::projected_cores;

/// A sum shared among `count`, which may be none.
double per(double sum, std::size_t count) {
  return sum / static_cast<double>(std::max<std::size_t>(1, count));
}

double megabytes(std::size_t bytes) { return static_cast<double>(bytes) / 1e6; }

template <class Visit>
void for_each_row(const formats::Projection& projection, const Visit& visit) {
  for (const formats::Name& phase : formats::names_of(Phase{})) {
    visit(phase.text, projection.of(static_cast<Phase>(phase.value)));
  }
  visit("tick", projection.whole());
}

void write_projection(const formats::Projection& projection, std::size_t ticks, JsonWriter& json) {
  json.key("profile").open('{');
  for_each_row(projection, [&](std::string_view name, const Parallelism& row) {
    json.key(name).open('{').key("work_ms").rounded(per(row.work_ms, ticks), 6);
    json.key("span_ms").rounded(per(row.span_ms, ticks), 6);
    json.key("serial_share").rounded(row.serial_share(), 4).key("projected_speed_up").open('{');
    for (std::size_t index = 0; index < projected_cores.size(); ++index) {
      json.key(std::to_string(projected_cores.at(index))).rounded(row.speed_up(index), 2);
    }
    json.close('}').close('}');
  });
  json.close('}');
}

std::string projection_table(const formats::Projection& projection, std::size_t ticks) {
  std::string text = fmt::format("\n{:38}speed-up by cores (a projection)\n{:9}{:>9}{:>9}{:>8}", "",
                                 "", "work ms", "span ms", "serial");
  for (const unsigned cores : projected_cores) text += fmt::format("{:>7}", cores);
  for_each_row(projection, [&](std::string_view name, const Parallelism& row) {
    text += fmt::format("\n{:9}{:9.3f}{:9.3f}{:7.1f}%", name, per(row.work_ms, ticks),
                        per(row.span_ms, ticks), 100 * row.serial_share());
    for (std::size_t index = 0; index < projected_cores.size(); ++index) {
      text += fmt::format("{:7.1f}", row.speed_up(index));
    }
  });
  return text + "\n";
}

}  // namespace

std::string as_json(const RunReport& report) {
  const auto& [mean_ms, p50_ms, p99_ms, phase_ms, mail, measured_ticks] = report.cost;
  JsonWriter json;
  json.open('{').key("objects").whole(report.objects);
  json.key("resident").whole(report.census.resident).key("lost").whole(report.census.lost);
  json.key("left_out").whole(report.left_out).key("ticks").whole(report.ticks);
  json.key("threads").whole(report.threads).key("hash").string(fmt::format("{:016x}", report.hash));
  json.key("mean_ms").rounded(mean_ms, 6).key("p50_ms").rounded(p50_ms, 6);
  json.key("p99_ms").rounded(p99_ms, 6).key("phase_ms").open('{');
  for (const formats::Name& phase : formats::names_of(Phase{})) {
    json.key(phase.text).rounded(phase_ms.at(phase.value), 6);
  }
  json.close('}').key("mail_per_tick").rounded(mail, 1);
  json.key("target_updates").whole(report.totals.target_updates);
  json.key("moves_done").whole(report.totals.moves_done);
  json.key("mean_path_m").rounded(per(report.totals.path_m, report.objects), 6);
  json.key("skipped_commands").whole(report.totals.skipped);
  json.key("failed_commands").whole(report.totals.failed);
  json.key("world_bytes").whole(report.world_bytes).key("peak_rss_bytes").whole(report.peak_bytes);
  json.key("load_s").rounded(report.load_s, 3);
  if (report.projection) write_projection(*report.projection, measured_ticks, json);
  formats::TextOutput output;
  json.close('}').end_line().flush(output);
  return output.text();
}

std::string as_summary(const RunReport& report) {
  const formats::TickCost& cost = report.cost;
  const formats::Totals& totals = report.totals;
  const double budget_ms = 1000 / report.tick_rate;
  std::string text = fmt::format(
      "objects  {} ({} resident, {} lost, {} left out), loaded in {:.1f} s\n", report.objects,
      report.census.resident, report.census.lost, report.left_out, report.load_s);
  text += fmt::format(
      "ticks    {} on {}\n", report.ticks,
      report.threads == 1 ? "1 thread" : fmt::format("up to {} threads", report.threads));
  text += fmt::format(
      "tick     {:.2f} ms, {:.0f}% of the {:.0f} ms budget (p50 {:.2f}, p99 {:.2f})\nphases  ",
      cost.mean_ms, 100 * cost.mean_ms / budget_ms, budget_ms, cost.p50_ms, cost.p99_ms);
  for (const formats::Name& phase : formats::names_of(Phase{})) {
    text += fmt::format("{} {} {:.2f}", phase.value == 0 ? "" : ",", phase.text,
                        cost.phase_ms.at(phase.value));
  }
  text += fmt::format(" ms\nmail     {:.0f} messages a tick\n", cost.mail);
  text += fmt::format("totals   {} target updates, {} moves done, {:.2f} m of path an object\n",
                      totals.target_updates, totals.moves_done, per(totals.path_m, report.objects));
  if (totals.skipped + totals.failed > 0) {
    text += fmt::format("commands {} skipped for want of their object, {} failed\n", totals.skipped,
                        totals.failed);
  }
  text += fmt::format("memory   {:.1f} MB in the world, {:.1f} MB in the process at its peak\n",
                      megabytes(report.world_bytes), megabytes(report.peak_bytes));
  text += fmt::format("hash     {:016x}\n", report.hash);
  if (report.projection) text += projection_table(*report.projection, cost.ticks);
  return text;
}

}  // namespace cellstep::cli
