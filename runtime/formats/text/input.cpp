#include "formats/text/input.hpp"

#include <fmt/format.h>
#include <rapidjson/encodings.h>

#include "common/failure.hpp"
#include "formats/text/file_reader.hpp"

namespace cellstep::formats {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names the members of its streams.
struct Utf16Units {
  using Ch = char16_t;
  std::string_view bytes;
  std::endian order;
  bool ran_out = false;

  Ch Take() {
    ran_out = bytes.size() < 2;
    if (ran_out) return 0;
    const auto low = static_cast<unsigned char>(bytes[order == std::endian::little ? 0 : 1]);
    const auto high = static_cast<unsigned char>(bytes[order == std::endian::little ? 1 : 0]);
    bytes.remove_prefix(2);
    return static_cast<Ch>(high << 8U | low);
  }
};

struct Utf8Bytes {
  using Ch = char;
  std::string& text;

  void Put(Ch byte) { text += byte; }
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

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
  if (block.starts_with("\xFF\xFE")) utf16_ = std::endian::little;
  if (block.starts_with("\xFE\xFF")) utf16_ = std::endian::big;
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
  if (utf16_) {
    undecoded_ += block;
    convert_utf16(*utf16_);
  } else if (buffer_.empty()) {
    buffer_ = std::move(block);
  } else {
    buffer_ += block;
  }
  if (const std::size_t nul = buffer_.find('\0', old_size); nul != std::string::npos) {
    fail(line_at(nul), "holds a NUL byte, so it is not text; save it as UTF-8");
  }
}

void Input::convert_utf16(std::endian order) {
  Utf16Units units{undecoded_, order};
  Utf8Bytes bytes{buffer_};
  std::size_t left = undecoded_.size();
  for (unsigned letter = 0;; left = units.bytes.size()) {
    const bool is_valid = rapidjson::UTF16<char16_t>::Decode(units, &letter);
    if (units.ran_out) break;
    if (!is_valid) fail(line_at(buffer_.size()), "the UTF-16 text has a lone surrogate");
    rapidjson::UTF8<>::Encode(bytes, letter);
  }
  undecoded_.erase(0, undecoded_.size() - left);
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
