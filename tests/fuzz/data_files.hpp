#pragma once

#include "core/storage/files.hpp"
#include "formats/scenario/scenario.hpp"

namespace cellstep::fuzz {

/// Checks whatever data files the bytes give, and returns a scenario that walks about in them.
Result<formats::Scenario> read_data_files(detail::ByteSpan bytes);

}  // namespace cellstep::fuzz
