#include "formats/workloads/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/text/text.hpp"
#include "formats/workloads/hills.hpp"
#include "formats/workloads/workload_builder.hpp"

namespace cellstep::formats {
namespace {

void order_runner(WorkloadBuilder& b, ObjectId runner) {
  const std::uint32_t start = b.random.whole(1, 30);
  const Motion turn = b.random.whole(0, 1) == 0 ? Motion::turn_left : Motion::turn_right;
  order_circling(b.scenario.script, start, runner, turn);
}

enum class PackLife : std::uint8_t { standing, hunting, churning };

/// One circling runner, three chasers and a patroller.
void add_pack(WorkloadBuilder& b, const Hills& hills, double x, double y, PackLife life) {
  const ObjectId runner = b.add_human(hills.at(x, y));
  const std::array chasers{b.add_human(hills.at(x + 6, y), 1.25F),
                           b.add_human(hills.at(x - 3, y + 5), 1.25F),
                           b.add_human(hills.at(x - 3, y - 5), 1.25F)};
  const Position post = hills.at(x + 9, y + 9);
  const ObjectId patroller = b.add_human(post);
  if (life == PackLife::standing) return;

  order_runner(b, runner);
  for (const ObjectId chaser : chasers) b.order_chase(chaser, runner);
  const std::uint32_t start = b.random.whole(1, 60);
  b.order(start, 240, patroller, MoveToPosition{hills.at(x - 9, y + 12)});
  b.order(start + 120, 240, patroller, MoveToPosition{post});
  if (life != PackLife::churning) return;

  const Position home = hills.at(x, y);
  b.order(start + 30, 90, runner, SetPosition{{home.cell, home.origin}});
  b.order(start + 45, 90, patroller, Despawn{});
  b.order(start + 46, 90, patroller, Spawn{b.scenario.objects.back().def});
}

/// Twenty packs a landblock, of which one in `active_one_in` leads that life.
Hills add_packs(WorkloadBuilder& b, PackLife life, std::uint32_t active_one_in = 1) {
  Hills hills(side_of_square(b.count / 100.0));
  for (std::uint32_t pack = 0; b.last_id < b.count; ++pack) {
    const auto [x, y] = hills.pack_site(pack, b.random);
    add_pack(b, hills, x, y, pack % active_one_in == 0 ? life : PackLife::standing);
  }
  return hills;
}

Hills add_grid(WorkloadBuilder& b, double spacing) {
  const std::uint32_t row = side_of_square(b.count);
  Hills hills(static_cast<std::uint32_t>(std::ceil((row * spacing + 1) / landblock_metres)));
  for (std::uint32_t n = 0; n < b.count; ++n) {
    const std::uint32_t north = n / row;
    b.add_human(hills.at(1 + n % row * spacing, 1 + north * spacing));
  }
  return hills;
}

Hills build_siege(WorkloadBuilder& b) {
  Hills hills = add_grid(b, std::clamp(190.0 / side_of_square(b.count), 1.2, 2.5));
  std::vector<ObjectId> runners;
  std::vector<bool> runs(b.count + 1);
  while (runners.size() < std::max(1U, b.count / 100)) {
    const ObjectId who = b.random.whole(1, b.count);
    if (!runs[who]) runners.push_back(who);
    runs[who] = true;
  }
  for (const ObjectId runner : runners) order_runner(b, runner);
  const auto last = static_cast<std::uint32_t>(runners.size() - 1);
  for (ObjectId who = 1; who <= b.count; ++who) {
    if (!runs[who]) b.order_chase(who, runners[b.random.whole(0, last)]);
  }
  return hills;
}

Hills build_hub(WorkloadBuilder& b) {
  Hills hills = add_grid(b, 19.2);
  order_runner(b, 1);
  for (ObjectId who = 2; who <= b.count; ++who) {
    b.order(b.random.whole(1, 30), 0, who, SetTarget{.target = 1, .quantum = 0.5F});
  }
  return hills;
}

/// Every other landblock is away for one second in four.
Hills build_streaming(WorkloadBuilder& b) {
  Hills hills = add_packs(b, PackLife::hunting);
  for (std::uint32_t column = 1; column <= hills.side(); ++column) {
    for (std::uint32_t row = 2 - column % 2; row <= hills.side(); row += 2) {
      const LandblockId id = Hills::landblock(column, row);
      const std::uint32_t start = b.random.whole(10, 129);
      b.scenario.script.add({start, 120, WithdrawLandblock{id}});
      b.scenario.script.add({start + 30, 120, PublishLandblock{id}});
    }
  }
  return hills;
}

Hills build_outdoors(WorkloadBuilder& b, std::string_view name) {
  b.scenario.shapes = {{"human", human_shape()}};
  if (name == "field") return add_packs(b, PackLife::hunting);
  if (name == "churn") return add_packs(b, PackLife::churning);
  if (name == "idle") return add_packs(b, PackLife::hunting, 100);
  if (name == "siege") return build_siege(b);
  if (name == "hub") return build_hub(b);
  if (name == "streaming") return build_streaming(b);
  throw Failure(ErrorCode::invalid_argument, unknown_word("workload", name, workload_names));
}

}  // namespace

Result<Scenario> make_workload(std::string_view name, std::uint32_t objects, std::uint64_t seed) {
  if (objects == 0 || objects > limits::max_workload_objects) {
    return Error{ErrorCode::over_limit, fmt::format("a workload has 1 to {} objects, not {}",
                                                    limits::max_workload_objects, objects)};
  }
  return caught([&] {
    WorkloadBuilder builder{objects, PythonRandom(seed)};
    Scenario& scenario = builder.scenario;
    scenario.about = fmt::format("{}, {} objects", name, objects);
    scenario.ticks = made_up_ticks;
    scenario.objects.reserve(objects);
    if (name == "dungeon") {
      build_dungeons(builder);
    } else if (name == "shard") {
      build_shard(scenario, objects, builder.random);
    } else {
      build_outdoors(builder, name).add_to(scenario);
    }
    scenario.script.shrink_to_fit();
    return std::move(scenario);
  });
}

}  // namespace cellstep::formats
