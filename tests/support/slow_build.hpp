#pragma once

namespace cellstep::test {

/// Sanitizers and unoptimized builds are ten times slower, so the big tests shrink in them.
#if defined(NDEBUG)
inline constexpr bool slow_build = false;
#else
inline constexpr bool slow_build = true;
#endif

}  // namespace cellstep::test
