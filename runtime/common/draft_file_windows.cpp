#include <fcntl.h>
#include <windows.h>

#include <algorithm>
#include <climits>
#include <system_error>
#include <vector>

#include "common/draft_file.hpp"
#include "common/failure.hpp"

namespace cellstep {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(DWORD error) {
  throw Failure(ErrorCode::io,
                "cannot write: " + std::system_category().message(static_cast<int>(error)));
}

/// Sharing the right to delete is what lets a file be renamed while it is open.
HANDLE open_to_write(const fs::path& path, DWORD disposition, void* security = nullptr) {
  SECURITY_ATTRIBUTES attributes{sizeof attributes, security, FALSE};
  return CreateFileW(path.c_str(), GENERIC_WRITE,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &attributes,
                     disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
}

int descriptor_of(HANDLE file) {
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_NOINHERIT);
  if (descriptor < 0) CloseHandle(file);
  return descriptor;
}

/// Who may use a file. It is empty where the file system does not say.
std::vector<char> access_list_of(const fs::path& path) {
  DWORD size = 0;
  GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> list(size);
  if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size)) {
    list.clear();
  }
  return list;
}

}  // namespace

fs::path behind_links(const fs::path& path) {
  std::error_code error;
  const fs::path reached = fs::weakly_canonical(path, error);
  return error ? path : reached;
}

DraftFile::DraftFile(const std::string& path) {
  if (path == "/dev/stdout" || path == "/dev/stderr") {
    descriptor_ = _dup(_fileno(path == "/dev/stdout" ? stdout : stderr));
    if (descriptor_ >= 0) _setmode(descriptor_, _O_BINARY);
  } else {
    const fs::path destination = path_from(path);
    const HANDLE old = open_to_write(destination, OPEN_EXISTING);
    if (old == INVALID_HANDLE_VALUE) {
      if (const DWORD error = GetLastError(); error != ERROR_FILE_NOT_FOUND) fail_to_write(error);
      open_draft(behind_links(destination), false);
    } else if (GetFileType(old) == FILE_TYPE_DISK) {
      CloseHandle(old);
      open_draft(behind_links(destination), true);
    } else {
      descriptor_ = descriptor_of(old);
    }
  }
  if (descriptor_ < 0) fail_to("write");
}

void DraftFile::open_draft(const fs::path& destination, bool is_private) {
  destination_ = string_from(destination);
  std::vector<char> access = is_private ? access_list_of(destination) : std::vector<char>();
  for (unsigned attempt = 0;; ++attempt) {
    // The name is short and not the destination's, since a whole path has a limit of 260.
    const std::string name = std::to_string(owner_) + "-" + std::to_string(attempt) + ".tmp";
    const fs::path draft = destination.parent_path() / name;
    draft_ = string_from(draft);
    const HANDLE file = open_to_write(draft, CREATE_NEW, access.empty() ? nullptr : access.data());
    if (file != INVALID_HANDLE_VALUE) {
      descriptor_ = descriptor_of(file);
      return;
    }
    if (const DWORD error = GetLastError(); error != ERROR_FILE_EXISTS) fail_to_write(error);
  }
}

DraftFile::~DraftFile() {
  _close(descriptor_);
  if (draft_.empty()) return;
  (void)caught([&] { DeleteFileW(path_from(draft_).c_str()); });
}

void DraftFile::write(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const auto size = static_cast<unsigned>(std::min<std::size_t>(bytes.size(), INT_MAX));
    const int written = _write(descriptor_, bytes.data(), size);
    if (written <= 0) fail_to("write");
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void DraftFile::commit() {
  if (destination_.empty()) return;
  if (_commit(descriptor_) != 0) fail_to("write");
  if (draft_.empty()) return;
  const fs::path from = path_from(draft_);
  const fs::path to = path_from(destination_);
  if (!MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
    fail_to_write(GetLastError());
  }
  draft_.clear();
}

}  // namespace cellstep
