#pragma once

#include "formats/scenario/json_decoder.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::formats {

/// Reads one entry of `commands`, and checks its numbers. Throws `Failure`.
[[nodiscard]] ScriptEntry read_entry(JsonDecoder& decoder, JsonValue json);

/// Reads one entry of `objects`, and checks its numbers. Throws `Failure`.
[[nodiscard]] InitialObject read_initial_object(JsonDecoder& decoder, JsonValue json);

}  // namespace cellstep::formats
