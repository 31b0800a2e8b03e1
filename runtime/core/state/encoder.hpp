#pragma once

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/state/fields.hpp"
#include "state/context.hpp"

namespace cellstep::detail {

template <class T>
CELLSTEP_INLINE void store_little_endian(std::uint8_t* out, T value) {
  std::memcpy(out, &value, sizeof value);
  if constexpr (std::endian::native == std::endian::big) std::reverse(out, out + sizeof value);
}

CELLSTEP_OUT_OF_LINE inline void sort_voyeurs(const physics::Voyeurs& voyeurs,
                                              std::vector<physics::Voyeur>& sorted) {
  sorted.clear();
  voyeurs.for_each([&](const physics::Voyeur& voyeur) { sorted.push_back(voyeur); });
  std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
}

/// Writes values as little-endian bytes that owe nothing to the memory layout: no padding, slots,
/// generations or hash-table order. `Self` takes the bytes; `Encoder` shows what it must offer.
template <class Self>
class BasicEncoder {
 public:
  template <class T>
  CELLSTEP_INLINE void operator()(const char* /*name*/, const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      self().put_number(value);
    } else {
      put(value);
    }
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      self().put_number(value);
    } else if constexpr (requires { std::begin(value); }) {
      put(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) {
        self().make_room();
        put(item);
      }
    } else if constexpr (requires { *value; }) {
      put(static_cast<bool>(value));
      if (value) put(*value);
    } else {
      fields(self(), value);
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
  void put(const physics::BuiltMotionTable* const& table) { put(table->def.id); }
  /// A shared shape is stored once, and referred to by its hash.
  void put(const SharedShape& shape) { put_hash_of(physics::SharedAccess::built(shape)); }
  void put(const RoomShape& shape) { put_hash_of(physics::SharedAccess::built(shape)); }
  void put(const physics::Static& one) { put(one.definition()); }
  void put(const physics::Room& room) {
    room.def != nullptr ? put(*room.def) : put(room.definition());
  }
  void put(const physics::Handle& handle) {
    put(handle.id);
    self().put_exists(handle);
  }
  void put(const physics::Voyeurs& voyeurs) {
    sort_voyeurs(voyeurs, self().sorted_voyeurs());
    put(self().sorted_voyeurs());
  }

 private:
  CELLSTEP_INLINE Self& self() { return static_cast<Self&>(*this); }
  void put_hash_of(const auto* built) { put(built != nullptr ? &built->hash : nullptr); }
};

/// The encoder of files and hashes.
class Encoder : public BasicEncoder<Encoder> {
 public:
  /// `others` says which handles still name an object. Geometry has none.
  explicit Encoder(const physics::ObjectLookup* others = nullptr) : others_(others) {}

  /// One whose bytes are to be hashed, as that version of the storage hashed them.
  static Encoder for_hash(const physics::ObjectLookup* others = nullptr,
                          std::uint32_t version = storage_version) {
    Encoder encoder(others);
    encoder.hash_version_ = version;
    return encoder;
  }

  /// See `since`. In a hash, a field that may be left out is told from the next by its name.
  bool has_field(std::uint32_t added_in, std::string_view name, bool unused) {
    if (hash_version_ == 0) return true;
    if (unused || added_in > hash_version_) return false;
    put(name);
    return true;
  }

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  friend BasicEncoder;

  /// Comes before each item of a list. This encoder checks for room at each number instead.
  static void make_room() {}
  template <class T>
  CELLSTEP_INLINE void put_number(T value) {
    if (size_ + sizeof value > bytes_.size()) grow();
    std::uint8_t* const out = bytes_.data() + size_;
    size_ += sizeof value;
    store_little_endian(out, value);
  }
  void put_exists(physics::Handle handle) { put(others_->resolve(handle) != nullptr); }
  std::vector<physics::Voyeur>& sorted_voyeurs() { return voyeurs_; }

  CELLSTEP_OUT_OF_LINE void grow() { bytes_.resize(2 * size_ + 1024); }

  const physics::ObjectLookup* others_;
  std::uint32_t hash_version_ = 0;  ///< 0 unless the bytes are for a hash
  std::vector<std::uint8_t> bytes_;
  std::size_t size_ = 0;
  std::vector<physics::Voyeur> voyeurs_;
};

}  // namespace cellstep::detail
