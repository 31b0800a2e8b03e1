#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <string>

#include "formats/scenes.hpp"
#include "formats/scratch_folder.hpp"
#include "formats/text/json_reader.hpp"

namespace cellstep::cli {

/// Runs shell lines, in which `cellstep` is the program, in a folder that holds `s.json`.
class Program : public testing::Test {
 protected:
  Program() {
    folder.write("s.json", formats::meadow_doing(
                               R"({"tick": 1, "object": 1, "do": "move_to_object", "target": 2})"));
  }

  /// Returns the exit code, and fills `out` and `err`.
  int shell(const std::string& line) {
    const std::string command = "cd '" + folder.path() + "' && PATH='" +
                                std::filesystem::path(CELLSTEP_PROGRAM).parent_path().string() +
                                "':$PATH && (" + line + ") >'" + streams_.path("out") + "' 2>'" +
                                streams_.path("err") + "' </dev/null";
    const int status = std::system(command.c_str());
    out = streams_.read("out");
    err = streams_.read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }

  /// Reads `text` as one JSON document.
  static void with_json(const std::string& text, const formats::OnJsonDocument& use) {
    formats::Input input = formats::Input::of_text("output", text);
    formats::read_json(input, use);
  }

  /// The hash that a line which ends in `cellstep run ...` prints.
  std::string hash_from(const std::string& line) {
    EXPECT_EQ(shell(line + " --json"), 0) << err;
    std::string hash;
    with_json(out, [&](formats::JsonValue json) { hash = json.find("hash").value().string(); });
    return hash;
  }

  formats::ScratchFolder folder;
  std::string out;
  std::string err;

 private:
  formats::ScratchFolder streams_;
};

}  // namespace cellstep::cli
