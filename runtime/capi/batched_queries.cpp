#include <algorithm>
#include <memory>
#include <vector>

#include "cellstep/limits.hpp"
#include "common/working_memory.hpp"
#include "filter.hpp"
#include "handles.hpp"
#include "mirror.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

namespace {

/// The C++ forms of a call's arrays.
struct BatchCopies {
  std::vector<SightQuery> lines;
  std::vector<std::uint8_t> clear;
  std::vector<RadiusQuery> searches;
  NearbyLists lists;
};

/// A thread keeps them unless they are vast, so that its next call allocates nothing.
auto borrow_copies() {
  thread_local BatchCopies kept;
  const auto trim = [](BatchCopies* copies) {
    constexpr std::size_t most_bytes = 8 << 20;
    release_if_large(copies->lines, most_bytes);
    release_if_large(copies->searches, most_bytes);
    release_if_large(copies->lists.found, most_bytes);
  };
  return std::unique_ptr<BatchCopies, decltype(trim)>(&kept, trim);
}

template <class CQuery, class Query>
void read_queries(const CQuery* first, std::size_t count, std::size_t stride,
                  std::vector<Query>& queries) {
  if (count > limits::max_batch_queries) {
    reject("queries has " + std::to_string(count) + " elements, and the limit is " +
               std::to_string(limits::max_batch_queries),
           CELLSTEP_OVER_LIMIT);
  }
  check_size("queries", stride, first_size<CQuery>);
  check_array("queries", first, count, stride);
  queries.resize(count);
  std::size_t index = 0;
  try {
    for (; index < count; ++index) {
      // This is the serial part of a batch, so the usual stride takes the short way.
      mirror(stride == sizeof(CQuery) ? first[index]
                                      : read_element("it", first, index * stride, stride),
             queries[index]);
    }
  } catch (const Failure& failure) {
    reject_at("queries[" + std::to_string(index) + "]", failure);
  }
}

}  // namespace

cellstep_status cellstep_world_line_of_sight_batch(cellstep_world world,
                                                   const cellstep_sight_query* queries,
                                                   size_t query_count, size_t query_stride,
                                                   const cellstep_filter* filter,
                                                   cellstep_bool* clear) {
  return inspect(__func__, world, [&](const World& w) {
    const auto copies = borrow_copies();
    read_queries(queries, query_count, query_stride, copies->lines);
    check_array("clear", clear, query_count, sizeof *clear);
    must(w.line_of_sight_batch(copies->lines, copies->clear, read_filter(filter)));
    std::copy(copies->clear.begin(), copies->clear.end(), clear);
  });
}

cellstep_status cellstep_world_objects_within_batch(cellstep_world world,
                                                    const cellstep_radius_query* queries,
                                                    size_t query_count, size_t query_stride,
                                                    const cellstep_filter* filter, uint32_t* starts,
                                                    cellstep_nearby* found, size_t capacity,
                                                    size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    const auto copies = borrow_copies();
    read_queries(queries, query_count, query_stride, copies->searches);
    required(starts, "starts");
    const OutputArray output(found, capacity, stride, count);
    must(w.objects_within_batch(copies->searches, copies->lists, read_filter(filter)));
    std::copy(copies->lists.starts.begin(), copies->lists.starts.end(), starts);
    output.write(copies->lists.found, &mirrored<cellstep_nearby, Nearby>);
  });
}
