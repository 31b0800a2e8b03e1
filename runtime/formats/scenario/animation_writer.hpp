#pragma once

#include <span>

#include "cellstep/motion_table.hpp"
#include "formats/text/json_writer.hpp"

namespace cellstep::formats {

/// Writes `animations` and `motion_tables` into the open object, if there are any tables. Throws
/// `Failure` if a table would read back with other animations: see animation_pool.hpp.
void write_motion_tables(std::span<const MotionTable> tables, JsonWriter& json, Output& output);

}  // namespace cellstep::formats
