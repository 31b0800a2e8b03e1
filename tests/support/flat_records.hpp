// The records of a whole map of flat, empty landblocks, for tests that stand in for a host's
// reader.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "cellstep/data_files.hpp"

namespace cellstep::test {

inline constexpr std::uint32_t region_record = 0x13000000;

inline bool is_landblock_record(DataFile file, std::uint32_t id) {
  return file == DataFile::cell && (id & 0xFFFFU) == 0xFFFFU && id >> 24U != 0xFFU &&
         (id >> 16U & 0xFFU) != 0xFFU;
}

inline std::optional<std::vector<std::uint8_t>> flat_record(DataFile file, std::uint32_t id) {
  std::vector<std::uint32_t> words{id};
  if (is_landblock_record(file, id)) {
    words.resize(63);
  } else if (file == DataFile::portal && id == region_record) {
    constexpr std::uint32_t cell_side = 0x41C00000;  // 24 as a float
    words = {id, 1, 3, 0, 255, 255, cell_side, 8};
    words.resize(words.size() + 4 + 256 + 17);  // all heights are 0, and all lists are empty
  } else {
    return std::nullopt;
  }
  std::vector<std::uint8_t> bytes(words.size() * sizeof words[0]);
  std::memcpy(bytes.data(), words.data(), bytes.size());
  return bytes;
}

inline std::vector<std::uint32_t> flat_record_ids(DataFile file, std::uint32_t first,
                                                  std::uint32_t last) {
  std::vector<std::uint32_t> ids;
  if (file == DataFile::portal && first <= region_record && region_record <= last) {
    ids.push_back(region_record);
  }
  for (std::uint64_t id = first | 0xFFFFU; id <= last; id += 0x10000) {
    const auto record = static_cast<std::uint32_t>(id);
    if (is_landblock_record(file, record)) ids.push_back(record);
  }
  return ids;
}

}  // namespace cellstep::test
