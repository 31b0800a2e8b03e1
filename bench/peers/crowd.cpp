#include "crowd.hpp"

#include <algorithm>
#include <cmath>

#include "common/failure.hpp"

namespace cellstep::peers {
namespace {

constexpr float running_turn_factor = 1.5F;
constexpr float sticky_gap = 0.3F;                              // m
constexpr float max_heading_error = JPH::DegreesToRadians(20);  // beyond it, turn on the spot

}  // namespace

MapFrame::MapFrame(const formats::Scenario& scenario)
    : corner_{CellId{scenario.landblocks.front().def().id} << 16U},
      reach_(96 * std::sqrt(static_cast<float>(scenario.landblocks.size()))) {}

JPH::Vec3 MapFrame::point(const Position& position) const {
  const Vec3 offset = offset_between(corner_, position);
  return {offset.x - reach_, offset.z, offset.y - reach_};
}

Crowd::Crowd(const formats::Scenario& scenario, const MapFrame& frame)
    : frame_(frame),
      shape_(scenario.shapes.front().def),
      step_s_(static_cast<float>(1 / scenario.tick_rate)),
      schedule_(scenario.script) {
  walkers.reserve(scenario.objects.size());
  for (const formats::InitialObject& object : scenario.objects) {
    const ObjectDef& def = object.def;
    walkers.push_back({.feet = frame.point(def.pose.position()),
                       .heading = JPH::DegreesToRadians(heading_of(def.pose.rotation)),
                       .run_rate = def.run_rate});
  }
}

void Crowd::steer(std::uint64_t tick) {
  for (const Command& command : schedule_.at(tick).commands) take(command);
  for (Walker& walker : walkers) {
    const float speed = pace(walker);
    walker.wanted_velocity =
        speed * JPH::Vec3(std::sin(walker.heading), 0, std::cos(walker.heading));
  }
}

void Crowd::take(const Command& command) {
  auto& order = walkers.at(command.object - 1).order;
  std::visit(
      [&]<class Action>(const Action& action) {
        if constexpr (std::is_assignable_v<decltype(order), Action>) {
          order = action;
        } else {
          throw Failure(ErrorCode::invalid_argument, "an order has no Jolt equivalent");
        }
      },
      command.action);
}

float Crowd::pace(Walker& walker) const {
  if (const auto* held = std::get_if<HoldMotions>(&walker.order)) {
    const float turn = shape_.gait.turn * running_turn_factor * step_s_;
    if (held->turn != Motion::none)
      walker.heading += held->turn == Motion::turn_left ? -turn : turn;
    return shape_.gait.run * walker.run_rate;
  }
  if (const auto* chase = std::get_if<MoveToObject>(&walker.order)) {
    return approach(walker, walkers.at(chase->target - 1).feet, 2 * shape_.radius + sticky_gap,
                    chase->options);
  }
  if (const auto* trip = std::get_if<MoveToPosition>(&walker.order)) {
    return approach(walker, frame_.point(trip->position), trip->options.distance, trip->options);
  }
  return 0;
}

float Crowd::approach(Walker& walker, JPH::Vec3Arg goal, float stop_at,
                      const MoveOptions& options) const {
  const JPH::Vec3 way = goal - walker.feet;
  const float to_go = std::hypot(way.GetX(), way.GetZ()) - stop_at;
  if (to_go <= 0) return 0;
  const float error =
      std::remainder(std::atan2(way.GetX(), way.GetZ()) - walker.heading, 2 * JPH::JPH_PI);
  const float turn = shape_.gait.turn * running_turn_factor * step_s_;
  walker.heading += std::clamp(error, -turn, turn);
  if (std::abs(error) > max_heading_error) return 0;
  const bool runs = options.sticky || to_go > options.walk_run_threshold;
  return std::min(runs ? shape_.gait.run * walker.run_rate : shape_.gait.walk, to_go / step_s_);
}

}  // namespace cellstep::peers
