// Random worlds and queries that press on the early outs of batched queries.
#pragma once

#include <cmath>

#include "stage.hpp"

namespace cellstep::stage {

/// A province, and north of it two landblocks with cliffs, trees and rocks. Their edges meet
/// neither each other's nor the province's.
class RoughCountry {
 public:
  static constexpr ObjectId objects = 1200;

  RoughCountry(unsigned seed, unsigned threads)
      : stage(threads, seed % 2 == 0 ? 128 : 8), chance(seed) {
    build_province(stage, chance, objects / 2);
    stage.publish(wilds(0xA9B6, 4));
    stage.publish(wilds(0xAAB6, 40));
    for (ObjectId id = objects / 2 + 1; id <= objects; ++id) {
      spawn_something(stage, chance, id, on_ground(chance.in_box({2, 370, 0}, {382, 574, 0})));
    }
    stage.step(10);
    for (const ObjectId id : stage.world.object_ids()) {
      if (chance.one_in(30)) stage.apply(id, SetFlags{.with = {Flag::hidden}});
      if (stage.world.object(id)->presence == Presence::resident) ids_.push_back(id);
    }
  }

  /// Valid queries, with many that graze the ground, a cell's edge or a body.
  std::vector<SightQuery> lines(std::size_t count) {
    std::vector<SightQuery> queries;
    while (queries.size() < count) {
      SightQuery query;
      query.from = viewpoint(query.from_object);
      const float reach = chance.among({0.002F, 3.0F, 20.0F, 20.0F, 60.0F, 250.0F});
      const auto near = stage.world.objects_within(query.from, 25, {.through_walls = true});
      if (!near) continue;
      if (!near->empty() && chance.one_in(3)) {
        const ObjectId mark = chance.among(*near).object;
        query.to = stage.world.object(mark)->pose.position();
        query.to.origin = query.to.origin + chance.in_box({-0.6F, -0.6F, 0}, {0.6F, 0.6F, 2});
        if (chance.one_in(2)) query.to_object = mark;
      } else {
        query.to = {query.from.cell, query.from.origin + chance.vector(reach)};
        if (reach > 1) query.to = raised(on_ground(snapped(query.to.origin), query.to.cell));
      }
      if (stage.world.line_of_sight(query.from, query.to)) queries.push_back(query);
    }
    return queries;
  }

  std::vector<RadiusQuery> searches(std::size_t count) {
    std::vector<RadiusQuery> queries;
    while (queries.size() < count) {
      RadiusQuery query;
      query.center = viewpoint(query.center_object);
      query.radius = chance.one_in(100) ? 150 : chance.among({0.0F, 5.0F, 18.0F, 30.0F});
      if (stage.world.objects_within(query.center, 0)) queries.push_back(query);
    }
    return queries;
  }

  Stage stage;
  Chance chance;

 private:
  LandblockDef wilds(LandblockId id, float relief) {
    LandblockDef def = scenes::flat_ground(id);
    for (float& height : def.terrain->heights) height += chance.within(relief);
    const std::array shapes{
        *SharedShape::build(scenes::post(0.8F, 30)),
        *SharedShape::build({.radius = 3, .mesh = scenes::solid_box({-2, -1, 0}, {2, 1, 30})})};
    for (int count = 0; count < 80; ++count) {
      const Pose pose{CellId{id} << 16U, chance.in_box({1, 1, 0}, {191, 191, 10}),
                      upright(chance.between(0, 360))};
      def.statics.push_back({chance.among(shapes), pose, chance.between(0.5F, 2)});
    }
    return def;
  }

  [[nodiscard]] Position on_ground(Vec3 point, CellId cell = first_cell) const {
    const Result<Ground> ground = stage.world.ground_under({cell, point});
    point.z = ground && ground->found ? ground->height : 20;
    return {cell, point};
  }

  /// Now and then on a cell's edge, corner or diagonal, or a hair from it.
  Vec3 snapped(Vec3 point) {
    const auto edge = [&](float value) {
      return std::round(value / 24) * 24 + chance.among({0.0F, 1e-4F, -0.005F, 0.021F});
    };
    if (chance.one_in(6)) point.x = edge(point.x);
    if (chance.one_in(6)) point.y = edge(point.y);
    if (chance.one_in(12)) point.y = edge(point.y - point.x) + point.x;
    return point;
  }

  Position raised(Position point) {
    point.origin.z += chance.among({-0.5F, 0.0F, 0.001F, 0.03F, 0.5F, 1.5F, 1.5F, 6.0F});
    return point;
  }

  Position viewpoint(ObjectId& own) {
    if (chance.one_in(4)) return somewhere(stage, chance);
    if (chance.one_in(3)) {
      return raised(on_ground(snapped(chance.in_box({0, 0, 0}, {384, 576, 0}))));
    }
    const ObjectId id = chance.among(ids_);
    if (!chance.one_in(4)) own = id;
    return raised(stage.world.object(id)->pose.position());
  }

  std::vector<ObjectId> ids_;
};

}  // namespace cellstep::stage
