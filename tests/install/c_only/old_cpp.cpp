#include <cellstep/cellstep.h>

static_assert(__cplusplus == 201103L, "the C API leaves the host's C++ standard alone");
