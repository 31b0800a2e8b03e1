#pragma once

/// Marks what the shared library exports. Everything else is hidden.
#if defined(__GNUC__)
#define CELLSTEP_API __attribute__((visibility("default")))
#else
#define CELLSTEP_API
#endif
