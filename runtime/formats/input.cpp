#include "formats/input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "cellstep/limits.hpp"
#include "formats/failure.hpp"

namespace cellstep::formats {
namespace {

constexpr unsigned input_block_bytes = 1U << 16U;

[[noreturn]] void fail_to_read(const std::string& name, int code) {
  throw Failure(ErrorCode::bad_file,
                fmt::format("{}: cannot read: {}", name, std::generic_category().message(code)));
}

void check_file_size(const std::string& name, std::uint64_t bytes) {
  if (bytes <= limits::max_file_bytes) return;
  throw Failure(ErrorCode::over_limit, fmt::format("{}: is larger than the limit of {} bytes", name,
                                                   limits::max_file_bytes));
}

void append_utf8(std::string& text, char32_t point) {
  const unsigned trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const unsigned lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
  text += static_cast<char>(lead | point >> (6 * trailing));
  for (unsigned left = trailing; left-- > 0;) {
    text += static_cast<char>(0x80U | (point >> (6 * left) & 0x3FU));
  }
}

}  // namespace

void Input::Closer::operator()(gzFile_s* file) const { gzclose(file); }

Input::Input(std::string name) : name_(std::move(name)) {}

Input Input::open(const std::string& path) {
  const bool standard = path == "-";
  Input input(standard ? "standard input" : path);
  const int descriptor = standard ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_read(input.name_, errno);
  input.file_.reset(gzdopen(descriptor, "rb"));
  if (!input.file_) {
    close(descriptor);
    throw std::bad_alloc();
  }
  if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    check_file_size(input.name_, static_cast<std::uint64_t>(status.st_size));
  }
  input.refill();
  return input;
}

Input Input::of_text(std::string name, std::string text) {
  Input input(std::move(name));
  input.buffer_ = std::move(text);
  input.decode_block();
  return input;
}

void Input::fail(std::uint32_t line, std::string_view cause) const {
  throw Failure(ErrorCode::bad_file, fmt::format("{}:{}: {}", name_, line, cause));
}

void Input::refill() {
  buffer_.clear();
  next_ = 0;
  if (!file_) return;
  read_block();
  decode_block();
}

void Input::read_block() {
  buffer_.resize(input_block_bytes);
  const int count = gzread(file_.get(), buffer_.data(), input_block_bytes);
  const int system_code = errno;
  int code = Z_OK;
  gzerror(file_.get(), &code);
  if (code == Z_ERRNO) fail_to_read(name_, system_code);
  if (code == Z_MEM_ERROR) throw std::bad_alloc();
  if (code != Z_OK || count < 0) {
    throw Failure(ErrorCode::bad_file, name_ + ": the compressed data is damaged or cut short");
  }
  buffer_.resize(static_cast<std::size_t>(count));
  bytes_read_ += buffer_.size();
  check_file_size(name_, bytes_read_);
}

void Input::decode_block() {
  if (encoding_ == Encoding::unknown) {
    encoding_ = buffer_.starts_with("\xFF\xFE")   ? Encoding::utf16_little
                : buffer_.starts_with("\xFE\xFF") ? Encoding::utf16_big
                                                  : Encoding::utf8;
    if (encoding_ != Encoding::utf8) buffer_.erase(0, 2);
    if (buffer_.starts_with("\xEF\xBB\xBF")) buffer_.erase(0, 3);
  }
  if (line_ == 1 && (buffer_.starts_with("CELLSNAP") || buffer_.starts_with("CELLRECD"))) {
    fail(line_,
         "is a snapshot or a recording: give it, as it was written, to --restore, replay or view");
  }
  if (encoding_ != Encoding::utf8) convert_utf16();
  if (const std::size_t nul = buffer_.find('\0'); nul != std::string::npos) {
    const std::string_view before(buffer_.data(), nul);
    fail(line_ + static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n')),
         "holds a NUL byte, so it is not text; save it as UTF-8");
  }
}

void Input::convert_utf16() {
  if (buffer_.size() % 2 != 0) fail(line_, "the UTF-16 text is cut short");
  const std::size_t high_byte = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto byte = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(buffer_[at]);
  };
  std::string text;
  for (std::size_t at = 0; at < buffer_.size(); at += 2) {
    const char32_t unit = byte(at + high_byte) << 8U | byte(at + 1 - high_byte);
    if (unit >= 0xD800 && unit < 0xDC00) {
      high_surrogate_ = unit & 0x3FFU;
    } else if (unit >= 0xDC00 && unit < 0xE000) {
      append_utf8(text, 0x10000 + (high_surrogate_ << 10U | (unit & 0x3FFU)));
    } else {
      append_utf8(text, unit);
    }
  }
  buffer_ = std::move(text);
}

}  // namespace cellstep::formats
