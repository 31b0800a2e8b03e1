// The steps that each observer takes in a tick.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

/// Gives a list room for `size` items and well beyond, so that one whose size wavers allocates
/// nothing. It takes back the room of a spike, down to `usual` items.
template <class List>
void fit_capacity(List& list, std::size_t size, std::size_t usual = 64) {
  if (list.capacity() >= size && list.capacity() <= 8 * size + 2 * usual) return;
  List fitted;
  fitted.reserve(2 * size + 16);
  fitted.assign(list.begin(), list.end());
  list.swap(fitted);
}

/// in_view.cpp: renews what a resident observer's cache says of its cell. False if that is a room
/// with no PVS yet.
bool look_round(const Scene& scene, CellId cell, ObserverCache& cache);
/// Then this fills `scratch.in_view`.
void list_in_view(const Scene& scene, const Body& observer, const ObserverCache& cache, float range,
                  VisibilityScratch& scratch);

/// known_objects.cpp: brings an observer's memory into line with `scratch.in_view`, and reports
/// that.
void update_known_objects(const Scene& scene, Object& observer, ObserverCache& cache, double now,
                          VisibilityScratch& scratch);

}  // namespace cellstep::detail
