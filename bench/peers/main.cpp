// Runs a workload on Jolt, and prints its cost under the keys of `cellstep run --json`.
#include "stage.hpp"
// Jolt.h must come before the rest of Jolt.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/RegisterTypes.h>
#include <fmt/format.h>

#include <chrono>
#include <span>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "common/process.hpp"
#include "formats/report/measure.hpp"
#include "formats/text/json_writer.hpp"
#include "formats/text/text.hpp"
#include "formats/workloads/workload.hpp"

namespace cellstep::peers {
namespace {

struct Request {
  std::string_view workload;
  bool rigid = false;
  std::uint32_t objects = 0;
  std::uint32_t threads = 0;
  std::uint32_t ticks = 0;
};

[[noreturn]] void refuse() {
  throw Failure(ErrorCode::invalid_argument,
                "usage: jolt_peer field|siege rigid|character OBJECTS THREADS TICKS");
}

Request parse(std::span<char*> arguments) {
  const std::vector<std::string_view> words(arguments.begin(), arguments.end());
  if (words.size() != 6 || (words[1] != "field" && words[1] != "siege")) refuse();
  if (words[2] != "rigid" && words[2] != "character") refuse();
  const auto count = [](std::string_view word, std::uint32_t most) {
    const std::uint64_t value = formats::parse_whole(word).value_or(0);
    if (value == 0 || value > most) refuse();
    return static_cast<std::uint32_t>(value);
  };
  return {words[1], words[2] == "rigid", count(words[3], limits::max_workload_objects),
          count(words[4], limits::max_threads), count(words[5], limits::max_ticks)};
}

void print_report(const Request& request, const formats::TickCost& cost, double path_m) {
  formats::JsonWriter json;
  json.open('{').key("version").string(
      fmt::format("{}.{}.{}", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH));
  json.key("objects").whole(request.objects).key("ticks").whole(request.ticks);
  json.key("threads").whole(request.threads).key("mean_ms").rounded(cost.mean_ms, 6);
  json.key("p50_ms").rounded(cost.p50_ms, 6).key("p99_ms").rounded(cost.p99_ms, 6);
  json.key("mean_path_m").rounded(path_m / request.objects, 6);
  json.key("peak_rss_bytes").whole(peak_resident_bytes());
  formats::FileOutput output("-");
  json.close('}').end_line().flush(output);
  output.commit();
}

void run(const Request& request) {
  const auto scenario = must(formats::make_workload(request.workload, request.objects));
  Crowd crowd(scenario, MapFrame(scenario));
  // The calling thread works too, while it waits.
  JPH::JobSystemThreadPool jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                static_cast<int>(request.threads) - 1);
  const auto movers = request.rigid ? make_rigid_capsules(scenario, crowd.walkers, jobs)
                                    : make_characters(scenario, crowd.walkers, jobs);

  formats::TickMeter meter(request.ticks);
  std::vector<JPH::Vec3> before(request.objects);
  double path_m = 0;
  for (std::uint32_t tick = 1; tick <= request.ticks; ++tick) {
    crowd.steer(tick);
    for (std::size_t n = 0; n < before.size(); ++n) before[n] = crowd.walkers[n].feet;
    const auto start = std::chrono::steady_clock::now();
    movers->step(crowd.walkers);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    meter.add(took.count(), {});
    for (std::size_t n = 0; n < before.size(); ++n) {
      path_m += (crowd.walkers[n].feet - before[n]).Length();
    }
  }
  print_report(request, meter.cost(), path_m);
}

}  // namespace
}  // namespace cellstep::peers

int main(int argc, char** argv) {
  using namespace cellstep;
  JPH::RegisterDefaultAllocator();
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  const Result<> result = caught([&] {
    peers::run(peers::parse({argv, static_cast<std::size_t>(argc)}));
  });
  if (!result) fmt::print(stderr, "jolt_peer: {}\n", result.error().message);
  return result ? 0 : 1;
}
