// What to do with an authoritative position report: docs/rules/position-managers.md.
#pragma once

#include <cstdint>
#include <optional>

#include "state/context.hpp"

namespace cellstep::physics {

/// A client keeps objects awake, and glides them to their reports, within this many metres.
inline constexpr float viewer_range = 96;

struct PositionReport {
  bool teleport = false;
  bool grounded = true;
};

/// The client's own player, if the world has one.
struct Viewer {
  ObjectId id = 0;
  bool server_controlled = false;
};

enum class ReportAnswer : std::uint8_t { ignore, only_leash, teleport, place, interpolate };

/// Records a report's sequence number, unless it is stale.
bool accept_sequence(Object& object, std::uint32_t sequence);

ReportAnswer answer_report(const Object& object, const PositionReport& report, const Viewer& viewer,
                           const RuleContext& context);

/// Constrains the object about `anchor`, more tightly indoors.
void arm_leash(Object& object, const Position& anchor);

}  // namespace cellstep::physics
