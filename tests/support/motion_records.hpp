// The sample records in tests/dat/motion-records.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include "support/source_folder.hpp"

namespace cellstep::test {

inline constexpr std::uint32_t sample_table = 0x09000201;
/// The table's clips name all but the last.
inline constexpr std::array<std::uint32_t, 7> sample_animations{
    0x03000201, 0x03000202, 0x03000203, 0x03000204, 0x03000205, 0x03000206, 0x03000207};

inline std::filesystem::path sample_folder() {
  return source_folder() / "tests/dat/motion-records";
}

inline std::vector<std::uint8_t> sample_record(std::uint32_t id) {
  std::array<char, 16> name{};
  std::snprintf(name.data(), name.size(), "%08X.bin", id);
  std::ifstream file(sample_folder() / name.data(), std::ios::binary);
  file.exceptions(std::ios::failbit);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace cellstep::test
