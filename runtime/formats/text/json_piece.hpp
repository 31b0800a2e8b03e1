#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/json_reader.hpp"

namespace cellstep::formats {

/// The part of a document that is in memory: its values in file order, each before its children.
struct JsonPiece {
  /// A stretch of `letters`.
  struct Text {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
  };
  struct Node {
    JsonType type = JsonType::null;
    std::uint32_t line = 0;
    std::uint32_t parent = 0;
    std::uint32_t ordinal = 0;   ///< among its parent's children
    std::uint32_t children = 0;  ///< forgotten ones included
    std::uint32_t end = 0;       ///< the first node after its descendants
    Text key{};
    Text text{};
  };

  [[nodiscard]] std::string_view view(Text text) const {
    return {letters.data() + text.begin, text.size};
  }

  std::string_view file;
  std::vector<Node> nodes{};
  std::string letters{};
};

}  // namespace cellstep::formats
