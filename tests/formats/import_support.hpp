#pragma once

#include <gmock/gmock.h>

#include <array>

#include "formats/import/import.hpp"
#include "scenes.hpp"

namespace cellstep::formats {

/// Imports texts in order. Messages call the first `in`, and the others `in2`, `in3` and so on.
inline Result<ImportedRows> import_texts(const std::vector<std::string>& texts) {
  Importer importer;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    Input input = Input::of_text("in" + (index > 0 ? std::to_string(index + 1) : ""), texts[index]);
    if (const Result<> read = importer.read(input); !read) return read.error();
  }
  return std::move(importer).finish();
}

/// Each fault is a part of `clean`, what takes its place, and a part of the error.
inline void expect_refusals(const std::string& clean,
                            std::initializer_list<std::array<const char*, 3>> faults) {
  for (const auto& [old_text, new_text, message] : faults) {
    const auto imported = import_texts({replaced(clean, old_text, new_text)});
    EXPECT_THAT(imported ? "accepted" : imported.error().message, testing::HasSubstr(message));
  }
}

}  // namespace cellstep::formats
