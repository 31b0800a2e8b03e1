// The queries: their input is checked here, and physics/queries answers them.
#include "cellstep/limits.hpp"
#include "core/api/query_checks.hpp"
#include "core/commands/preconditions.hpp"
#include "core/tick/access.hpp"
#include "queries/area.hpp"
#include "queries/cast.hpp"
#include "queries/locate.hpp"
#include "step/client_move.hpp"

namespace cellstep {
namespace {

using detail::check_query_point;
using detail::check_query_range;

/// Checks a query's start and its other input, and runs `answer(scene, located start)`.
template <class T, class Check, class Answer>
Result<T> query_from(const detail::Engine& engine, const char* name, const Position& point,
                     Check&& check, Answer&& answer) {
  return detail::guarded([&]() -> Result<T> {
    if (engine.failed) return detail::out_of_memory();
    if (physics::Fault fault =
            physics::first_fault([&] { return check_query_point(name, point); }, check)) {
      return *fault;
    }
    const std::optional<Position> start =
        physics::locate_above_ground(engine.scene.geometry, detail::claimed(point));
    if (start) return answer(engine.scene, *start);
    return Error{ErrorCode::invalid_argument, std::string(name) + ": no published cell near " +
                                                  physics::hex(point.cell) + " holds the point"};
  });
}

}  // namespace

Result<bool> World::line_of_sight(const Position& from, const Position& to,
                                  const Filter& filter) const {
  const auto check = [&] { return detail::check_line_end(from, to); };
  return query_from<bool>(
      *engine_, "from", from, check, [&](const detail::Scene& scene, const Position& start) {
        const auto end = physics::locate_above_ground(scene.geometry, detail::claimed(to));
        return end && physics::Caster(scene.geometry, scene, filter)
                          .reaches(start, *end, std::span(&end->cell, 1));
      });
}

Result<Cast> World::cast_sphere(const Position& from, const Vec3& path, float radius,
                                const Filter& filter) const {
  const auto check = [&] {
    if (physics::Fault fault = check_query_range("the path's length", physics::length(path))) {
      return fault;
    }
    return physics::check_range("radius", radius, 0, limits::max_cast_radius);
  };
  return query_from<Cast>(
      *engine_, "from", from, check, [&](const detail::Scene& scene, const Position& start) {
        return physics::Caster(scene.geometry, scene, filter).cast(start, path, radius);
      });
}

Result<std::vector<Nearby>> World::objects_within(const Position& center, float radius,
                                                  const Filter& filter) const {
  return query_from<std::vector<Nearby>>(
      *engine_, "center", center, [&] { return check_query_range("radius", radius); },
      [&](const detail::Scene& scene, const Position& start) {
        return physics::find_in_area({start, radius}, filter, scene.geometry, scene);
      });
}

Result<std::vector<Nearby>> World::objects_in_cone(const Pose& apex, float range, float angle,
                                                   const Filter& filter) const {
  const auto check = [&] {
    return physics::first_fault([&] { return physics::check_rotation("apex", apex.rotation); },
                                [&] { return check_query_range("range", range); },
                                [&] { return physics::check_range("angle", angle, 0, 360); });
  };
  return query_from<std::vector<Nearby>>(
      *engine_, "apex", apex.position(), check,
      [&](const detail::Scene& scene, const Position& start) {
        const float heading = heading_of(detail::claimed(apex).rotation);
        return physics::find_in_area({start, range, heading, angle}, filter, scene.geometry, scene);
      });
}

Result<Ground> World::ground_under(const Position& point) const {
  return query_from<Ground>(
      *engine_, "point", point, [] { return physics::Fault{}; },
      [](const detail::Scene& scene, const Position& start) {
        return physics::Caster(scene.geometry, scene, {.kinds = {Kind::scenery}})
            .ground_under(start);
      });
}

Result<Position> World::locate(const Position& point) const {
  return detail::guarded([&]() -> Result<Position> {
    if (engine_->failed) return detail::out_of_memory();
    if (physics::Fault fault = check_query_point("point", point)) return *fault;
    return physics::find_cell(engine_->scene.geometry, detail::claimed(point))
        .value_or(Position{0, point.origin});
  });
}

Result<bool> World::are_touching(ObjectId a, ObjectId b, float margin) const {
  return detail::guarded([&]() -> Result<bool> {
    if (engine_->failed) return detail::out_of_memory();
    if (physics::Fault fault = physics::check_range("margin", margin, 0, limits::max_cast_radius)) {
      return *fault;
    }
    const detail::Scene& scene = engine_->scene;
    for (const ObjectId id : {a, b}) {
      if (scene.find(id) != nullptr) continue;
      return Error{ErrorCode::unknown_object, "object " + std::to_string(id) + ": no such object"};
    }
    return physics::overlaps(*scene.find(a), *scene.find(b), scene.geometry, margin) ||
           physics::overlaps(*scene.find(b), *scene.find(a), scene.geometry, margin);
  });
}

Result<ClientMoved> World::try_move(ObjectId id, const ClientMove& move) const {
  return detail::guarded([&]() -> Result<ClientMoved> {
    if (engine_->failed) return detail::out_of_memory();
    const detail::Scene& scene = engine_->scene;
    const auto refuse = [&](Error fault) {
      return physics::located("object " + std::to_string(id), std::move(fault));
    };
    if (const Result<> valid = validate({id, move}); !valid) return refuse(valid.error());
    const physics::Object* object = scene.find(id);
    if (object == nullptr) return refuse({ErrorCode::unknown_object, "no such object"});
    if (!object->is_resident()) return refuse({ErrorCode::invalid_argument, "it is not resident"});
    physics::Scratch scratch;
    return physics::ClaimedMove(*object, detail::claim_of(move), scene.clock.command_time(),
                                scene.geometry, scene, scratch)
        .summary();
  });
}

}  // namespace cellstep
