#include "formats/workloads/workload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/text/text.hpp"
#include "formats/workloads/workload_builder.hpp"

namespace cellstep::formats {
namespace {

std::uint32_t side_of_square(double area) {
  return static_cast<std::uint32_t>(std::ceil(std::sqrt(area)));
}

double rounded_to(double parts, double metres) { return std::round(metres * parts) / parts; }

/// A square of rolling landblocks, with an empty ring around it. Points are in metres from the
/// square's south-west corner.
class Hills {
 public:
  explicit Hills(std::uint32_t side) : side_(side) {
    // The library's sine and cosine, by way of a rotation, are the same on every machine.
    const auto turned = [](double radians) {
      return upright(static_cast<float>(std::fmod(radians * 360 / std::numbers::pi, 720)));
    };
    for (std::uint32_t vertex = 0; vertex <= (side + 2) * 8; ++vertex) {
      east_wave_.push_back(-3 * turned(vertex * 0.37).z);
      north_wave_.push_back(3 * turned(vertex * 0.29).w);
    }
  }

  [[nodiscard]] std::uint32_t side() const { return side_; }

  /// The id of a landblock, counting from the corner of the ring.
  static LandblockId landblock(std::uint32_t column, std::uint32_t row) {
    return static_cast<LandblockId>((0x20 + column) << 8U | (0x20 + row));
  }

  /// Just above the ground.
  [[nodiscard]] Position at(double x, double y) const {
    x = rounded_to(100, x + landblock_metres);
    y = rounded_to(100, y + landblock_metres);
    const auto i = static_cast<std::uint32_t>(x / cell_metres);
    const auto j = static_cast<std::uint32_t>(y / cell_metres);
    const double z =
        rounded_to(1000, ground(i, j, x / cell_metres - i, y / cell_metres - j) + 0.05);
    return {CellId{landblock(i / 8, j / 8)} << 16U | (i % 8 * 8 + j % 8 + 1),
            {static_cast<float>(std::fmod(x, landblock_metres)),
             static_cast<float>(std::fmod(y, landblock_metres)), static_cast<float>(z)}};
  }

  void add_to(Scenario& scenario) const {
    for (std::uint32_t column = 0; column < side_ + 2; ++column) {
      for (std::uint32_t row = 0; row < side_ + 2; ++row) {
        TerrainDef terrain;
        for (std::uint32_t vertex = 0; vertex < terrain.heights.size(); ++vertex) {
          terrain.heights.at(vertex) =
              static_cast<float>(height(column * 8 + vertex / 9, row * 8 + vertex % 9));
        }
        scenario.landblocks.push_back(must(Landblock::build({landblock(column, row), terrain})));
      }
    }
  }

 private:
  [[nodiscard]] double height(std::uint32_t i, std::uint32_t j) const {
    return static_cast<double>(2 * std::round(20 + east_wave_[i] + north_wave_[j]));
  }

  /// The higher of the two ways to split a cell, so that a spawn is never under the terrain.
  [[nodiscard]] double ground(std::uint32_t i, std::uint32_t j, double u, double v) const {
    const double sw = height(i, j);
    const double se = height(i + 1, j);
    const double nw = height(i, j + 1);
    const double ne = height(i + 1, j + 1);
    const double rising =
        u > v ? sw + u * (se - sw) + v * (ne - se) : sw + v * (nw - sw) + u * (ne - nw);
    const double falling = u + v < 1 ? sw + u * (se - sw) + v * (nw - sw)
                                     : ne + (1 - u) * (nw - ne) + (1 - v) * (se - ne);
    return std::max(rising, falling);
  }

  std::uint32_t side_;
  std::vector<float> east_wave_;
  std::vector<float> north_wave_;
};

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
    const std::uint32_t block = pack / 20;
    const std::uint32_t slot = pack % 20;
    const std::uint32_t east = block % hills.side() * landblock_metres + 19 + slot % 5 * 38;
    const std::uint32_t north = block / hills.side() * landblock_metres + 24 + slot / 5 * 48;
    const double x = east + b.random.within(8);
    const double y = north + b.random.within(8);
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
    } else {
      build_outdoors(builder, name).add_to(scenario);
    }
    scenario.script.shrink_to_fit();
    return std::move(scenario);
  });
}

}  // namespace cellstep::formats
