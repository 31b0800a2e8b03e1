#pragma once

#include "core/storage/files.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::fuzz {

// Each reads one record, makes up what else a table needs, and times that table's motions. The
// result is a scenario that plays them.
Result<formats::Scenario> animate_by_animation(detail::ByteSpan record);
Result<formats::Scenario> animate_by_table(detail::ByteSpan record);

}  // namespace cellstep::fuzz
