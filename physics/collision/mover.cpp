#include "collision/mover.hpp"

namespace cellstep::physics {

Mover Mover::to_place(const Body& body, ObjectId missile_target) {
  const ShapeDef& def = body.shape->def;
  Mover mover;
  mover.id = body.id();
  mover.sphere_count = std::min<std::size_t>(def.spheres.size(), 2);
  for (std::size_t index = 0; index < mover.sphere_count; ++index) {
    const Sphere& sphere = def.spheres[index];
    mover.spheres[index] = {sphere.center * body.scale, sphere.radius * body.scale};
  }
  if (mover.sphere_count == 0) mover.spheres[mover.sphere_count++] = dummy_sphere;
  mover.step_up = def.step_up * body.scale;
  mover.step_down = def.step_down * body.scale;
  mover.flags = body.flags - Flags{Flag::edge_slide};
  mover.free_heading = def.free_heading;
  mover.player = body.kind == Kind::player;
  mover.shard_rules = body.has_shard_rules();
  mover.missile_target = missile_target;
  return mover;
}

Mover Mover::to_sweep(const Object& object, const ObjectLookup* others) {
  Mover mover = to_place(object, object.extras ? object.extras->missile_target : 0);
  mover.flags = object.flags;
  if (heeds_barriers(object)) mover.houses = others;
  mover.path_clipped = object.is(Flag::missile);
  return mover;
}

Mover Mover::for_camera(float radius) {
  Mover mover;
  mover.spheres[mover.sphere_count++] = {{}, radius};
  mover.flags = {Flag::missile};
  mover.path_clipped = true;
  mover.camera = true;
  mover.skips_creatures = true;
  return mover;
}

bool Mover::skips(const Body& obstacle, Flags obstacle_flags) const {
  const bool ethereal = obstacle_flags.has(Flag::ethereal);
  if (obstacle.id() == id || obstacle_flags.has(Flag::missile)) return true;
  if (ethereal && obstacle.ignores_collisions()) return true;
  if (is(Flag::missile) && obstacle.id() != missile_target) {
    if (ethereal) return true;
    if (obstacle.is_creature() && (skips_creatures || missile_target != 0)) return true;
  }
  if (!player || obstacle.kind != Kind::player) return false;
  const auto shared = [&](Flag flag) { return is(flag) && obstacle_flags.has(flag); };
  return !((flags | obstacle_flags).has(Flag::impenetrable) || shared(Flag::pk) ||
           shared(Flag::pk_lite));
}

CELLSTEP_OUT_OF_LINE bool is_barred(ObjectId player, CellId from, CellId to,
                                    const WorldGeometry& geometry, const ObjectLookup& houses) {
  const ObjectId house = geometry.house_of(to);
  return house != 0 && house != geometry.house_of(from) && !houses.admits(house, player);
}

}  // namespace cellstep::physics
