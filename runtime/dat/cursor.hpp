// The plain values that records are made of: docs/rules/data-files.md, section 1.
#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "core/storage/files.hpp"
#include "dat/failure.hpp"
#include "math/vector.hpp"

namespace cellstep::dat {

using detail::Bytes;
using detail::ByteSpan;

/// A rigid motion as it is stored, with a rotation that is only nearly of unit length.
struct Frame {
  Vec3 origin{};
  Quat rotation{};
};

// These are read by copying their bytes.
static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Frame) == 28 && sizeof(Plane) == 16 && sizeof(Sphere) == 16);

/// Reads a record from start to end. Whatever would go past the end is refused.
class Cursor {
 public:
  explicit Cursor(ByteSpan bytes) : bytes_(bytes) {}

  template <class T>
  T read() {
    static_assert(std::is_trivially_copyable_v<T>);
    T value;
    std::memcpy(&value, take(sizeof value), sizeof value);
    return value;
  }
  std::uint8_t u8() { return read<std::uint8_t>(); }
  std::uint16_t u16() { return read<std::uint16_t>(); }
  std::uint32_t u32() { return read<std::uint32_t>(); }

  /// A count of one, two or four bytes.
  std::uint32_t packed() {
    const std::uint32_t first = u8();
    if (first < 0x80) return first;
    const std::uint32_t second = u8();
    if (first < 0xC0) return (first - 0x80) << 8U | second;
    return ((first - 0xC0) << 8U | second) << 16U | u16();
  }

  /// Returns `count`, unless that many items of at least `min_bytes` cannot fit in what is left.
  [[nodiscard]] std::size_t bounded(std::size_t count, std::size_t min_bytes) const {
    if (count > left() / min_bytes) {
      refuse("a count of " + std::to_string(count) + " before byte " + std::to_string(at_) +
             " is more than the record's " + std::to_string(bytes_.size()) + " bytes can hold");
    }
    return count;
  }
  /// The length of a list.
  std::size_t count(std::size_t min_bytes) { return bounded(u32(), min_bytes); }

  template <class T>
  std::vector<T> array(std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> items(bounded(count, sizeof(T)));
    if (count > 0) std::memcpy(items.data(), take(count * sizeof(T)), count * sizeof(T));
    return items;
  }
  template <class T>
  std::vector<T> list() {
    return array<T>(u32());
  }

  void skip(std::size_t bytes) { take(bytes); }
  void skip_array(std::size_t count, std::size_t each) { skip(bounded(count, each) * each); }
  void skip_list(std::size_t each) { skip_array(u32(), each); }
  void skip_text() {
    const std::uint16_t length = u16();
    skip(length == 0xFFFF ? u32() : length);
    align();
  }
  void align() { skip((4 - at_ % 4) % 4); }

  void expect_id(std::uint32_t id) {
    if (const std::uint32_t found = u32(); found != id) refuse("it has the id " + hex(found));
  }
  void expect_end() const {
    if (left() > 0) refuse(std::to_string(left()) + " bytes are left over at its end");
  }

 private:
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

  const std::uint8_t* take(std::size_t count) {
    if (count > left()) refuse("it ends too soon, at byte " + std::to_string(bytes_.size()));
    at_ += count;
    return bytes_.data() + (at_ - count);
  }

  ByteSpan bytes_;
  std::size_t at_ = 0;
};

}  // namespace cellstep::dat
