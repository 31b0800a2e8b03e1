#include "formats/text/output.hpp"

#include <zlib.h>

#include <utility>

#include "common/failure.hpp"
#include "common/os_files.hpp"

namespace cellstep::formats {

void ChecksumOutput::write(std::string_view text) {
  if (text.empty()) return;  // zlib takes a null pointer as a request to start again
  const auto* const bytes = reinterpret_cast<const Bytef*>(text.data());
  checksum_ = static_cast<std::uint32_t>(crc32_z(checksum_, bytes, text.size()));
}

template <class Work>
void FileOutput::naming_the_file(const Work& work) const {
  try {
    work();
  } catch (const Failure& failure) {
    throw Failure(failure.error().code, name_ + ": " + failure.error().message);
  }
}

FileOutput::FileOutput(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  naming_the_file([&] {
    file_ = std::make_unique<DraftFile>(path == "-" ? "/dev/stdout" : path);
    // zlib closes the descriptor that it is given, and the file's must outlive it to be synced.
    const int copy = dup(file_->descriptor());
    if (copy < 0) fail_to("write");
    stream_ = gzdopen(copy, path.ends_with(".gz") ? "wb" : "wbT");
    if (stream_ == nullptr) {
      close(copy);
      fail_to("write");
    }
    gzbuffer(stream_, 1U << 16U);
  });
}

FileOutput::~FileOutput() {
  if (stream_ != nullptr) gzclose(stream_);
}

void FileOutput::write(std::string_view text) {
  naming_the_file([&] {
    if (gzfwrite(text.data(), 1, text.size(), stream_) != text.size()) fail_to("write");
  });
}

void FileOutput::commit() {
  naming_the_file([&] {
    if (gzclose(std::exchange(stream_, nullptr)) != Z_OK) fail_to("write");
    file_->commit();
  });
}

}  // namespace cellstep::formats
