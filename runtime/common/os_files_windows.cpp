#include <fcntl.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "common/failure.hpp"
#include "common/os_files.hpp"

namespace cellstep {

// Windows converts, because the standard libraries disagree on what a narrow path holds.
std::filesystem::path path_from(const std::string& name) {
  const int size = static_cast<int>(name.size());
  std::wstring wide(name.size(), L'\0');
  wide.resize(
      MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name.data(), size, wide.data(), size));
  if (wide.empty() && !name.empty()) throw Failure(ErrorCode::io, "the path is not UTF-8");
  return wide;
}

std::string string_from(const std::filesystem::path& path) {
  const std::wstring& wide = path.native();
  std::string name(3 * wide.size(), '\0');
  name.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  name.data(), static_cast<int>(name.size()), nullptr, nullptr));
  return name;
}

std::FILE* open_to_read(const std::filesystem::path& path) { return _wfopen(path.c_str(), L"rbN"); }

std::FILE* binary_stdin() {
  _setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

std::ptrdiff_t read_at(std::FILE* file, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), INT_MAX));
  DWORD got = 0;
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
  if (ReadFile(handle, bytes.data(), wanted, &got, &place) || GetLastError() == ERROR_HANDLE_EOF) {
    return got;
  }
  errno = EIO;
  return -1;
}

}  // namespace cellstep
