#include "managers/remote_motion.hpp"

#include "state/residence.hpp"

namespace cellstep::physics {

bool accept_sequence(Object& object, std::uint32_t sequence) {
  std::optional<std::uint32_t>& last = object.own_extras().last_report;
  if (last && static_cast<std::int32_t>(sequence - *last) <= 0) return false;
  last = sequence;
  return true;
}

ReportAnswer answer_report(const Object& object, const PositionReport& report, const Viewer& viewer,
                           const RuleContext& context) {
  if (report.teleport || !object.is_resident()) return ReportAnswer::teleport;
  if (object.id() == viewer.id) {
    return report.grounded && viewer.server_controlled ? ReportAnswer::interpolate
                                                       : ReportAnswer::only_leash;
  }
  if (!report.grounded) return ReportAnswer::ignore;
  const Object* player = context.others.find(viewer.id);
  const bool far =
      player != nullptr && distance(player->position(), object.position()) >= viewer_range;
  return far ? ReportAnswer::place : ReportAnswer::interpolate;
}

void arm_leash(Object& object, const Position& anchor) {
  const bool indoors = is_indoor(object.pose.cell);
  object.own_extras().constraint = Constraint::between(
      object.position(), anchor, indoors ? 5.0F : 10.0F, indoors ? 20.0F : 50.0F);
  wake(object);
}

}  // namespace cellstep::physics
