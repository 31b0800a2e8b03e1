#include "formats/text/input.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <cerrno>

#include "common/failure.hpp"
#include "formats/text/file_reader.hpp"

namespace cellstep::formats {

void Input::Closer::operator()(FileReader* file) const { delete file; }

Input::Input(std::string name) : name_(std::move(name)) {}

Input Input::open(const std::string& path) {
  Input input(path == "-" ? "standard input" : path);
  input.file_.reset(new FileReader(path, input.name_));
  input.start(input.file_->read_block());
  return input;
}

Input Input::of_text(std::string name, std::string text) {
  Input input(std::move(name));
  input.start(std::move(text));
  return input;
}

void Input::fail(std::uint32_t line, std::string_view cause) const {
  throw Failure(ErrorCode::bad_file, fmt::format("{}:{}: {}", name_, line, cause));
}

std::string_view Input::ahead(std::size_t count) {
  if (buffer_.size() - next_ < count) refill();
  return preview().substr(0, count);
}

bool Input::skip_rest(std::string_view text) {
  if (ahead(text.size()) != text) return false;
  for (std::size_t left = text.size(); left > 0; --left) take();
  return true;
}

void Input::start(std::string block) {
  if (block.starts_with("CELLSNAP") || block.starts_with("CELLRECD")) {
    fail(line_,
         "is a snapshot or a recording: give it, as it was written, to --restore, replay or view");
  }
  if (block.starts_with("\xFF\xFE")) utf16_ = "UTF-16LE";
  if (block.starts_with("\xFE\xFF")) utf16_ = "UTF-16BE";
  append(std::move(block));
  skip(byte_order_mark);
  if (!file_) check_nothing_undecoded();
}

void Input::refill() {
  buffer_.erase(0, next_);
  next_ = 0;
  const std::size_t size = buffer_.size();
  while (file_ && buffer_.size() == size) {
    std::string block = file_->read_block();
    if (block.empty()) file_.reset();
    append(std::move(block));
  }
  if (!file_) check_nothing_undecoded();
}

void Input::append(std::string block) {
  const std::size_t old_size = buffer_.size();
  if (utf16_ != nullptr) {
    undecoded_ += block;
    convert_utf16();
  } else if (buffer_.empty()) {
    buffer_ = std::move(block);
  } else {
    buffer_ += block;
  }
  if (const std::size_t nul = buffer_.find('\0', old_size); nul != std::string::npos) {
    fail(line_at(nul), "holds a NUL byte, so it is not text; save it as UTF-8");
  }
}

void Input::convert_utf16() {
  // Two bytes of UTF-16 never take more than three of UTF-8.
  std::size_t in_left = undecoded_.size();
  std::size_t out_left = in_left / 2 * 3;
  buffer_.resize(buffer_.size() + out_left);
  char* in = undecoded_.data();
  char* out = buffer_.data() + (buffer_.size() - out_left);

  iconv_t converter = iconv_open("UTF-8", utf16_);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    fail(line_, "this system cannot convert UTF-16; save the file as UTF-8");
  }
  const bool stopped = iconv(converter, &in, &in_left, &out, &out_left) == std::size_t(-1);
  const bool is_invalid = stopped && errno == EILSEQ;
  iconv_close(converter);

  buffer_.resize(buffer_.size() - out_left);
  undecoded_.erase(0, undecoded_.size() - in_left);
  if (is_invalid) fail(line_at(buffer_.size()), "the UTF-16 text has a lone surrogate");
}

void Input::check_nothing_undecoded() const {
  if (undecoded_.empty()) return;
  fail(line_at(buffer_.size()), "the UTF-16 text is cut short, or ends in a lone surrogate");
}

std::uint32_t Input::line_at(std::size_t offset) const {
  std::uint32_t line = line_;
  for (std::size_t at = next_; at < offset; ++at) {
    if (buffer_[at] == '\n' || (buffer_[at] == '\r' && buffer_[at + 1] != '\n')) ++line;
  }
  return line;
}

}  // namespace cellstep::formats
