#include "support/difference.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/storage/message_fields.hpp"

namespace cellstep::test {
namespace {

struct StateField {
  std::string path;  ///< such as `agent.move.goal.origin.x`
  std::string text;  ///< tells any two values apart
};

/// An archive that spells values out.
struct FieldLister {
  const physics::ObjectLookup* others;
  bool only_non_finite = false;
  std::vector<StateField> listed{};
  std::string path{};

  template <class T>
  void operator()(std::string_view name, const T& value) {
    const std::size_t parent = path.size();
    path.append(path.empty() ? "" : ".").append(name);
    put(value);
    path.resize(parent);
  }

  template <class T>
  void put(const T& value) {
    using detail::fields;
    if constexpr (std::is_floating_point_v<T>) {
      if (only_non_finite && std::isfinite(value)) return;
      std::array<char, 32> text{};
      std::to_chars(text.data(), &text.back(), value);
      listed.push_back({path, text.data()});
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      if (only_non_finite) return;
      listed.push_back({path, std::to_string(static_cast<std::uint64_t>(value))});
    } else if constexpr (requires { fields(*this, value); }) {
      fields(*this, value);
    } else if constexpr (requires { std::begin(value); }) {
      (*this)("size", value.size());
      std::size_t index = 0;
      for (const auto& item : value) (*this)(std::to_string(index++), item);
    } else if constexpr (requires { *value; } &&
                         !detail::IsOneOf<T, const physics::Shape*,
                                          const physics::BuiltMotionTable*>) {
      (*this)("present", static_cast<bool>(value));
      if (value) put(*value);
    } else if constexpr (std::is_same_v<T, physics::Voyeurs>) {
      std::vector<physics::Voyeur> by_id;
      value.for_each([&](const physics::Voyeur& voyeur) { by_id.push_back(voyeur); });
      std::ranges::sort(by_id, {}, &physics::Voyeur::id);
      put(by_id);
    } else if (!only_non_finite) {
      detail::Encoder encoder(others);
      encoder.put(value);
      listed.push_back({path, "bytes"});
      for (const unsigned byte : encoder.bytes()) listed.back().text += ' ' + std::to_string(byte);
    }
  }
};

std::string field_difference(const std::vector<StateField>& expected,
                             const std::vector<StateField>& actual) {
  for (std::size_t at = 0; at < std::min(expected.size(), actual.size()); ++at) {
    if (expected[at].text == actual[at].text) continue;
    return expected[at].path + " is " + actual[at].text + ", not " + expected[at].text;
  }
  return {};
}

void put_event(auto& archive, const Event& event) {
  archive("object", event.object);
  archive("kind", event.kind());
  std::visit([&](const auto& data) { detail::fields(archive, data); }, event.data);
}

std::vector<StateField> event_fields(const Event& event) {
  FieldLister lister{nullptr};
  put_event(lister, event);
  return lister.listed;
}

std::string event_title(const Event& event) {
  return "kind " + std::to_string(event.data.index()) + " of object " +
         std::to_string(event.object);
}

std::vector<StateField> list_fields(const detail::Scene& scene, const physics::Object& object) {
  FieldLister lister{&scene};
  lister.put(object);
  return lister.listed;
}

}  // namespace

std::string non_finite_field(const detail::Scene& scene, const physics::Object& object) {
  FieldLister lister{&scene, true};
  lister.put(object);
  return lister.listed.empty() ? "" : lister.listed[0].path + " is " + lister.listed[0].text;
}

std::string non_finite_field(const Event& event) {
  FieldLister lister{nullptr, true};
  put_event(lister, event);
  if (lister.listed.empty()) return {};
  return "an event of " + event_title(event) + " holds " + lister.listed[0].text;
}

std::string state_difference(const detail::Scene& expected, const detail::Scene& actual) {
  for (const auto& [id, slot] : expected.objects.by_id()) {
    const physics::Object* twin = actual.find(id);
    if (twin == nullptr) return "object " + std::to_string(id) + " is missing";
    const std::string field =
        field_difference(list_fields(expected, expected.objects[slot]), list_fields(actual, *twin));
    if (!field.empty()) return "object " + std::to_string(id) + ": " + field;
  }
  if (expected.objects.size() != actual.objects.size()) return "there are objects too many";
  return "the objects agree, but not the world's own state";
}

std::string event_difference(std::span<const Event> expected, std::span<const Event> actual) {
  detail::Encoder wanted;
  detail::Encoder got;
  const std::size_t shared = std::min(expected.size(), actual.size());
  for (std::size_t at = 0; at < shared; ++at) {
    wanted.clear();
    got.clear();
    put_event(wanted, expected[at]);
    put_event(got, actual[at]);
    if (std::ranges::equal(wanted.bytes(), got.bytes())) continue;
    return "event " + std::to_string(at) + " should be of " + event_title(expected[at]) +
           ", but its member " +
           field_difference(event_fields(expected[at]), event_fields(actual[at]));
  }
  if (expected.size() > shared)
    return "an event of " + event_title(expected[shared]) + " is missing";
  if (actual.size() > shared) return "an event of " + event_title(actual[shared]) + " is extra";
  return {};
}

}  // namespace cellstep::test
