#pragma once

#include "cellstep/queries.hpp"
#include "sized.hpp"

namespace cellstep::capi {

/// A null filter lets everything through.
inline Filter read_filter(const cellstep_filter* given) {
  if (given == nullptr) return {};
  const cellstep_filter from = read_sized(given, "filter");
  check_array("filter.ignore", from.ignore, from.ignore_count, sizeof *from.ignore);
  return {Kinds::from_bits(from.kinds), {from.ignore, from.ignore_count}, from.through_walls != 0};
}

}  // namespace cellstep::capi
