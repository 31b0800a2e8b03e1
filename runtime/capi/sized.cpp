#include "sized.hpp"

#include <cstdint>

#include "cellstep/limits.hpp"

namespace cellstep::capi {

void check_size(std::string_view name, std::size_t size, std::size_t least) {
  if (size >= least && size <= limits::max_struct_bytes) return;
  reject(std::string(name) + " has a size or stride of " + std::to_string(size) + ", not " +
         std::to_string(least) + " to " + std::to_string(limits::max_struct_bytes));
}

void check_array(std::string_view name, const void* first, std::size_t count, std::size_t stride) {
  if (count == 0) return;
  if (first == nullptr) reject(std::string(name) + " is null");
  if (count > PTRDIFF_MAX / stride) {
    reject(std::string(name) + " cannot hold " + std::to_string(count) + " elements");
  }
}

void read_bytes(std::string_view name, std::span<const std::byte> from, std::span<std::byte> to) {
  const std::size_t common = std::min(from.size(), to.size());
  const std::span beyond = from.subspan(common);
  if (std::any_of(beyond.begin(), beyond.end(), [](std::byte b) { return b != std::byte{}; })) {
    reject(std::string(name) + " sets a field of a later release");
  }
  std::fill(std::copy_n(from.begin(), common, to.begin()), to.end(), std::byte{});
}

}  // namespace cellstep::capi
