#pragma once

#include <gmock/gmock.h>

#include "common/failure.hpp"
#include "dat/writer/records.hpp"
#include "dat/writer/tiny_world.hpp"
#include "dat/writer/world.hpp"

namespace cellstep::dat::writer {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

inline DataFiles files_of(const Records& records) {
  return must(DataFiles::from_records(records.source()));
}

/// The small world of `make_world`.
inline const Records& small_world() {
  static const Records records = [] {
    Records made;
    make_world({}, made.sink());
    return made;
  }();
  return records;
}

/// The tiny world's landblock, which must build.
inline LandblockDef tiny_def(const DataFiles& files) {
  return must(files.landblock(TinyWorld::id)).def();
}

/// Each as `KIND: MESSAGE`.
inline std::vector<std::string> problems_of(const DataFiles& files) {
  constexpr std::array kinds{"repaired: ", "dropped: ", "over_limit: ", "damaged: "};
  std::vector<std::string> lines;
  for (const DataProblem& problem : must(files.problems())) {
    lines.push_back(kinds.at(static_cast<std::size_t>(problem.kind)) + problem.message);
  }
  return lines;
}

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

}  // namespace cellstep::dat::writer
