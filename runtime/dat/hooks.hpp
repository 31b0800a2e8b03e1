// The hooks of animations and of Setups' placements: docs/rules/data-files.md, section 4.
#pragma once

#include <optional>

#include "cellstep/animation.hpp"
#include "dat/cursor.hpp"

namespace cellstep::dat {

/// The type and the direction, which every hook has.
inline constexpr std::size_t min_hook_bytes = 8;

/// Reads one hook of a frame. The result is empty if it can have no effect on a server.
std::optional<HookDef> read_hook(Cursor& in, std::uint32_t frame);

}  // namespace cellstep::dat
