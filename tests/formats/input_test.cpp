#include "formats/text/input.hpp"

#include <gmock/gmock.h>

#include "common/failure.hpp"
#include "formats/text/output.hpp"
#include "scratch_folder.hpp"

namespace cellstep::formats {
namespace {

class InputFile : public testing::Test {
 protected:
  /// The text that these bytes are read as, or else the error.
  std::string read_back(const std::string& bytes) {
    folder.write("in", bytes);
    const Result<std::string> text = caught([&] {
      std::string all;
      for (Input input = Input::open(folder.path("in")); !input.at_end();) all += input.take();
      return all;
    });
    return text ? *text : text.error().message.substr(folder.path().size());
  }

  std::string gzipped(const std::string& text) {
    FileOutput output(folder.path("made.gz"));
    output.write(text);
    output.commit();
    return folder.read("made.gz");
  }

  static std::string utf16(const std::u16string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + text) {
      bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
      bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
  }

  static constexpr std::size_t block_bytes = 65536;
  ScratchFolder folder;
};

TEST_F(InputFile, ReadsEveryGzipMember) {
  const std::string long_text(3 * block_bytes, 'a');
  EXPECT_EQ(read_back(gzipped(long_text) + gzipped("") + gzipped("b")), long_text + "b");
  EXPECT_EQ(read_back(gzipped("a") + std::string(2 * block_bytes, '\0')), "a");
}

TEST_F(InputFile, RefusesWhatFollowsAGzipMember) {
  const std::string member = gzipped("a row\n");
  for (const std::string& rest :
       {"X" + member.substr(1), "\x1FX" + member.substr(2), member.substr(0, 1),
        member.substr(0, member.size() - 3), std::string("plain"), std::string("\0\0x", 3)}) {
    EXPECT_THAT(read_back(member + rest), testing::StartsWith("in: the compressed data is dam"));
  }
}

TEST_F(InputFile, JoinsASurrogatePairAcrossBlocks) {
  const std::size_t before = block_bytes / 2 - 2;
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(read_back(utf16(std::u16string(before, u'a') + u"\U0001F600\u20AC", big_endian)),
              std::string(before, 'a') + "\xF0\x9F\x98\x80\xE2\x82\xAC");
  }
}

TEST_F(InputFile, RefusesALoneSurrogate) {
  const std::u16string high(1, 0xD800);
  const std::u16string low(1, 0xDC00);
  const std::vector<std::u16string> endings{high + u"0", low + u"0",        high,
                                            low,         high + high + low, high + low + low};
  for (const bool big_endian : {false, true}) {
    for (const std::u16string& ending : endings) {
      EXPECT_THAT(read_back(utf16(u"x\r\ny\r1" + ending, big_endian)),
                  testing::MatchesRegex("in:3: .* lone surrogate"));
    }
    EXPECT_THAT(read_back(utf16(u"x", big_endian) + "y"), testing::HasSubstr("cut short"));
  }
}

TEST_F(InputFile, LooksAheadAcrossBlocks) {
  folder.write("in", std::string(block_bytes - 1, 'a') + "$$b");
  Input input = Input::open(folder.path("in"));
  while (input.skip('a')) continue;
  EXPECT_FALSE(input.skip("$$c"));
  EXPECT_TRUE(input.skip("$$"));
  EXPECT_EQ(input.ahead(4), "b");
}

}  // namespace
}  // namespace cellstep::formats
