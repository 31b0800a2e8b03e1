#pragma once

#include <vector>

#include "formats/json_writer.hpp"
#include "formats/scenario.hpp"

namespace cellstep::formats {

/// Writes the keys of a scenario's geometry into the open object, one entry a line. Returns the
/// shapes that its statics and buildings name, which the caller must add to `shapes`. Throws
/// `Failure`.
[[nodiscard]] std::vector<NamedShape> write_geometry(const Scenario& scenario, JsonWriter& json,
                                                     Output& output);

}  // namespace cellstep::formats
