// Copies of the arrays in a caller's definitions.
#pragma once

#include <algorithm>
#include <vector>

#include "cellstep/limits.hpp"
#include "sized.hpp"

namespace cellstep::capi {

/// Converts each element of a caller's array. An error gains the element's name.
template <class T, class Convert>
auto read_list(std::string_view name, const T* first, std::size_t count, const Convert& convert,
               std::size_t stride = sizeof(T)) {
  std::vector<std::invoke_result_t<Convert, T>> list;
  if (count == 0) return list;
  // No list in a definition may be longer. The exact limits are checked when it is built.
  if (count > std::max({limits::max_mesh_vertices, limits::max_bsp_nodes, limits::max_statics,
                        limits::max_table_entries})) {
    reject(std::string(name) + " has " + std::to_string(count) + " elements", CELLSTEP_OVER_LIMIT);
  }
  check_size(name, stride, first_size<T>);
  check_array(name, first, count, stride);
  list.reserve(count);
  try {
    while (list.size() < count) {
      list.push_back(convert(read_element("it", first, list.size() * stride, stride)));
    }
  } catch (const Failure& failure) {
    reject_at(std::string(name) + "[" + std::to_string(list.size()) + "]", failure);
  }
  return list;
}

}  // namespace cellstep::capi
