#pragma once

#include <optional>
#include <string>

#include "formats/text/input.hpp"

namespace cellstep::conformance {

/// Where a trace first departs from a reference trace, if it does.
///
/// States must agree at every tick: position within 1 cm, heading within 0.1 degrees, and the same
/// contact flag and cell (either cell will do within 1 cm of an outdoor border). So must an
/// animated object's `style`, `substate`, `animation`, `pending` and `ethereal`. Each object must
/// have the same `target_update`, `move_done`, `placed`, `motion_done`, `animation_hook` and
/// `refused` events, in the same ticks and order. Other events and other keys are ignored.
[[nodiscard]] std::optional<std::string> first_difference(formats::Input reference,
                                                          formats::Input trace);

/// The same for a reference that has only states, and perhaps not those of every object. Positions
/// must agree within 1 mm, and cells exactly. The keys of animation are ignored.
[[nodiscard]] std::optional<std::string> first_state_difference(formats::Input reference,
                                                                formats::Input trace);

}  // namespace cellstep::conformance
