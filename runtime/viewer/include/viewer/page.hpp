// A run as one web page: docs/viewer.md.
//
//     Page page({.title = "siege"}, {});
//     while (page.add_tick(world, world.stats().phase_ms) && world.tick() < 90) must(world.step());
//     page.write(scenario.shapes, output);
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cellstep/world.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/text/output.hpp"

namespace cellstep::viewer {

/// How many objects a region holds at first, unless it is given a radius.
inline constexpr std::size_t default_objects = 1000;
/// How many ticks follow the first, unless the last is given.
inline constexpr std::uint32_t default_ticks = 900;

/// What the page says of its source. It is shown as text, whatever it holds.
struct Caption {
  std::string title{};
  std::string about{};
};

/// A tick's wall time, by `Phase`.
using PhaseTimes = std::array<double, phase_count>;

/// The square of the map to keep. With nothing given, a small run is kept whole.
struct RegionChoice {
  std::optional<ObjectId> around{};
  std::optional<LandblockId> landblock{};
  std::optional<std::uint32_t> radius{};  ///< metres from the middle to each side
};

/// Gathers consecutive ticks of a world. Every function throws `Failure`.
class Page {
 public:
  Page(Caption caption, const RegionChoice& choice);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page();

  /// Takes the tick that the world has reached. Answers whether there is room for another.
  bool add_tick(const World& world, const PhaseTimes& phase_ms);
  /// Adds a sentence on what the page leaves out.
  void remark(std::string sentence);
  /// Those sentences, and the page's own about its region.
  [[nodiscard]] std::vector<std::string> remarks() const;

  /// `shapes` are those of the world, by `ShapeId`.
  void write(std::span<const formats::NamedShape> shapes, formats::Output& output) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cellstep::viewer
