#include "core/storage/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

#include "core/storage/failure.hpp"

namespace cellstep::detail {
namespace {

[[noreturn]] void fail_to(const char* verb) {
  const std::string cause = std::generic_category().message(errno);
  throw StorageFailure{{ErrorCode::io, std::string("cannot ") + verb + ": " + cause}};
}

/// A new name outlasts a power cut only once its folder is synced. Not every file system can.
void sync_folder(const std::string& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

DraftFile::DraftFile(const std::string& path) {
  struct stat old {};
  const bool replaces = stat(path.c_str(), &old) == 0;
  direct_ = replaces && !S_ISREG(old.st_mode);
  if (direct_ || path.empty()) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!replaces || access(path.c_str(), W_OK) == 0) {
    open_draft(path);
  }
  if (descriptor_ < 0) fail_to("write");
  if (replaces && !direct_) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
}

void DraftFile::open_draft(const std::string& path) {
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

void DraftFile::write(ByteSpan bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write");
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void DraftFile::commit() {
  if (direct_) return;
  if (fsync(descriptor_) != 0) fail_to("write");
  if (draft_.empty()) return;
  const std::string folder = destination_.substr(0, destination_.rfind('/') + 1);
  if (std::rename(draft_.c_str(), destination_.c_str()) != 0) fail_to("write");
  draft_.clear();
  sync_folder(folder);
}

ByteSource::ByteSource(const std::string& path) : file_(std::fopen(path.c_str(), "rbe")) {
  if (!file_) fail_to("read");
}

ByteSpan ByteSource::take(std::size_t count) {
  if (!file_) {
    const ByteSpan taken = memory_.first(std::min(count, memory_.size()));
    memory_ = memory_.subspan(taken.size());
    return taken;
  }
  // In pieces, so that a size which the file only claims takes no memory.
  constexpr std::size_t piece = 1U << 20U;
  buffer_.clear();
  while (buffer_.size() < count && std::feof(file_.get()) == 0) {
    const std::size_t had = buffer_.size();
    buffer_.resize(std::min(count, had + piece));
    buffer_.resize(had + std::fread(&buffer_[had], 1, buffer_.size() - had, file_.get()));
    if (std::ferror(file_.get()) != 0) fail_to("read");
  }
  return buffer_;
}

}  // namespace cellstep::detail
