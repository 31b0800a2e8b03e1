#include "queries/searcher.hpp"

#include "queries/open_line.hpp"

namespace cellstep::physics {

template <class Gather>
bool Searcher::reaches(Caster& caster, const Position& from, const Position& to, const Body* target,
                       Gather&& gather) {
  Position end = to;
  const auto locate_end = [&] {
    const std::optional<Position> found = locate_quickly(geometry_, to);
    end = found.value_or(to);
    return found || target != nullptr;
  };
  // Locating moves an outdoor point only upwards, and an open line of some length ends above the
  // terrain. So most ends need never be located.
  const bool is_located = !is_outdoor(to.cell) || is_speck(offset(from, to));
  if (is_located && !locate_end()) return false;
  const Vec3 path = offset(from, end);

  std::vector<const Body*>& bodies = scratch_.in_line;
  bodies.clear();
  gather(path, bodies);
  // The bodies arrive from memory while this runs.
  bool is_open = is_open_line(geometry_, caster, from, path);
  std::erase_if(bodies, [&](const Body* body) {
    return !passes_near(from, path, body->position(), body->extent()) || body == target ||
           !body->is_resident() || !caster.blocks(*body);
  });
  for (const Body* body : bodies) is_open = is_open && is_outdoor(body->pose.cell);

  const auto cells = [&] {
    return target != nullptr ? std::span<const CellId>(target->shadows)
                             : std::span<const CellId>(&end.cell, 1);
  }();
  if (is_open && bodies.empty() && !cells.empty() && is_outdoor(cells.front())) return true;
  if (!is_located && !locate_end()) return false;
  const Shortlist shortlist{bodies, is_open};
  return caster.reaches(from, end, cells, 0, &shortlist);
}

CELLSTEP_FLATTEN bool Searcher::line_of_sight(const Position& from, const Position& to,
                                              const OwnObjects& own) {
  return reaches(solids_, from, to, nullptr, [&](const Vec3& path, auto& bodies) {
    if (filter_.kinds != Kinds{}) index_.gather(from, path, 0, own, bodies);
  });
}

CELLSTEP_FLATTEN void Searcher::objects_within(const Area& area, const OwnObjects& own,
                                               std::vector<Nearby>& found) {
  const Position& center = area.center;
  std::vector<const Body*>& in_range = scratch_.in_range;
  in_range.clear();
  index_.gather(center, {}, area.radius, own, in_range);
  std::erase_if(in_range, [](const Body* body) { return !body->is_resident(); });
  scratch_.joined.erase(scratch_.joined.begin(), scratch_.joined.end());  // `clear` would free it

  // That search also found all that can block a ray within the radius.
  std::vector<const Body*>& meshes = scratch_.meshes;
  meshes.clear();
  for (const Body* body : in_range) {
    if (walls_.can_block(*body->shape)) meshes.push_back(body);
  }
  const auto gather_meshes = [&](const Vec3& path, auto& bodies) {
    constexpr std::size_t few_meshes = 32;  // beyond this, the index is the quicker
    const float range = area.radius + extent_slack;
    if (meshes.size() > few_meshes || horizontal_squared(path) > range * range) {
      index_.gather(center, path, 0, own, bodies);
    } else if (!meshes.empty()) {
      bodies = meshes;
    }
  };
  select_in_area(area, filter_, in_range, found, [&](const Body& body, const Position& nearest) {
    return filter_.through_walls ? is_joined(body, area, geometry_, scratch_.joined)
                                 : reaches(walls_, center, nearest, &body, gather_meshes);
  });
}

}  // namespace cellstep::physics
