// Looking for the way that a client went: docs/rules/client-moves.md. Nothing here changes an
// object.
#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// Where some sweeps have taken a mover, and all that it met on the way.
struct Route {
  Pose pose;
  CollisionInfo info;  ///< the last sweep's, but with the hits of them all
  CellList cells;
  float support = 0;  ///< the height of its last walkable floor, or its lowest since
  bool moved = false;
  bool stopped = false;                    ///< its velocity is to be zeroed
  bool at_creature = false;                ///< one blocked its last sweep
  ClaimFault fault = ClaimFault::blocked;  ///< why it got no farther
  std::optional<Pose> way_out;             ///< where it would have gone into an absent landblock

  [[nodiscard]] bool is_supported() const {
    return info.contact && is_walkable(info.contact->plane);
  }
};

struct RouteQuery {
  Position goal;
  float tolerance = 0;
  float max_rise = INFINITY;
  float elapsed = 0;      ///< s that the client has had, which bound its detours
  Quat old_rotation;      ///< at the start; the routes all have the new one
  bool is_first = false;  ///< since the object was placed
};

/// Every route is a chain of ordinary sweeps, so none can pass what a walker or a jumper could not.
class RouteFinder {
 public:
  RouteFinder(const Object& object, const RouteQuery& query, const WorldGeometry& geometry,
              const ObjectLookup& others, Scratch& scratch);

  [[nodiscard]] bool arrives(const Route& route) const {
    return miss_of(route) <= query_.tolerance;
  }

  /// Whether the way through the air to a point is open, however high that is.
  bool can_fly(Route from, const Position& point);
  /// Heads straight for the goal, on foot and through the air, and answers the nearer of the two.
  Route go_directly(const Route& start);
  /// Tries some curves and jumps, until one arrives or the work allowed is done.
  std::optional<Route> go_round(const Route& start, const Route& direct);

 private:
  [[nodiscard]] float miss_of(const Route& route) const {
    return distance(route.pose.position(), query_.goal);
  }
  [[nodiscard]] bool is_exhausted() const;
  [[nodiscard]] bool is_held_up(const Route& route) const;

  bool extend(Route& route, const Vec3& path, bool on_foot);
  void walk_to(Route& route, const Position& point);
  void fly_to(Route& route, const Position& point);
  void finish_on_foot(Route& route);
  void finish_by_air(Route& route);

  std::optional<Route> follow_headings(const Route& start);
  std::optional<Route> go_by_way_of(const Route& start, const Vec3& offset);

  const RouteQuery& query_;
  const WorldGeometry& geometry_;
  const ObjectLookup& others_;
  Scratch& scratch_;
  Mover mover_;
  float extent_;
  float max_rise_;
  std::uint32_t passes_ = 0;
};

}  // namespace cellstep::physics
