// Where stored bytes go to and come from. Every function throws `Failure`.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/draft_file.hpp"

namespace cellstep::detail {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// A file or a piece of memory, read from start to end.
class ByteSource {
 public:
  explicit ByteSource(ByteSpan memory) : memory_(memory) {}
  explicit ByteSource(const std::string& path);

  /// The next bytes, valid until the next call. There are fewer than `count` only at the end.
  ByteSpan take(std::size_t count);

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  ByteSpan memory_;
  std::unique_ptr<std::FILE, Closer> file_;
  Bytes buffer_;
};

}  // namespace cellstep::detail
