#include "filter.hpp"
#include "handles.hpp"
#include "mirror.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

cellstep_status cellstep_filter_init(cellstep_filter* filter, size_t size) {
  return guard(__func__,
               [&] { Output(filter, "filter", size).write({.kinds = Filter{}.kinds.bits()}); });
}

cellstep_status cellstep_world_line_of_sight(cellstep_world world, cellstep_position from,
                                             cellstep_position to, const cellstep_filter* filter,
                                             cellstep_bool* clear) {
  return inspect(__func__, world, [&](const World& w) {
    required(clear, "clear") = must(
        w.line_of_sight(mirrored<Position>(from), mirrored<Position>(to), read_filter(filter)));
  });
}

cellstep_status cellstep_world_cast_sphere(cellstep_world world, cellstep_position from,
                                           cellstep_vec3 path, float radius,
                                           const cellstep_filter* filter, cellstep_cast* cast) {
  return inspect(__func__, world, [&](const World& w) {
    const Cast end = must(
        w.cast_sphere(mirrored<Position>(from), mirrored<Vec3>(path), radius, read_filter(filter)));
    Output(cast, "cast")
        .write({.hit = end.hit,
                .object = end.object,
                .distance = end.distance,
                .position = mirrored<cellstep_position>(end.position),
                .normal = mirrored<cellstep_vec3>(end.normal)});
  });
}

cellstep_status cellstep_world_objects_within(cellstep_world world, cellstep_position center,
                                              float radius, const cellstep_filter* filter,
                                              cellstep_nearby* found, size_t capacity,
                                              size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(found, capacity, stride, count)
        .write(must(w.objects_within(mirrored<Position>(center), radius, read_filter(filter))),
               &mirrored<cellstep_nearby, Nearby>);
  });
}

cellstep_status cellstep_world_objects_in_cone(cellstep_world world, cellstep_pose apex,
                                               float range, float angle,
                                               const cellstep_filter* filter,
                                               cellstep_nearby* found, size_t capacity,
                                               size_t stride, size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(found, capacity, stride, count)
        .write(must(w.objects_in_cone(mirrored<Pose>(apex), range, angle, read_filter(filter))),
               &mirrored<cellstep_nearby, Nearby>);
  });
}

cellstep_status cellstep_world_ground_under(cellstep_world world, cellstep_position point,
                                            cellstep_ground* ground) {
  return inspect(__func__, world, [&](const World& w) {
    const Ground below = must(w.ground_under(mirrored<Position>(point)));
    Output(ground, "ground")
        .write({.found = below.found,
                .height = below.height,
                .normal = mirrored<cellstep_vec3>(below.normal),
                .walkable = below.walkable});
  });
}

cellstep_status cellstep_world_locate(cellstep_world world, cellstep_position point,
                                      cellstep_position* located) {
  return inspect(__func__, world, [&](const World& w) {
    mirror(must(w.locate(mirrored<Position>(point))), required(located, "located"));
  });
}

cellstep_status cellstep_world_are_touching(cellstep_world world, uint32_t a, uint32_t b,
                                            float margin, cellstep_bool* touching) {
  return inspect(__func__, world, [&](const World& w) {
    required(touching, "touching") = must(w.are_touching(a, b, margin));
  });
}
