#include "dat/input_file.hpp"

#include <cerrno>
#include <system_error>

#include "common/os_files.hpp"
#include "dat/failure.hpp"

namespace cellstep::dat {
namespace {

[[noreturn]] void fail_to_read(const std::string& cause) {
  throw Failure(ErrorCode::io, "cannot read: " + cause);
}

std::string in_lower_case(std::string name) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return name;
}

}  // namespace

std::filesystem::path find_file(const std::string& folder, DataFile file) {
  namespace fs = std::filesystem;
  const std::string wanted = name_of(file);
  fs::path found;
  bool has_old_files = false;
  std::error_code error;
  for (fs::directory_iterator at(path_from(folder), error), end; !error && at != end;
       at.increment(error)) {
    const std::string name = in_lower_case(string_from(at->path().filename()));
    has_old_files = has_old_files || name == "portal.dat" || name == "cell.dat";
    // Of several spellings, the one in lower case sorts last, and wins.
    if (name == wanted && at->path() > found) found = at->path();
  }
  if (error) {
    throw Failure(ErrorCode::io, folder + ": cannot look for " + wanted + ": " + error.message());
  }
  if (!found.empty()) return found;
  const std::string missing = folder + ": there is no " + wanted;
  if (has_old_files) {
    refuse(missing + "; portal.dat and cell.dat are from before 2005, and cannot be read");
  }
  throw Failure(ErrorCode::io, missing);
}

InputFile::InputFile(const std::filesystem::path& path) {
  // This fails for all but a regular file, so the next line never waits on a pipe.
  std::error_code error;
  size_ = std::filesystem::file_size(path, error);
  if (error) fail_to_read(error.message());
  file_ = open_to_read(path);
  if (file_ == nullptr) fail_to_read(std::generic_category().message(errno));
}

InputFile::~InputFile() { std::fclose(file_); }

void InputFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const std::ptrdiff_t got = read_at(file_, offset, bytes);
    if (got == 0) fail_to_read("the file has become shorter since it was opened");
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_to_read(std::generic_category().message(errno));
    offset += static_cast<std::size_t>(got);
    bytes = bytes.subspan(static_cast<std::size_t>(got));
  }
}

}  // namespace cellstep::dat
