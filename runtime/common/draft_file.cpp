#include "common/draft_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "common/failure.hpp"

namespace cellstep {
namespace {

/// A new name outlasts a power cut only once its folder is synced. Not every file system can.
void sync_folder(const std::string& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

void fail_to(const char* verb) {
  const std::string cause = std::generic_category().message(errno);
  throw Failure(ErrorCode::io, std::string("cannot ") + verb + ": " + cause);
}

DraftFile::DraftFile(const std::string& path) {
  struct stat old {};
  const bool replaces = stat(path.c_str(), &old) == 0;
  if (path == "/dev/stdout") {
    // It may be redirected to a file, which must be neither replaced nor written from its start.
    descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  } else if (path.empty() || (replaces && !S_ISREG(old.st_mode))) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!replaces || access(path.c_str(), W_OK) == 0) {
    open_draft(path);
    if (replaces && descriptor_ >= 0) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
  }
  if (descriptor_ < 0) fail_to("write");
}

void DraftFile::open_draft(const std::string& path) {
  // A symbolic link stays one: it is the file behind it that is replaced.
  std::array<char, PATH_MAX> behind_links{};
  destination_ =
      realpath(path.c_str(), behind_links.data()) != nullptr ? behind_links.data() : path;
  const std::string stem = destination_ + "." + std::to_string(getpid()) + "-";
  unsigned attempt = 0;
  do {
    draft_ = stem + std::to_string(attempt++) + ".tmp";
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
}

DraftFile::~DraftFile() {
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void DraftFile::write(std::span<const std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write");
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void DraftFile::commit() {
  if (destination_.empty()) return;
  if (fsync(descriptor_) != 0) fail_to("write");
  if (draft_.empty()) return;
  const std::string folder = destination_.substr(0, destination_.rfind('/') + 1);
  if (std::rename(draft_.c_str(), destination_.c_str()) != 0) fail_to("write");
  draft_.clear();
  sync_folder(folder);
}

}  // namespace cellstep
