#include "formats/text/json_reader.hpp"

#include <fmt/format.h>
// RapidJSON 1.1 finds its stack unallocated by adding to a null pointer, which UBSan reports.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <algorithm>
#include <utility>

#include "cellstep/limits.hpp"
#include "formats/text/json_piece.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names the members of these three.

/// An `Input` as a RapidJSON stream.
struct JsonStream {
  using Ch = char;
  [[nodiscard]] char Peek() const { return as_line_feed(input->peek()); }
  [[nodiscard]] char Take() const { return as_line_feed(input->take()); }
  /// Only a line feed ends a comment, and some files have none.
  static char as_line_feed(char letter) { return letter == '\r' ? '\n' : letter; }
  static std::size_t Tell() { return 0; }
  // Only parsing in place would call these.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*letter*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }

  Input* input;
};

/// The parser's one buffer, for the string or number that it is reading. RapidJSON's own would
/// grow without limit, and crash when memory ran out.
class JsonTokenBuffer {
 public:
  JsonTokenBuffer() = default;
  explicit JsonTokenBuffer(const Input& input) : input_(&input) {}

  void* Realloc(void* /*old*/, std::size_t old_size, std::size_t size) {
    if (old_size != 0) {
      input_->fail(input_->line(), fmt::format("a string or number is over the limit of {} bytes",
                                               limits::max_text_bytes));
    }
    bytes_.resize(size);
    return bytes_.data();
  }
  static void Free(void* /*bytes*/) {}

 private:
  const Input* input_ = nullptr;
  std::vector<char> bytes_;
};

/// Turns the parser's calls into a `JsonPiece`.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
 public:
  JsonBuilder(const Input& input, std::span<const std::string_view> streamed,
              const OnJsonElement& on_element)
      : input_(input), streamed_(streamed), on_element_(on_element), piece_{input.name()} {}

  bool Null() { return scalar(JsonType::null, "null"); }
  bool Bool(bool value) { return scalar(JsonType::boolean, value ? "true" : "false"); }
  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    return scalar(JsonType::number, {text, size});
  }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    return scalar(JsonType::string, {text, size});
  }
  bool Key(const char* text, unsigned size, bool /*copy*/) {
    key_ = keep({text, size});
    return true;
  }
  bool StartObject() { return begin(JsonType::object, {}); }
  bool StartArray() { return begin(JsonType::array, {}); }
  bool EndObject(unsigned /*members*/) { return end(); }
  bool EndArray(unsigned /*elements*/) { return end(); }
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] JsonValue document() const { return {piece_, 0}; }
  /// The innermost array or object that has begun and not ended.
  [[nodiscard]] std::optional<JsonValue> unfinished() const {
    return depth_ <= 1 ? std::nullopt : std::optional(JsonValue(piece_, open_));
  }

 private:
  JsonPiece::Text keep(std::string_view text) {
    const auto begin = static_cast<std::uint32_t>(piece_.letters.size());
    piece_.letters += text;
    return {begin, static_cast<std::uint32_t>(text.size())};
  }

  bool scalar(JsonType type, std::string_view text) { return begin(type, text) && end(); }

  bool begin(JsonType type, std::string_view text) {
    if (depth_ > limits::max_json_depth) {
      input_.fail(input_.line(),
                  fmt::format("nesting is over the limit of {} levels", limits::max_json_depth));
    }
    if (piece_.nodes.size() == limits::max_json_values) {
      input_.fail(input_.line(),
                  fmt::format("one entry is over the limit of {} values", limits::max_json_values));
    }
    const std::uint32_t ordinal = depth_++ == 0 ? 0 : piece_.nodes[open_].children++;
    piece_.nodes.push_back({.type = type,
                            .line = input_.line(),
                            .parent = open_,
                            .ordinal = ordinal,
                            .key = std::exchange(key_, {}),
                            .text = keep(text)});
    open_ = static_cast<std::uint32_t>(piece_.nodes.size() - 1);
    if (depth_ == 2) {
      const std::string_view key = piece_.view(piece_.nodes[open_].key);
      streaming_ = type == JsonType::array &&
                   std::find(streamed_.begin(), streamed_.end(), key) != streamed_.end();
    }
    return true;
  }

  bool end() {
    const std::uint32_t node = open_;
    piece_.nodes[node].end = static_cast<std::uint32_t>(piece_.nodes.size());
    open_ = piece_.nodes[node].parent;
    if (--depth_ == 2 && streaming_) {
      on_element_(piece_.view(piece_.nodes[open_].key), JsonValue(piece_, node));
      piece_.letters.resize(piece_.nodes[node].text.begin);
      piece_.nodes.resize(node);
    }
    return true;
  }

  const Input& input_;
  std::span<const std::string_view> streamed_;
  const OnJsonElement& on_element_;
  JsonPiece piece_;
  JsonPiece::Text key_;
  std::uint32_t open_ = 0;
  std::size_t depth_ = 0;
  bool streaming_ = false;
};

std::string json_syntax_error(rapidjson::ParseErrorCode code, const Input& input) {
  if (code == rapidjson::kParseErrorDocumentEmpty) return "the file is empty";
  if (input.at_end()) return "the file ends in the middle of its JSON";
  if (code == rapidjson::kParseErrorStringInvalidEncoding) {
    return "a string is not UTF-8; save the file as UTF-8";
  }
  std::string cause = lowered(rapidjson::GetParseError_En(code));
  cause.pop_back();
  const std::string_view ahead = input.preview();
  return fmt::format("not JSON: {}, at {}", cause,
                     in_quotes(ahead.substr(0, std::min<std::size_t>(16, ahead.find('\n')))));
}

}  // namespace

void read_json(Input& input, const OnJsonDocument& on_document,
               std::span<const std::string_view> streamed, const OnJsonElement& on_element) {
  constexpr unsigned dialect = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseValidateEncodingFlag;
  JsonStream stream{&input};
  JsonTokenBuffer buffer(input);
  JsonBuilder builder(input, streamed, on_element);
  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, JsonTokenBuffer> parser(
      &buffer, limits::max_text_bytes + 2);
  const rapidjson::ParseResult result = parser.Parse<dialect>(stream, builder);
  if (result.IsError()) {
    std::string cause = json_syntax_error(result.Code(), input);
    if (const auto inside = builder.unfinished()) cause += " (inside " + inside->place() + ")";
    input.fail(input.line(), cause);
  }
  on_document(builder.document());
}

}  // namespace cellstep::formats
