#pragma once

#include <cstddef>

namespace cellstep {

/// It differs in a forked child, which must leave its parent's files and threads alone.
[[nodiscard]] int process_id();

/// The most memory that this process has had resident.
[[nodiscard]] std::size_t peak_resident_bytes();

}  // namespace cellstep
