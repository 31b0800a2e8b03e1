#pragma once

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "core/storage/blocks.hpp"
#include "formats/scratch_folder.hpp"
#include "storage/samples/sample.hpp"

namespace cellstep::test {

using detail::Bytes;
using testing::HasSubstr;

/// The cheapest world to make.
inline WorldDef small_def() { return {.threads = 1, .lanes = 1, .lane_capacity = 4}; }

template <class T>
std::string message_of(const Result<T>& result) {
  return result ? "(it succeeded)" : result.error().message;
}

/// While it lives, a write fails as on a full disk once its file has so many bytes.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_limit_);
    const rlimit limit{bytes, old_limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &old_limit_);
    std::signal(SIGXFSZ, old_handler_);
  }

 private:
  void (*old_handler_)(int);
  rlimit old_limit_{};
};

/// A file with valid checksums, after `edit(kind, content)` has had each block.
template <class Edit>
Bytes rewritten(const Bytes& file, detail::FileKind kind, Edit edit) {
  detail::BlockReader reader(detail::ByteSource(file), kind);
  detail::BlockWriter writer(kind);
  detail::BlockPacker packer;
  while (std::optional<detail::Block> block = reader.next()) {
    Bytes content(block->content().begin(), block->content().end());
    edit(block->kind, content);
    writer.add(packer.pack(block->kind, content));
  }
  return writer.take();
}

class Storage : public testing::Test {
 protected:
  [[nodiscard]] Bytes read(const std::string& name) const {
    const std::string text = folder.read(name);
    return {text.begin(), text.end()};
  }
  /// Returns its path.
  std::string write(const std::string& name, detail::ByteSpan bytes) const {
    std::filesystem::remove(folder.path(name));  // truncating a file makes some systems sync it
    folder.write(name, std::string(bytes.begin(), bytes.end()));
    return folder.path(name);
  }

  formats::ScratchFolder folder;
  World world = sample::make_world();
};

}  // namespace cellstep::test
