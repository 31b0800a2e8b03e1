#pragma once

#include <vector>

#include "formats/scenario/scenario.hpp"
#include "formats/text/json_writer.hpp"

namespace cellstep::formats {

/// Writes the keys of a scenario's geometry into the open object, one entry a line. Returns the
/// shapes that its statics and buildings name, which the caller must add to `shapes`. Throws
/// `Failure`.
[[nodiscard]] std::vector<NamedShape> write_geometry(const Scenario& scenario, JsonWriter& json,
                                                     Output& output);

}  // namespace cellstep::formats
