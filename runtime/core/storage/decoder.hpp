#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <string>

#include "core/state/scene.hpp"
#include "core/storage/blocks.hpp"
#include "core/storage/failure.hpp"
#include "core/storage/message_fields.hpp"
#include "core/storage/shared_shapes.hpp"

namespace cellstep::detail {

/// Reads what an `Encoder` wrote. It refuses what no value could have been written as, and leaves
/// the meaning of values to state_checks.hpp. Lists grow as their items are read, so memory follows
/// the bytes that are there, not the counts that they claim.
class Decoder {
 public:
  /// Objects need the `scene` that holds their shapes, their agents and each other.
  /// Landblocks need the shared shapes that the file has given so far.
  Decoder(ByteSpan bytes, std::uint32_t version, Scene* scene = nullptr,
          const SharedShapes* shared = nullptr)
      : bytes_(bytes), version_(version), scene_(scene), shared_(shared) {}

  /// See `since`.
  [[nodiscard]] bool has_field(std::uint32_t added_in, const char* /*name*/,
                               bool /*unused*/) const {
    return added_in <= version_;
  }
  [[nodiscard]] bool at_end() const { return bytes_.empty(); }
  void expect_end() const {
    if (!at_end()) refuse("a block goes on past its last field");
  }

  template <class T>
  void operator()(const char* name, T& value) {
    field_ = name;
    get(value);
  }

  template <class T>
  T take(const char* name) {
    T value{};
    (*this)(name, value);
    return value;
  }

  /// Fills in an object that the scene has created.
  void take_object(Slot slot) {
    slot_ = slot;
    get(scene_->objects[slot]);
  }

 private:
  [[noreturn]] void fail(const char* cause) const { refuse(std::string(field_) + " " + cause); }

  template <class T>
  T next() {
    return take<T>(field_);
  }

  std::uint32_t count() {
    const auto items = next<std::uint32_t>();
    if (items > bytes_.size()) fail("has more items than its block has bytes");
    return items;
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(next<std::underlying_type_t<T>>());
    } else if constexpr (std::is_floating_point_v<T>) {
      using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
      value = std::bit_cast<T>(next<Bits>());
    } else if constexpr (std::is_integral_v<T>) {
      if (bytes_.size() < sizeof(T)) fail("runs past the end of its block");
      std::uint64_t bits = 0;
      for (std::size_t at = 0; at < sizeof(T); ++at) bits |= std::uint64_t{bytes_[at]} << 8 * at;
      bytes_ = bytes_.subspan(sizeof(T));
      if (std::same_as<T, bool> && bits > 1) fail("is neither 0 nor 1");
      value = static_cast<T>(bits);
    } else if constexpr (requires { value.emplace_back(); }) {
      for (std::uint32_t left = count(); left > 0; --left) get(value.emplace_back());
    } else {
      fields(*this, value);
    }
  }
  template <class T>
  void get(std::optional<T>& value) {
    if (next<bool>()) get(value.emplace());
  }
  template <class T>
  void get(std::unique_ptr<T>& value) {
    if (next<bool>()) get(*(value = std::make_unique<T>()));
  }
  template <class T, std::size_t Count>
  void get(std::array<T, Count>& items) {
    if (count() != Count) fail("has the wrong number of items");
    for (T& item : items) get(item);
  }
  template <std::size_t Count>
  void get(std::bitset<Count>& bits) {
    for (std::size_t index = 0; index < Count; ++index) bits[index] = next<bool>();
  }
  template <class Enum>
  void get(EnumSet<Enum>& set) {
    set = EnumSet<Enum>::from_bits(next<std::uint32_t>());
  }
  template <class... Messages>
  void get(std::variant<Messages...>& variant) {
    if (!choose_message(next<std::uint8_t>(), variant)) fail("is of no known kind");
    std::visit([this](auto& message) { fields(*this, message); }, variant);
  }
  void get(const physics::Shape*& shape) {
    const auto id = next<std::uint32_t>();
    if (id >= scene_->shapes.size()) fail("does not exist");
    shape = &scene_->shapes[id];
  }
  void get(const physics::BuiltMotionTable*& table) {
    const auto found = scene_->motion_tables.find(next<std::uint32_t>());
    if (found == scene_->motion_tables.end()) fail("does not exist");
    table = found->second.get();
  }
  void get(SharedShape& shape) { get_shared(shape); }
  void get(RoomShape& shape) { get_shared(shape); }
  template <class Shape>
  void get_shared(Shape& shape) {
    if (!next<bool>()) return;
    const auto found = shared_->find(next<std::uint64_t>());
    if (found == shared_->end() || !std::holds_alternative<Shape>(found->second)) {
      fail("does not exist");
    }
    shape = std::get<Shape>(found->second);
  }
  void get(physics::Agent*& agent) {
    if (!next<bool>()) return;
    scene_->objects.give_agent(slot_);
    get(*agent);
  }
  void get(physics::Animator*& animator) {
    if (!next<bool>()) return;
    scene_->objects.give_animator(slot_);
    get(*animator);
  }
  /// Generation 0 is no object's, so it serves for every object that is gone.
  void get(physics::Handle& handle) {
    handle = {next<ObjectId>(), 0};
    if (!next<bool>()) return;
    const Object* object = scene_->find(handle.id);
    if (object == nullptr) fail("names an object that does not exist");
    handle = object->handle;
  }
  void get(physics::Voyeurs& voyeurs) {
    ObjectId last = 0;
    for (std::uint32_t left = count(); left > 0; --left) {
      const auto voyeur = take<physics::Voyeur>("voyeurs");
      if (voyeur.id <= last) refuse("the voyeurs are not in ascending order");
      last = voyeurs.insert(voyeur).id;
    }
  }

  ByteSpan bytes_;
  std::uint32_t version_;
  Scene* scene_;
  const SharedShapes* shared_;
  Slot slot_ = 0;
  const char* field_ = "a field";
};

}  // namespace cellstep::detail
