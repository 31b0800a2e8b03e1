#pragma once

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "core/state/fields.hpp"
#include "object/context.hpp"

namespace cellstep::detail {

/// Writes values as little-endian bytes that owe nothing to the memory layout: no padding, slots,
/// generations or hash-table order.
class Encoder {
 public:
  /// `others` says which handles still name an object. Geometry has none.
  explicit Encoder(const physics::Surroundings* others = nullptr) : others_(others) {}

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

  template <class T>
  void operator()(const char* /*name*/, const T& value) {
    put(value);
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      put(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      put(std::bit_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(value));
    } else if constexpr (std::is_integral_v<T>) {
      if (size_ + sizeof(T) > bytes_.size()) bytes_.resize(2 * size_ + 1024);
      std::uint8_t* const out = bytes_.data() + size_;
      size_ += sizeof(T);
      const auto bits = static_cast<std::uint64_t>(value);
      for (std::size_t at = 0; at < sizeof(T); ++at)
        out[at] = static_cast<std::uint8_t>(bits >> 8 * at);
    } else if constexpr (requires { std::begin(value); }) {
      put(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) put(item);
    } else if constexpr (requires { *value; }) {
      put(static_cast<bool>(value));
      if (value) put(*value);
    } else {
      fields(*this, value);
    }
  }
  template <class Enum>
  void put(const EnumSet<Enum>& set) {
    put(set.bits());
  }
  template <std::size_t Count>
  void put(const std::bitset<Count>& bits) {
    for (std::size_t index = 0; index < Count; ++index) put(bits[index]);
  }
  void put(const physics::Shape* const& shape) { put(shape->id); }
  void put(const physics::Handle& handle) {
    put(handle.id);
    put(others_->resolve(handle) != nullptr);
  }
  void put(const physics::Voyeurs& voyeurs) {
    voyeurs_.clear();
    voyeurs.for_each([&](const physics::Voyeur& voyeur) { voyeurs_.push_back(voyeur); });
    std::sort(voyeurs_.begin(), voyeurs_.end(),
              [](const auto& a, const auto& b) { return a.id < b.id; });
    put(voyeurs_);
  }

 private:
  const physics::Surroundings* others_;
  std::vector<std::uint8_t> bytes_;
  std::size_t size_ = 0;
  std::vector<physics::Voyeur> voyeurs_;
};

}  // namespace cellstep::detail
