#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/storage/message_fields.hpp"

namespace cellstep::detail {

/// An archive that knows the path of each field, such as `agent.move.goal.origin.x`. It shows
/// `Viewer::see` each number, enum and set; with them a list's `count`, whether an optional part is
/// `present`, and a handle's `id` and whether that is `alive`. `Viewer::leave` ends each struct.
template <class Viewer>
class FieldWalker {
 public:
  explicit FieldWalker(const physics::ObjectLookup& others) : others_(&others) {}

  template <class T>
  void operator()(const char* name, const T& value) {
    path_.push_back({name, 0});
    walk(value);
    path_.pop_back();
  }

  template <class T>
  void walk(const T& value) {
    constexpr bool is_set = requires { value.bits(); };
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || is_set) {
      viewer().see(value);
    } else if constexpr (requires { std::begin(value); }) {
      (*this)("count", value.size());
      std::size_t index = 0;
      for (const auto& item : value) {
        path_.push_back({nullptr, index++});
        walk(item);
        path_.pop_back();
      }
    } else if constexpr (requires { *value; }) {
      (*this)("present", static_cast<bool>(value));
      if (value) walk(*value);
    } else {
      fields(*this, value);
      viewer().leave(value);
    }
  }
  void walk(const physics::Shape* const& shape) { walk(shape->id); }
  void walk(const physics::BuiltMotionTable* const& table) { walk(table->def.id); }
  void walk(const physics::Handle& handle) {
    (*this)("id", handle.id);
    (*this)("alive", others_->resolve(handle) != nullptr);
  }
  void walk(const physics::Voyeurs& voyeurs) {
    std::vector<physics::Voyeur> listed;
    voyeurs.for_each([&](const physics::Voyeur& voyeur) { listed.push_back(voyeur); });
    std::sort(listed.begin(), listed.end(), [](auto& a, auto& b) { return a.id < b.id; });
    walk(listed);
  }

 protected:
  /// The last part of the path, or nothing for an item of a list.
  [[nodiscard]] std::string_view name() const {
    return path_.back().name != nullptr ? path_.back().name : "";
  }
  [[nodiscard]] std::string path() const {
    std::string text;
    for (const auto& [name, index] : path_) {
      if (name != nullptr) {
        text.append(text.empty() ? "" : ".").append(name);
      } else {
        text.append("[").append(std::to_string(index)).append("]");
      }
    }
    return text;
  }

 private:
  struct Step {
    const char* name;  ///< null for an item of a list
    std::size_t index;
  };

  Viewer& viewer() { return static_cast<Viewer&>(*this); }

  const physics::ObjectLookup* others_;
  std::vector<Step> path_;
};

}  // namespace cellstep::detail
