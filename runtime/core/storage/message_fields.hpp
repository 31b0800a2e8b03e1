// How commands and events are stored: each by its number, which is its index in the variant plus
// one, and then by its fields, listed as in state/fields.hpp. codegen/messages.lock fixes both.
#pragma once

#include <cstdint>
#include <limits>
#include <variant>

#include "core/state/encoder.hpp"
#include "core/storage/command_fields.g.hpp"
#include "core/storage/event_fields.g.hpp"

namespace cellstep::detail {

static_assert(std::variant_size_v<Command::Action> <= std::numeric_limits<std::uint8_t>::max(),
              "a command's number is stored in one byte");
static_assert(std::variant_size_v<Event::Data> <=
                  std::numeric_limits<decltype(EventKinds{}.bits())>::digits,
              "EventKinds has no bit left for another kind of event");

// clang-format off

void fields(auto& a, Is<Command> auto& v) {
  members<2>(v); a("object", v.object); a("action", v.action);
}
void fields(auto& a, Is<Event> auto& v) { members<2>(v); a("object", v.object); a("data", v.data); }

// What only commands, events and calls hold.
void fields(auto& a, Is<ObjectDef> auto& v) {
  members<8>(v); a("shape", v.shape); a("pose", v.pose); a("kind", v.kind); a("scale", v.scale);
  a("run_rate", v.run_rate); a("with", v.with); a("without", v.without);
  a("user_value", v.user_value);
}
void fields(auto& a, Is<LandblockDef> auto& v) {
  members<6>(v); a("id", v.id); a("terrain", v.terrain); a("cells", v.cells);
  a("buildings", v.buildings); since<2>(a, "statics", v.statics);
  since<2>(a, "restrictions", v.restrictions);
}

// clang-format on

/// For the archives that only look. The decoder calls `choose_message` first.
template <class... Messages>
void fields(auto& a, const std::variant<Messages...>& variant) {
  a("number", static_cast<std::uint8_t>(variant.index() + 1));
  std::visit([&](const auto& message) { fields(a, message); }, variant);
}

/// Makes `variant` the message with this number. False if there is none.
template <class... Messages>
bool choose_message(std::uint8_t number, std::variant<Messages...>& variant) {
  unsigned next = 0;
  return (... || (++next == number && (variant.template emplace<Messages>(), true)));
}

}  // namespace cellstep::detail
