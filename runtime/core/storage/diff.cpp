#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <string_view>

#include "cellstep/storage.hpp"
#include "core/storage/field_walker.hpp"
#include "core/storage/snapshot.hpp"
#include "core/tick/access.hpp"

namespace cellstep {
namespace detail {
namespace {

/// Fields as text, which tells any two values apart.
class FieldList : public FieldWalker<FieldList> {
 public:
  using FieldWalker::FieldWalker;

  std::vector<std::pair<std::string, std::string>> entries;

  template <class T>
  void see(T value) {
    entries.emplace_back(path(), text_of(value));
  }
  void leave(const auto& /*part*/) {}

 private:
  template <class T>
  [[nodiscard]] std::string text_of(T value) const {
    if constexpr (std::same_as<T, bool>) {
      return value ? "true" : "false";
    } else if constexpr (std::is_enum_v<T>) {
      return std::to_string(static_cast<std::uint32_t>(value));
    } else if constexpr (std::is_class_v<T>) {
      return physics::hex(value.bits(), 1);
    } else {
      if constexpr (std::same_as<T, CellId>) {
        if (name().empty() ? !path().starts_with("extras.children") : name().ends_with("cell")) {
          return physics::hex(value);
        }
      }
      std::array<char, 32> digits{};
      return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
    }
  }
};

class SceneComparer {
 public:
  SceneComparer(const Scene& a, const Scene& b, std::size_t most) : a_(a), b_(b), most_(most) {}

  std::vector<Difference> compare() {
    compare_part(0, [](const Scene& scene, auto& archive) {
      archive("rules", scene.rules);
      archive("clock", scene.clock);
      archive("random_state", scene.random.state);
      archive("viewer", scene.viewer);
      archive("selected_events", scene.outbox.wanted);
      archive("pending_events", pending_events(scene));
      archive("shapes.count", scene.shapes.size());
    });
    for (std::size_t index = 0; index < std::min(a_.shapes.size(), b_.shapes.size()); ++index) {
      const std::string name = "shapes[" + std::to_string(index) + "]";
      compare_part(0, [&](const Scene& scene, auto& archive) {
        archive(name.c_str(), scene.shapes[index].def);
      });
    }
    compare_hashes("motion_tables", 8, table_hashes(a_), table_hashes(b_));
    compare_hashes("landblocks", 4, a_.geometry_hashes, b_.geometry_hashes);
    compare_objects();
    return std::move(found_);
  }

 private:
  void add(Difference difference) {
    if (found_.size() < most_) found_.push_back(std::move(difference));
  }

  /// A field that only one side has is left out: a `count`, `present` or `number` above it differs.
  template <class Walk>
  void compare_part(ObjectId id, const Walk& walk) {
    if (found_.size() == most_) return;
    a_bytes_.clear();
    b_bytes_.clear();
    walk(a_, a_bytes_);
    walk(b_, b_bytes_);
    const auto bytes = a_bytes_.bytes();
    if (std::equal(bytes.begin(), bytes.end(), b_bytes_.bytes().begin(), b_bytes_.bytes().end())) {
      return;
    }
    FieldList in_a(a_);
    FieldList in_b(b_);
    walk(a_, in_a);
    walk(b_, in_b);
    const std::map<std::string, std::string> others(in_b.entries.begin(), in_b.entries.end());
    for (const auto& [field, value] : in_a.entries) {
      const auto other = others.find(field);
      if (other != others.end() && other->second != value) add({id, field, value, other->second});
    }
  }

  static std::map<std::uint32_t, std::uint64_t> table_hashes(const Scene& scene) {
    std::map<std::uint32_t, std::uint64_t> hashes;
    for (const auto& [id, table] : scene.motion_tables) hashes[id] = table->hash;
    return hashes;
  }

  /// Large, immutable parts are compared only by their hashes. Their ids have so many digits.
  template <class Hashes>
  void compare_hashes(const std::string& name, int digits, const Hashes& a, const Hashes& b) {
    const auto describe = [](const Hashes& hashes, auto id) -> std::string {
      const auto found = hashes.find(id);
      return found == hashes.end() ? "absent" : "hash " + std::to_string(found->second);
    };
    Hashes either = a;
    either.insert(b.begin(), b.end());
    for (const auto& [id, hash] : either) {
      Difference difference{0, name + "[" + physics::hex(id, digits) + "]", describe(a, id),
                            describe(b, id)};
      if (difference.a != difference.b) add(std::move(difference));
    }
  }

  void compare_objects() {
    std::vector<ObjectId> ids;
    for (const auto& entry : a_.objects.by_id()) ids.push_back(entry.id);
    for (const auto& entry : b_.objects.by_id()) ids.push_back(entry.id);
    std::inplace_merge(ids.begin(), ids.end() - std::ptrdiff_t(b_.objects.size()), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    for (const ObjectId id : ids) {
      const bool in_a = a_.find(id) != nullptr;
      if (in_a && b_.find(id) != nullptr) {
        compare_part(id,
                     [&](const Scene& scene, auto& archive) { fields(archive, *scene.find(id)); });
      } else {
        add({id, "exists", in_a ? "true" : "false", in_a ? "false" : "true"});
      }
    }
  }

  const Scene& a_;
  const Scene& b_;
  std::size_t most_;
  Encoder a_bytes_{&a_};
  Encoder b_bytes_{&b_};
  std::vector<Difference> found_;
};

}  // namespace
}  // namespace detail

Result<std::vector<Difference>> diff(const World& a, const World& b, std::size_t most) {
  using detail::Access;
  return detail::guarded([&]() -> Result<std::vector<Difference>> {
    if (a.failed() || b.failed()) return detail::out_of_memory();
    return detail::SceneComparer(Access::engine(a).scene, Access::engine(b).scene, most).compare();
  });
}

}  // namespace cellstep
