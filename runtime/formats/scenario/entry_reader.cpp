#include "formats/scenario/entry_reader.hpp"

#include <algorithm>

#include "cellstep/limits.hpp"
#include "formats/scenario/command_schema.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

/// A value of `do`, and how to read the keys that go with it.
struct Verb {
  std::string_view name;
  void (*read)(JsonDecoder&, KeyChecker&, ScriptEntry&);
};

template <class T>
void read_verb_keys(JsonDecoder& decoder, KeyChecker& keys, ScriptEntry& entry) {
  T action;
  decoder.read_fields(keys, action);
  if constexpr (std::is_constructible_v<HostCommand, T>) {
    entry.command.emplace<HostCommand>(action);
  } else {
    entry.command.emplace<Command>(Command{0, action});
  }
}

template <class... Action, class... Host>
constexpr auto verbs_of(Of<std::variant<Action...>> /*actions*/,
                        Of<std::variant<Host...>> /*host*/) {
  return std::array{Verb{schema(Of<Action>{}).name, &read_verb_keys<Action>}...,
                    Verb{schema(Of<Host>{}).name, &read_verb_keys<Host>}...};
}

/// Whether a command's `motion` is an id, rather than a name.
bool has_motion_id(JsonValue command) {
  const std::optional<JsonValue> motion = command.find("motion");
  return motion && (motion->type() != JsonType::string || parse_whole(motion->string()));
}

const Verb& verb_named(JsonValue name, JsonValue command) {
  static constexpr Verb stop_by_id{schema(Of<EndMotion>{}).name, &read_verb_keys<EndMotion>};
  static constexpr auto verbs = verbs_of(Of<Command::Action>{}, Of<HostCommand>{});
  const std::string_view word = name.string();
  if (word == stop_by_id.name && has_motion_id(command)) return stop_by_id;
  for (const Verb& verb : verbs) {
    if (verb.name == word) return verb;
  }
  std::vector<std::string_view> known;
  known.reserve(verbs.size());
  for (const Verb& verb : verbs) {
    if (verb.read != stop_by_id.read) known.push_back(verb.name);
  }
  name.fail(unknown_word("command", word, known));
}

/// Ids are not checked here: a command for an object that is not there is skipped when it is due.
void check_action(JsonValue json, const Command::Action& action) {
  if (const Result<> valid = validate({1, action}); !valid) json.fail(valid.error().message);
  const auto* const spawn = std::get_if<Spawn>(&action);
  if (spawn != nullptr && spawn->def.kind == Kind::scenery && spawn->motion_table != 0) {
    json.fail("a static object cannot have a motion table");
  }
}

/// The motion table that an object has in place of its model's own. A static object has none.
std::optional<std::uint32_t> table_given_to(JsonValue object) {
  if (!object.find("setup")) return std::nullopt;
  const std::optional<JsonValue> kind = object.find("kind");
  if (kind && kind->string() == name_of(Kind::scenery)) return 0;
  const std::optional<JsonValue> table = object.find("motion_table");
  if (!table) return std::nullopt;
  return static_cast<std::uint32_t>(table->whole(0, ~0U));
}

}  // namespace

ScriptEntry read_entry(JsonDecoder& decoder, JsonValue json) {
  KeyChecker keys(json);
  const std::optional<JsonValue> verb = keys.take({.name = "do", .required = true});
  if (!verb) {
    // Which other keys are right depends on this one, so only a slip of case can be told.
    for (const JsonValue member : json) {
      if (lowered(member.key()) == "do") member.fail(R"(unknown key; did you mean "do"?)");
    }
    json.fail(R"(missing key "do")");
  }

  ScriptEntry entry;
  const auto read_ticks = [&](const Key& key, std::uint32_t& ticks) {
    if (const auto value = keys.take(key)) {
      ticks = static_cast<std::uint32_t>(value->whole(1, limits::max_ticks));
    }
  };
  read_ticks({.name = "tick", .required = true}, entry.tick);
  read_ticks({.name = "every"}, entry.every);
  decoder.pose_models_by(table_given_to(json));
  verb_named(*verb, json).read(decoder, keys, entry);

  auto* const command = std::get_if<Command>(&entry.command);
  if (command != nullptr) {
    if (const auto id = keys.take({.name = "object", .required = true})) {
      decoder.read(*id, command->object);
    }
  }
  keys.finish();
  if (command != nullptr) check_action(json, command->action);
  return entry;
}

InitialObject read_initial_object(JsonDecoder& decoder, JsonValue json) {
  InitialObject object;
  json.expect(JsonType::object);
  decoder.pose_models_by(table_given_to(json));
  decoder.read(json, object);
  if (object.id == 0) json.fail("id 0 means no object");
  check_action(json, object.spawn());
  return object;
}

}  // namespace cellstep::formats
