// What every command and event needs outside the library. The random worlds supply the examples.
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "common/failure.hpp"
#include "core/storage/message_fields.hpp"
#include "formats/report/trace.hpp"
#include "support/random_world.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

/// Enough to draw every kind of command, and more than one value for each member.
constexpr std::uint64_t message_seeds = 20;

std::vector<Command> commands_of(const formats::Scenario& scenario) {
  std::vector<Command> commands;
  for (std::size_t n = 0; n < scenario.script.size(); ++n) {
    const formats::ScriptEntry entry = scenario.script[n];
    if (const auto* command = std::get_if<Command>(&entry.command)) commands.push_back(*command);
  }
  return commands;
}

/// The stored bytes of each member of a command, by name.
struct StoredMembers {
  std::map<std::string, std::string> bytes;

  explicit StoredMembers(const Command& command) { detail::fields(*this, command.action); }
  void operator()(const char* name, const auto& value) {
    detail::Encoder encoder;
    encoder.put(value);
    bytes[name].assign(encoder.bytes().begin(), encoder.bytes().end());
  }
};

std::string scenario_text(const formats::Scenario& scenario) {
  formats::TextOutput file;
  must(formats::write_scenario(scenario, file));
  return file.text();
}

/// Adds each key of compact JSON to `words`, and the name that follows `do` or `event`.
void add_words(const std::string& json, std::set<std::string>& words) {
  for (auto end = json.find("\":"); end != std::string::npos; end = json.find("\":", end + 1)) {
    const std::size_t begin = json.rfind('"', end - 1) + 1;
    const std::string key = json.substr(begin, end - begin);
    const bool names_kind = key == "do" || key == "event";
    words.insert(names_kind ? json.substr(end + 3, json.find('"', end + 3) - end - 3) : key);
  }
}

void expect_in_manual(const std::set<std::string>& words) {
  constexpr const char* page = "docs/scenario-format.md";
  std::ostringstream text;
  text << std::ifstream(source_folder() / page).rdbuf();
  const std::string manual = text.str();
  for (const std::string& word : words) {
    EXPECT_NE(manual.find('`' + word + '`'), std::string::npos)
        << page << " lacks `" << word << '`';
  }
}

TEST(Messages, RandomWorldsVaryEveryMemberOfEveryCommand) {
  std::map<std::size_t, std::map<std::string, std::set<std::string>>> drawn;
  for (std::uint64_t seed = 1; seed <= message_seeds; ++seed) {
    for (const Command& command : commands_of(random_scenario(seed))) {
      for (const auto& [name, bytes] : StoredMembers(command).bytes) {
        drawn[command.action.index()][name].insert(bytes);
      }
    }
  }
  EXPECT_EQ(drawn.size(), std::variant_size_v<Command::Action>);
  for (const auto& [kind, members] : drawn) {
    for (const auto& [name, values] : members) {
      EXPECT_TRUE(values.size() > 1 || name == "number")
          << "random_commands.cpp does not fill `" << name << "` of command " << kind;
    }
  }
}

TEST(Messages, ScenarioFilesKeepEveryMemberOfEveryCommand) {
  for (std::uint64_t seed = 1; seed <= message_seeds; ++seed) {
    const formats::Scenario scenario = random_scenario(seed);
    formats::Input input = formats::Input::of_text("file", scenario_text(scenario));
    const std::vector<Command> written = commands_of(scenario);
    const std::vector<Command> read = commands_of(must(formats::read_scenario(input)));
    ASSERT_EQ(read.size(), written.size());
    for (std::size_t n = 0; n < written.size(); ++n) {
      StoredMembers kept(read[n]);
      for (const auto& [name, bytes] : StoredMembers(written[n]).bytes) {
        ASSERT_EQ(kept.bytes[name], bytes)
            << "command_schema.hpp loses `" << name << "` of command " << written[n].action.index();
      }
    }
  }
}

TEST(Messages, TheManualNamesEveryCommandAndItsKeys) {
  std::set<std::string> words;
  for (std::uint64_t seed = 1; seed <= message_seeds; ++seed) {
    const std::string text = scenario_text(random_scenario(seed));
    add_words(text.substr(text.find("\"commands\":")), words);
  }
  EXPECT_GT(words.size(), std::variant_size_v<Command::Action>);
  expect_in_manual(words);
}

TEST(Messages, TheManualNamesEveryEventAndItsKeys) {
  std::set<std::string> words;
  Event event;
  for (std::uint8_t number = 1; detail::choose_message(number, event.data); ++number) {
    formats::JsonWriter json;
    formats::TextOutput line;
    formats::write_event(event, json.open('{'));
    json.close('}').flush(line);
    add_words(line.text(), words);
  }
  EXPECT_GT(words.size(), std::variant_size_v<Event::Data>);
  expect_in_manual(words);
}

}  // namespace
}  // namespace cellstep::test
