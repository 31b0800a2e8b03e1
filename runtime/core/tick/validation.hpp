// Checks of the caches against their sources. Debug builds run them in every step.
#pragma once

#include "core/state/scene.hpp"

namespace cellstep::detail {

#ifdef NDEBUG
inline constexpr bool validates = false;
#else
inline constexpr bool validates = true;
#endif

/// The first contradiction that a check found, if `what` is not null.
struct Inconsistency {
  ObjectId object = 0;
  const char* what = nullptr;
  const char* part = "";
};

/// Before steering: all that derives from an object agrees with it, and the idle ones are idle.
[[nodiscard]] Inconsistency find_stale_cache(const Scene& scene, const physics::Clock& clock);

/// Before the manage phase: runs `manage` on each object that the phase will skip, which must
/// change nothing.
[[nodiscard]] Inconsistency find_skipped_work(Scene& scene, const physics::Clock& clock);

/// After the sightings: each observer's cached view agrees with the objects that it knows.
[[nodiscard]] Inconsistency find_stale_view(const Scene& scene);

/// Prints it and aborts, as a failed assertion does.
void abort_if_any(const Inconsistency& found);

}  // namespace cellstep::detail
