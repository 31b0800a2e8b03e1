// The bytes of each kind of record. What physics does not read is left empty or zero; the made-up
// world tests that the reader skips it.
#pragma once

#include "dat/cell_records.hpp"
#include "dat/portal_records.hpp"

namespace cellstep::dat::writer {

/// The opposite of a `Cursor`.
struct Packer {
  template <class T>
  Packer& put(const T& value) {
    const std::size_t at = bytes.size();
    bytes.resize(at + sizeof value);
    std::memcpy(&bytes[at], &value, sizeof value);
    return *this;
  }
  Packer& u8(std::size_t value) { return put(static_cast<std::uint8_t>(value)); }
  Packer& u16(std::size_t value) { return put(static_cast<std::uint16_t>(value)); }
  Packer& u32(std::size_t value) { return put(static_cast<std::uint32_t>(value)); }
  template <class Items>
  Packer& array(const Items& items) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
    bytes.insert(bytes.end(), first, first + std::span(items).size_bytes());
    return *this;
  }
  template <class Items>
  Packer& list(const Items& items) {
    return u32(items.size()).array(items);
  }
  Packer& zeros(std::size_t count) {
    bytes.resize(bytes.size() + count);
    return *this;
  }
  Packer& align() { return zeros((4 - bytes.size() % 4) % 4); }

  Bytes bytes;
};

// A tree must not share nodes. Its polygon ids are dealt out to its solid leaves, in order.
Bytes encode(std::uint32_t id, const GfxObj& object);
Bytes encode(std::uint32_t id, const Environment& environment);

Bytes encode(std::uint32_t id, const Setup& setup);
Bytes encode(std::uint32_t id, const Scene& scene);
Bytes encode(std::uint32_t id, const Region& region);
Bytes encode(std::uint32_t id, const Ground& ground);
Bytes encode(std::uint32_t id, const LandblockInfo& info);
Bytes encode(std::uint32_t id, const EnvCell& cell);

}  // namespace cellstep::dat::writer
