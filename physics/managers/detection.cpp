#include "managers/detection.hpp"

#include <algorithm>

#include "state/context.hpp"
#include "state/occupants.hpp"
#include "state/residence.hpp"

namespace cellstep::physics {
namespace {

using Detected = std::vector<const Body*>;

void find_one(const Object& owner, const Detector& detector, const RuleContext& context,
              Detected& found) {
  const Object* other = context.others.find(detector.target);
  if (other == nullptr || other->is(Flag::hidden) || other->presence == Presence::lost) return;
  if (context.geometry.share_space(owner.pose.cell, other->pose.cell) &&
      distance(owner.position(), other->position()) <
          detector.radius + other->cylinder_size().radius) {
    found.push_back(other);
  }
}

void choose_cells(const Object& owner, Detector& detector, const WorldGeometry& geometry) {
  const Sphere sphere{owner.pose.origin, detector.radius};
  CellList cells;
  list_cells(geometry, owner.pose.cell, std::span(&sphere, 1), cells);
  // The cell list spills one cell each way, which a wider sphere outgrows.
  if (sphere.radius > cell_size && std::any_of(cells.begin(), cells.end(), is_outdoor)) {
    list_outdoor_cells(owner.pose.cell, Aabb::around(sphere.center, sphere.radius), cells);
  }
  detector.cells.assign(cells.begin(), cells.end());
  std::sort(detector.cells.begin(), detector.cells.end());
  detector.chosen_at = owner.position();
}

void find_everything(const Object& owner, Detector& detector, const RuleContext& context,
                     Detected& found) {
  constexpr float choose_again_after = 5;  // m
  if (!detector.chosen_at ||
      !context.geometry.share_space(detector.chosen_at->cell, owner.pose.cell) ||
      distance(*detector.chosen_at, owner.position()) >= choose_again_after) {
    choose_cells(owner, detector, context.geometry);
  }
  gather_occupants(detector.cells, context.geometry, context.others, found);
  std::erase_if(found, [&](const Body* body) { return body == &owner || body->is(Flag::hidden); });
}

/// Whether a detector has found just what it held. That is usual, and needs no sorting to tell.
bool is_unchanged(std::span<const Handle> inside, const Detected& found) {
  return inside.size() == found.size() && std::ranges::all_of(found, [&](const Body* body) {
           const Handle* place = inside.data();  // a binary search without branches
           for (std::size_t size = inside.size(); size > 1; size -= size / 2) {
             place += static_cast<std::size_t>(place[size / 2].id <= body->id()) * (size / 2);
           }
           return *place == body->handle;
         });
}

/// Reports the differences between two ascending lists, by id.
void report_changes(const Object& owner, const Detector& detector, const Detected& found,
                    const RuleContext& context) {
  const auto report = [&](ObjectId id, bool entered) {
    context.raise(owner, Detection{detector.context, id, entered});
  };
  auto now = found.begin();
  for (const Handle& before : detector.inside) {
    for (; now != found.end() && (*now)->id() < before.id; ++now) report((*now)->id(), true);
    if (now != found.end() && (*now)->handle == before) {
      ++now;
    } else {
      report(before.id, false);
    }
  }
  for (; now != found.end(); ++now) report((*now)->id(), true);
}

}  // namespace

void add_detector(Object& object, std::uint32_t detector_context, float radius, ObjectId target) {
  std::vector<Detector>& list = object.own_extras().detectors.list;
  std::erase_if(list, [&](const Detector& old) {
    return old.context == detector_context || (target == 0 && old.target == 0);
  });
  const auto later = std::find_if(list.begin(), list.end(), [&](const Detector& old) {
    return old.context > detector_context;
  });
  list.insert(later, {detector_context, radius, target});
  wake(object);
}

void remove_detector(Object& object, std::uint32_t detector_context) {
  if (!object.extras) return;
  std::erase_if(object.extras->detectors.list,
                [&](const Detector& old) { return old.context == detector_context; });
}

void check_detectors(Object& object, const RuleContext& context) {
  Detectors& detectors = object.extras->detectors;
  if (detectors.list.empty() ||
      !(context.clock.step_end - detectors.last_check >= detection_interval)) {
    return;
  }
  detectors.last_check = context.clock.step_end;
  Detected& found = context.scratch.nearby;
  for (Detector& detector : detectors.list) {
    found.clear();
    if (detector.target != 0) {
      find_one(object, detector, context, found);
    } else {
      find_everything(object, detector, context, found);
    }
    if (is_unchanged(detector.inside, found)) continue;
    std::ranges::sort(found, {}, &Body::id);
    report_changes(object, detector, found, context);
    wake(object);
    detector.inside.clear();
    detector.inside.reserve(found.size());
    for (const Body* body : found) detector.inside.push_back(body->handle);
  }
}

}  // namespace cellstep::physics
