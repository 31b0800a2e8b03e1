#pragma once

#include "decoder.hpp"
#include "formats/scenario.hpp"

namespace cellstep::formats {

/// Reads one entry of `commands`, and checks its numbers. Throws `Failure`.
[[nodiscard]] Cue read_cue(Decoder& decoder, JsonValue json);

/// Reads one entry of `objects`, and checks its numbers. Throws `Failure`.
[[nodiscard]] InitialObject read_initial_object(Decoder& decoder, JsonValue json);

}  // namespace cellstep::formats
