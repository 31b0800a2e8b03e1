// What files call each enumerator.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "cellstep/camera_def.hpp"
#include "cellstep/events.hpp"
#include "cellstep/stats.hpp"

namespace cellstep::formats {

struct Name {
  template <class Enum>
  constexpr Name(Enum enumerator, std::string_view word)
      : value(static_cast<std::uint32_t>(enumerator)), text(word) {}

  std::uint32_t value;
  std::string_view text;
};
using Names = std::span<const Name>;

/// The `forward` key of the `motion` command.
enum class Pace : std::uint8_t { none, walk, run, back, always_run };
/// Its `sidestep` and `turn` keys.
enum class Side : std::uint8_t { none, left, right };

// The argument only picks the enumeration.
Names names_of(CameraInput);
Names names_of(ClaimFault);
Names names_of(ClientVerdict);
Names names_of(CombatMode);
Names names_of(ErrorCode);
Names names_of(Flag);
Names names_of(HoldKey);
Names names_of(HookDirection);
Names names_of(HookKind);
Names names_of(Kind);
Names names_of(Motion);
Names names_of(MoveResult);
Names names_of(Pace);
Names names_of(Phase);
Names names_of(PlacementError);
Names names_of(PlacementFlag);
Names names_of(Presence);
Names names_of(Refusal);
Names names_of(Residence);
Names names_of(Rules);
Names names_of(Side);
Names names_of(TargetStatus);

/// An enumerator's name.
template <class Enum>
[[nodiscard]] std::string_view name_of(Enum enumerator) {
  for (const Name& name : names_of(enumerator)) {
    if (name.value == static_cast<std::uint32_t>(enumerator)) return name.text;
  }
  return "unknown";
}

/// The value that `word` names, or an error that calls it an unknown `what`.
[[nodiscard]] Result<std::uint32_t> value_named(Names names, std::string_view what,
                                                std::string_view word);

}  // namespace cellstep::formats
