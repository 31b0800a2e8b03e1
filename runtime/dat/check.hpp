#pragma once

#include "dat/reader.hpp"

namespace cellstep::dat {

using OnProgress = std::function<void(std::uint32_t done, std::uint32_t total)>;

/// `DataFiles::check`. Throws `Failure` only for a transient error.
DataCounts check_files(Reader& reader, const OnProgress& progress);

}  // namespace cellstep::dat
