// What simd.inl needs before it. Include this before any of Highway's headers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#include "cellstep/enum_set.hpp"
#include "math/columns.hpp"
#include "math/rotation.hpp"

// A sanitizer checks every inlined copy of a row's loads, which takes minutes to compile.
#define CELLSTEP_ROW_LOADER HWY_INLINE
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#undef CELLSTEP_ROW_LOADER
#define CELLSTEP_ROW_LOADER HWY_NOINLINE inline
#endif
#endif

// Scalable vectors cannot be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
