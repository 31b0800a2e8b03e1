// A small struct that crosses a call goes through the stack, and reading it back stalls. So the
// loops that run for every object are flattened, and what they rarely need is kept out of them.
#pragma once

#if defined(__GNUC__)
#define CELLSTEP_FLATTEN __attribute__((flatten))
#define CELLSTEP_OUT_OF_LINE __attribute__((noinline))
#define CELLSTEP_INLINE inline __attribute__((always_inline))
#else
#define CELLSTEP_FLATTEN
#define CELLSTEP_OUT_OF_LINE
#define CELLSTEP_INLINE inline
#endif
