// The checks on a query's input, which single and batched calls share.
#pragma once

#include <string>

#include "cellstep/limits.hpp"
#include "core/commands/preconditions.hpp"
#include "space/checks.hpp"

namespace cellstep::detail {

inline bool names_a_cell(const Position& point) {
  const CellId cell = claimed(point).cell;
  return point.cell != 0 && (physics::is_outdoor(cell) || physics::is_indoor(cell));
}

inline bool is_query_point(const Position& point) {
  const auto fits = [](float value) { return physics::abs(value) <= limits::max_coordinate; };
  return names_a_cell(point) && fits(point.origin.x) && fits(point.origin.y) &&
         fits(point.origin.z);
}

inline physics::Fault check_query_point(const char* name, const Position& point) {
  if (is_query_point(point)) return std::nullopt;
  if (names_a_cell(point)) return physics::check_vector(name, point.origin, limits::max_coordinate);
  return Error{ErrorCode::invalid_argument,
               std::string(name) + ": " + physics::hex(point.cell) + " is not the id of a cell"};
}

inline physics::Fault check_query_range(const char* name, float value) {
  return physics::check_range(name, value, 0, limits::max_search_radius);
}

inline physics::Fault check_line_end(const Position& from, const Position& to) {
  if (physics::Fault fault = check_query_point("to", to)) return fault;
  return check_query_range("the distance", physics::distance(from, to));
}

}  // namespace cellstep::detail
