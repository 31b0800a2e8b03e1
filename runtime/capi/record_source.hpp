#pragma once

#include "cellstep/cellstep.h"
#include "cellstep/data_files.hpp"

namespace cellstep::capi {

/// A host's functions in the C++ API's terms. Its `release` is called when the last copy of the
/// result is gone, or at once if there is to be none.
[[nodiscard]] RecordSource take_source(const cellstep_record_source* given);

}  // namespace cellstep::capi
