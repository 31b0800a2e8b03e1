#include "core/storage/files.hpp"

#include <algorithm>

namespace cellstep::detail {

ByteSource::ByteSource(const std::string& path) : file_(open_to_read(path_from(path))) {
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
