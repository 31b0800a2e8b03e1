#include "core/tick/sweep_turns.hpp"

#include "fast_path/charting.hpp"
#include "fast_path/room_walk.hpp"

namespace cellstep::detail {

using physics::Route;

namespace {

std::uint64_t micrometres(float metres) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(metres * 1e6F));
}

}  // namespace

CELLSTEP_FLATTEN void SweepTurns::expect(std::uint32_t ticket) {
  const Object& object = run_[ticket - first_ticket_];
  physics::prefetch_cold_part(object);
  if (!physics::is_outdoor(object.pose.cell)) {
    physics::prefetch_room(object, scene_.atlas);
  } else if (const physics::Terrain* terrain = scene_.atlas.terrain(object.pose.cell)) {
    physics::prefetch(&terrain->plane(intents_[ticket].triangle()));
  }
}

CELLSTEP_FLATTEN void SweepTurns::sure(std::span<const std::uint32_t> tickets) {
  const float quantum = job_.context.clock.quantum;
  std::uint64_t path = 0;
  for (const std::uint32_t ticket : tickets) {
    path += micrometres(physics::coast(run_[ticket - first_ticket_], intents_[ticket], quantum));
  }
  job_.desk.swept += tickets.size();
  job_.desk.path_micrometres += path;
}

CELLSTEP_FLATTEN bool SweepTurns::beside(std::uint32_t ticket, Slot slot, Slots others) {
  run_.upcoming.fetch(3);
  return walk(scene_.objects[slot], intents_[ticket], others);
}

CELLSTEP_FLATTEN bool SweepTurns::among(std::uint32_t ticket, Slot slot, Slots others) {
  Object& object = scene_.objects[slot];
  const physics::Intent& intent = intents_[ticket];
  physics::prefetch(object.touches.get(), sizeof(physics::Touches));
  const Position start = object.position();
  const Pose wanted{start.cell, intent.origin, intent.rotation};
  const bool sweeps = physics::needs_sweep(object, wanted);
  run_.upcoming.fetch(4);
  const float covered = physics::move(object, wanted, bodies(others), job_.context);
  if (sweeps) {
    ++job_.desk.swept_fully;
    count(covered);
  }
  finish(object, start.cell);
  if (!object.is_resident()) job_.desk.lost.push_back(slot);
  using physics::operator-;
  return covered <= physics::length(wanted.origin - start.origin);
}

bool SweepTurns::is_clear(const Object& object, const physics::Intent& intent, Slots others) const {
  const float extent = object.extent(intent.rotation);
  bool blocked = false;
  for (const Slot other : others) {
    blocked |=
        physics::is_in_the_way(scene_.objects[other], object.pose.cell, intent.landing, extent);
  }
  return !blocked;
}

bool SweepTurns::walk(Object& object, const physics::Intent& intent, Slots others) {
  const physics::Context& context = job_.context;
  const CellId from = object.pose.cell;
  const Route route = intent.route();
  float covered = -1;
  if (route == Route::unknown) {
    if (physics::is_outdoor(from)) return false;
    covered = physics::walk_in_room(object, {from, intent.origin, intent.rotation}, bodies(others),
                                    context);
  } else if (!is_clear(object, intent, others)) {
    return false;
  } else if (route == Route::coasting) {
    count(physics::coast(object, intent, context.clock.quantum));
    return true;
  } else if (route == Route::same_triangle) {
    covered = physics::walk_same_triangle(object, intent, context);
  } else {
    covered = physics::walk_open_ground(object, intent, context);
  }
  if (covered < 0) return false;
  count(covered);
  finish(object, from, route == Route::unknown ? physics::Traits{} : intent.shadows());
  return true;
}

std::span<const Body* const> SweepTurns::bodies(Slots slots) {
  std::vector<const Body*>& nearby = job_.bench.nearby;
  nearby.clear();
  for (const Slot slot : slots)
    physics::prefetch(&nearby.emplace_back(&scene_.objects[slot])->handle);
  return nearby;
}

void SweepTurns::count(float covered) {
  ++job_.desk.swept;
  job_.desk.path_micrometres += micrometres(covered);
}

void SweepTurns::finish(Object& object, CellId from, physics::Traits shadows) {
  physics::chart_stance(object, from, job_.context.clock.now, shadows);
  if (object.extras) scene_.carry_children(object);
}

}  // namespace cellstep::detail
