#pragma once

#include <cstddef>
#include <vector>

namespace cellstep {

/// Frees a reused list if it has grown beyond `most_bytes`, so that one vast call is not paid for
/// ever after. Filling that much takes far longer than allocating it again.
template <class T>
void release_if_large(std::vector<T>& items, std::size_t most_bytes) noexcept {
  if (items.capacity() * sizeof(T) > most_bytes) items = std::vector<T>();
}

}  // namespace cellstep
