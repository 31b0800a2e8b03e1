#include "formats/text/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "formats/text/failure.hpp"

namespace cellstep::formats {

FileOutput::FileOutput(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path == "-" || path == "/dev/stdout") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(path.c_str(), W_OK) == 0) {
    descriptor_ = open_draft(path);
    if (exists && descriptor_ >= 0) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
  }
  if (descriptor_ < 0) fail();

  // zlib closes the descriptor that it is given, and ours must outlive it to be synced.
  const int copy = dup(descriptor_);
  if (copy < 0) fail();
  stream_ = gzdopen(copy, path.ends_with(".gz") ? "wb" : "wbT");
  if (stream_ == nullptr) {
    close(copy);
    fail();
  }
  gzbuffer(stream_, 1U << 16U);
}

FileOutput::~FileOutput() { discard(); }

void FileOutput::write(std::string_view text) {
  if (gzfwrite(text.data(), 1, text.size(), stream_) != text.size()) fail();
}

void FileOutput::commit() {
  if (gzclose(std::exchange(stream_, nullptr)) != Z_OK) fail();
  if (draft_.empty()) return;
  if (fsync(descriptor_) != 0 || std::rename(draft_.c_str(), destination_.c_str()) != 0) fail();
  draft_.clear();
}

int FileOutput::open_draft(const std::string& path) {
  // A symbolic link stays one: it is the file behind it that is replaced.
  std::array<char, PATH_MAX> resolved{};
  destination_ = realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : path;
  for (unsigned attempt = 0;; ++attempt) {
    std::string draft = fmt::format("{}.{}-{}.tmp", destination_, getpid(), attempt);
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) draft_ = std::move(draft);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

void FileOutput::discard() {
  if (stream_ != nullptr) gzclose(std::exchange(stream_, nullptr));
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!draft_.empty()) unlink(std::exchange(draft_, {}).c_str());
}

void FileOutput::fail() {
  const int code = errno;
  discard();
  throw Failure(ErrorCode::io,
                fmt::format("{}: cannot write: {}", name_, std::generic_category().message(code)));
}

}  // namespace cellstep::formats
