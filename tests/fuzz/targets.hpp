#pragma once

#include <optional>
#include <string_view>

#include "core/storage/blocks.hpp"

namespace cellstep::fuzz {

struct Target {
  std::string_view name;
  /// Reads any bytes, and runs a few ticks of whatever world they give.
  void (*read)(detail::ByteSpan bytes);
  /// For the formats that are checksummed and compressed.
  std::optional<detail::FileKind> file_kind{};
};

/// The one that the environment variable CELLSTEP_FUZZ_TARGET names.
const Target& chosen_target();

}  // namespace cellstep::fuzz
