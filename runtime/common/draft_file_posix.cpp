#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>

#include "common/draft_file.hpp"
#include "common/failure.hpp"

namespace cellstep {
namespace {

namespace fs = std::filesystem;

/// A new name outlasts a power cut only once its folder is synced. Not every file system can.
void sync_folder(const std::string& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// Whether a name is in a process's folder of open descriptors.
bool names_a_descriptor(const fs::path& path) {
  std::error_code absent;
  const fs::path folder = fs::canonical(fs::absolute(path, absent).parent_path(), absent);
  return folder == "/dev/fd" ||
         (folder.filename() == "fd" && folder.string().starts_with("/proc/"));
}

/// What is behind a descriptor may be a log, which must be neither replaced nor written from its
/// start. One of our own is duplicated, so that both write at the same offset.
int open_descriptor(const fs::path& path) {
  std::error_code absent;
  const std::string name = path.filename().string();
  int number = -1;
  const char* const end = name.data() + name.size();
  if (std::from_chars(name.data(), end, number).ptr == end &&
      fs::equivalent(path.parent_path(), "/dev/fd", absent)) {
    return fcntl(number, F_DUPFD_CLOEXEC, 0);
  }
  return open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

/// Only a privileged process may give a file away, but any may give it to a group that it is in.
void take_after(int descriptor, const struct stat& old) {
  mode_t mode = old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
  if (fchown(descriptor, old.st_uid, old.st_gid) != 0 &&
      fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) != 0) {
    mode &= ~mode_t{S_IRWXG} | (mode & S_IRWXO) << 3U;  // another group gets no more than all do
  }
  fchmod(descriptor, mode);
}

}  // namespace

fs::path behind_links(const fs::path& path) {
  constexpr int max_links = 40;  // as in Linux
  fs::path reached = path;
  for (int links = 0; links < max_links; ++links) {
    std::error_code no_link;
    const fs::path target = fs::read_symlink(reached, no_link);
    if (no_link || names_a_descriptor(reached)) break;
    reached = reached.parent_path() / target;
  }
  return reached;
}

DraftFile::DraftFile(const std::string& path) {
  const fs::path destination = behind_links(path);
  struct stat old {};
  if (path == "/dev/stdout") {
    descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);  // even where /proc is not mounted
  } else if (names_a_descriptor(destination)) {
    descriptor_ = open_descriptor(destination);
  } else if (stat(path.c_str(), &old) != 0) {
    if (errno == ENOENT && !path.empty()) open_draft(destination, false);
  } else if (!S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (access(path.c_str(), W_OK) == 0) {
    open_draft(destination, true);
    if (descriptor_ >= 0) take_after(descriptor_, old);
  }
  if (descriptor_ < 0) fail_to("write");
}

void DraftFile::open_draft(const fs::path& destination, bool is_private) {
  destination_ = destination.string();
  std::string stem = destination_;
  for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
    draft_ = stem + "." + std::to_string(owner_) + "-" + std::to_string(attempt) + ".tmp";
    descriptor_ =
        open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
    if (descriptor_ >= 0 || errno == EEXIST) continue;
    if (errno != ENAMETOOLONG || stem != destination_ || !destination.has_filename()) return;
    stem = fs::path(destination).remove_filename().string();
  }
}

DraftFile::~DraftFile() {
  close(descriptor_);
  if (!draft_.empty() && owner_ == process_id()) unlink(draft_.c_str());
}

void DraftFile::refuse_a_forked_child() const {
  if (owner_ != process_id()) {
    throw Failure(ErrorCode::io, "cannot write: it belongs to the parent process");
  }
}

void DraftFile::write(std::span<const std::uint8_t> bytes) const {
  refuse_a_forked_child();
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to("write");
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void DraftFile::commit() {
  refuse_a_forked_child();
  if (destination_.empty()) return;
  if (fsync(descriptor_) != 0) fail_to("write");
  if (draft_.empty()) return;
  const std::string folder = destination_.substr(0, destination_.rfind('/') + 1);
  if (std::rename(draft_.c_str(), destination_.c_str()) != 0) fail_to("write");
  draft_.clear();
  sync_folder(folder);
}

}  // namespace cellstep
