#include "formats/text/file_reader.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "common/os_files.hpp"

namespace cellstep::formats {
namespace {

constexpr unsigned input_block_bytes = 1U << 16U;
constexpr std::string_view gzip_magic = "\x1F\x8B";
/// What zlib adds to the window size to mean a gzip header.
constexpr int gzip_window_flag = 16;

int close_unless_standard(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

std::string cannot_read(int code) {
  return "cannot read: " + std::generic_category().message(code);
}

}  // namespace

FileReader::FileReader(const std::string& path, std::string name)
    : name_(std::move(name)),
      file_(path == "-" ? binary_stdin() : open_to_read(path_from(path)), close_unless_standard) {
  if (!file_) fail(cannot_read(errno));
  if (path != "-") {
    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(path, no_size);
    if (!no_size) check_size(size);
  }
  has_stored_bytes();
  compressed_ = stored_.starts_with(gzip_magic);
  if (compressed_ && inflateInit2(&stream_, MAX_WBITS + gzip_window_flag) != Z_OK) {
    throw std::bad_alloc();
  }
}

FileReader::~FileReader() {
  if (compressed_) inflateEnd(&stream_);
}

std::string FileReader::read_block() {
  std::string block = compressed_       ? inflate_block()
                      : stored_.empty() ? read_stored_block()
                                        : std::exchange(stored_, {});
  bytes_read_ += block.size();
  check_size(bytes_read_);
  return block;
}

std::string FileReader::read_stored_block() {
  if (std::feof(file_.get()) != 0) return {};
  std::string block(input_block_bytes, '\0');
  const std::size_t count = std::fread(block.data(), 1, block.size(), file_.get());
  if (std::ferror(file_.get()) != 0) fail(cannot_read(errno));
  block.resize(count);
  return block;
}

bool FileReader::has_stored_bytes() {
  if (stream_.avail_in == 0) {
    stored_ = read_stored_block();
    stream_.next_in = reinterpret_cast<Bytef*>(stored_.data());
    stream_.avail_in = static_cast<uInt>(stored_.size());
  }
  return stream_.avail_in > 0;
}

bool FileReader::start_member() {
  // Tapes and archives pad a file with zeros, which gzip allows too.
  for (; has_stored_bytes() && *stream_.next_in == 0; --stream_.avail_in) ++stream_.next_in;
  if (stream_.avail_in == 0) return false;
  if (*stream_.next_in != gzip_magic[0]) {
    fail("the compressed data is damaged, or is followed by data that is not compressed");
  }
  inflateReset(&stream_);
  in_member_ = true;
  return true;
}

std::string FileReader::inflate_block() {
  std::string block(input_block_bytes, '\0');
  stream_.next_out = reinterpret_cast<Bytef*>(block.data());
  stream_.avail_out = input_block_bytes;
  while (stream_.avail_out > 0 && (in_member_ || start_member())) {
    has_stored_bytes();
    const int code = inflate(&stream_, Z_NO_FLUSH);
    if (code == Z_MEM_ERROR) throw std::bad_alloc();
    if (code != Z_OK && code != Z_STREAM_END) fail("the compressed data is damaged or cut short");
    in_member_ = code == Z_OK;
  }
  block.resize(block.size() - stream_.avail_out);
  return block;
}

void FileReader::check_size(std::uint64_t bytes) const {
  if (bytes <= limits::max_file_bytes) return;
  throw Failure(ErrorCode::over_limit, fmt::format("{}: is larger than the limit of {} bytes",
                                                   name_, limits::max_file_bytes));
}

void FileReader::fail(const std::string& cause) const {
  throw Failure(ErrorCode::bad_file, name_ + ": " + cause);
}

}  // namespace cellstep::formats
