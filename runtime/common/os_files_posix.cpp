#include "common/os_files.hpp"

namespace cellstep {

std::filesystem::path path_from(const std::string& name) { return name; }

std::string string_from(const std::filesystem::path& path) { return path.native(); }

std::FILE* open_to_read(const std::filesystem::path& path) {
  return std::fopen(path.c_str(), "rbe");
}

std::FILE* binary_stdin() { return stdin; }

std::ptrdiff_t read_at(std::FILE* file, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  return pread(fileno(file), bytes.data(), bytes.size(), static_cast<off_t>(offset));
}

}  // namespace cellstep
