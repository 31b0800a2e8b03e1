#include "trace_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "formats/text/json_reader.hpp"
#include "formats/text/text.hpp"

namespace cellstep::conformance {
namespace {

using formats::JsonValue;
using Point = std::array<double, 3>;

constexpr double tolerance_m = 0.01;
constexpr double fine_tolerance_m = 0.001;
constexpr double tolerance_degrees = 0.1;

struct TracedState {
  std::uint64_t cell = 0;
  Point origin{};
  double heading = 0;
  bool contact = false;
  std::string animation{};  ///< the values that only an animated object has
};

struct TracedEvent {
  std::string exact{};  ///< its kind, and the values that must be equal
  std::array<std::optional<Point>, 2> points{};
};

/// One object at one tick.
struct Moment {
  std::optional<TracedState> state{};
  std::vector<TracedEvent> events{};
  std::string lines{};
};
using Moments = std::map<std::pair<std::uint64_t, std::uint64_t>, Moment>;

JsonValue at(JsonValue row, std::string_view key) { return row.find(key).value(); }
std::uint64_t id_at(JsonValue row, std::string_view key) { return at(row, key).whole(0, ~0U); }

std::optional<Point> point_at(JsonValue row, std::string_view key) {
  const std::optional<JsonValue> json = row.find(key);
  if (!json) return std::nullopt;
  Point point{};
  std::size_t axis = 0;
  for (const JsonValue number : *json) point.at(axis++) = number.wide_real();
  return point;
}

/// The values of those keys that the row has, as text in which equal ids are spelt alike.
std::string values_at(JsonValue row, std::initializer_list<std::string_view> keys) {
  std::string text;
  for (const std::string_view key : keys) {
    const std::optional<JsonValue> json = row.find(key);
    if (!json) continue;
    const formats::JsonType type = json->type();
    if (type == formats::JsonType::boolean) {
      text += fmt::format("{}={} ", key, json->boolean());
    } else if (type == formats::JsonType::string && !formats::parse_whole(json->string())) {
      text += fmt::format("{}={} ", key, json->string());
    } else {
      text += fmt::format("{}={} ", key, id_at(row, key));
    }
  }
  return text;
}

/// What must be equal in an event, or nothing for a kind that is not compared.
std::string exact_part(JsonValue row, std::string_view event) {
  if (event == "target_update") return values_at(row, {"event", "target", "status"});
  if (event == "move_done" || event == "placed") return values_at(row, {"event", "result"});
  if (event == "motion_done") return values_at(row, {"event", "motion", "finished"});
  if (event == "animation_hook") return values_at(row, {"event", "hook", "animation", "frame"});
  if (event == "refused") return values_at(row, {"event", "reason"});
  return "";
}

TracedState state_in(JsonValue row) {
  return {id_at(row, "cell"), point_at(row, "origin").value(), at(row, "heading").wide_real(),
          at(row, "contact").boolean(),
          values_at(row, {"style", "substate", "animation", "pending", "ethereal"})};
}

void add_row(JsonValue row, const std::string& line, Moments& moments) {
  const std::optional<JsonValue> event = row.find("event");
  const std::string exact = event ? exact_part(row, event->string()) : "";
  if (event && exact.empty()) return;
  Moment& moment = moments[{id_at(row, "tick"), id_at(row, "object")}];
  moment.lines += "\n  " + line;
  if (event) {
    moment.events.push_back({exact, {point_at(row, "position"), point_at(row, "interpolated")}});
  } else {
    moment.state = state_in(row);
  }
}

Moments read_moments(formats::Input& trace) {
  Moments moments;
  while (!trace.at_end()) {
    std::string line;
    while (!trace.at_end() && !trace.skip('\n')) line += trace.take();
    formats::Input row = formats::Input::of_text(trace.name(), line);
    formats::read_json(row, [&](JsonValue json) { add_row(json, line, moments); });
  }
  return moments;
}

bool are_near(const Point& a, const Point& b, double tolerance = tolerance_m) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) <= tolerance;
}

Point on_map(const TracedState& state) {
  const auto& [x, y, z] = state.origin;
  return {static_cast<double>(state.cell >> 24U) * 192 + x,
          static_cast<double>(state.cell >> 16U & 0xFFU) * 192 + y, z};
}

bool same_state(const TracedState& want, const TracedState& got) {
  const auto on_border = [](double v) { return std::abs(std::remainder(v, 24)) <= tolerance_m; };
  const bool either_cell =
      (want.cell & 0xFFFFU) < 0x100 && (on_border(want.origin[0]) || on_border(want.origin[1]));
  return are_near(on_map(want), on_map(got)) && (want.cell == got.cell || either_cell) &&
         std::abs(std::remainder(want.heading - got.heading, 360)) <= tolerance_degrees &&
         want.contact == got.contact;
}

bool same_event(const TracedEvent& want, const TracedEvent& got) {
  return want.exact == got.exact &&
         std::equal(want.points.begin(), want.points.end(), got.points.begin(),
                    [](const auto& a, const auto& b) { return !a || (b && are_near(*a, *b)); });
}

bool same_moment(const Moment& want, const Moment& got) {
  return std::equal(want.events.begin(), want.events.end(), got.events.begin(), got.events.end(),
                    same_event) &&
         (want.state ? got.state && same_state(*want.state, *got.state) &&
                           want.state->animation == got.state->animation
                     : !got.state);
}

bool same_fine_state(const Moment& want, const Moment& got) {
  return want.state && got.state && same_state(*want.state, *got.state) &&
         want.state->cell == got.state->cell &&
         are_near(want.state->origin, got.state->origin, fine_tolerance_m);
}

std::optional<std::string> first_mismatch(const Moments& wanted, Moments& found,
                                          bool (*agree)(const Moment&, const Moment&)) {
  for (const auto& [key, want] : wanted) {
    const Moment& got = found[key];
    if (agree(want, got)) continue;
    return fmt::format("tick {}, object {}: expected{}\ngot{}", key.first, key.second, want.lines,
                       got.lines);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> first_difference(formats::Input reference, formats::Input trace) {
  Moments wanted = read_moments(reference);
  Moments found = read_moments(trace);
  for (const auto& entry : found) wanted.try_emplace(entry.first);
  return first_mismatch(wanted, found, same_moment);
}

std::optional<std::string> first_state_difference(formats::Input reference, formats::Input trace) {
  const Moments wanted = read_moments(reference);
  if (wanted.empty()) return "the reference is empty";
  Moments found = read_moments(trace);
  return first_mismatch(wanted, found, same_fine_state);
}

}  // namespace cellstep::conformance
