#pragma once

/// Marks what the shared library exports. Everything else is hidden.
#if defined(_WIN32) && defined(CELLSTEP_BUILDING_DLL)
#define CELLSTEP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CELLSTEP_API __attribute__((visibility("default")))
#else
#define CELLSTEP_API
#endif
