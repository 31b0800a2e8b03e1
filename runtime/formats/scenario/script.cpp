#include "formats/scenario/script.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <type_traits>
#include <utility>

namespace cellstep::formats {
namespace {

/// The kind byte counts through the objects' commands and on into the host's.
constexpr std::size_t first_host_kind = std::variant_size_v<Command::Action>;

template <class Variant>
void pack_alternative(const Variant& variant, std::size_t first_kind,
                      std::vector<std::byte>& bytes) {
  bytes.push_back(static_cast<std::byte>(first_kind + variant.index()));
  const auto [data, size] = std::visit(
      []<class T>(const T& held) {
        static_assert(std::is_trivially_copyable_v<T>);
        return std::pair<const void*, std::size_t>(&held, sizeof held);
      },
      variant);
  const auto* first = static_cast<const std::byte*>(data);
  bytes.insert(bytes.end(), first, first + size);
}

template <class Variant>
struct Unpacker;

template <class... Alternative>
struct Unpacker<std::variant<Alternative...>> {
  using Variant = std::variant<Alternative...>;

  template <class T>
  static Variant unpack_as(const std::byte* bytes) {
    T held;
    std::memcpy(&held, bytes, sizeof held);
    return held;
  }
  static Variant unpack(std::size_t kind, const std::byte* bytes) {
    static constexpr std::array by_kind{&unpack_as<Alternative>...};
    return by_kind.at(kind)(bytes);
  }
};

}  // namespace

void Script::add(const ScriptEntry& entry) {
  Packed packed{.timing = {entry.tick, entry.every},
                .offset = static_cast<std::uint32_t>(bytes_.size())};
  if (const auto* command = std::get_if<Command>(&entry.command)) {
    packed.object = command->object;
    pack_alternative(command->action, 0, bytes_);
  } else {
    pack_alternative(std::get<HostCommand>(entry.command), first_host_kind, bytes_);
  }
  entries_.push_back(packed);
}

void Script::amend(std::size_t index, const Command::Action& action) {
  std::byte* const held = &bytes_[entries_[index].offset + 1];
  std::visit([held](const auto& given) { std::memcpy(held, &given, sizeof given); }, action);
}

void Script::shrink_to_fit() {
  entries_.shrink_to_fit();
  bytes_.shrink_to_fit();
}

ScriptEntry Script::operator[](std::size_t index) const {
  const auto& [timing, object, offset] = entries_[index];
  const auto kind = static_cast<std::size_t>(bytes_[offset]);
  const std::byte* const held = &bytes_[offset + 1];
  if (kind >= first_host_kind) {
    return {timing.tick, timing.every, Unpacker<HostCommand>::unpack(kind - first_host_kind, held)};
  }
  return {timing.tick, timing.every,
          Command{object, Unpacker<Command::Action>::unpack(kind, held)}};
}

Schedule::Schedule(const Script& script) : script_(&script), order_(script.size()) {
  std::iota(order_.begin(), order_.end(), 0U);
  std::stable_sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return script.timing(a) < script.timing(b);
  });
}

void Schedule::enqueue(Group group, std::uint64_t from_tick) {
  const auto [first, every] = script_->timing(order_[group.begin]);
  group.next_tick = first;
  if (first < from_tick) {
    if (every == 0) return;
    group.next_tick += (from_tick - first + every - 1) / every * every;
  }
  calendar_.push_back(group);
  std::push_heap(calendar_.begin(), calendar_.end());
}

void Schedule::seek(std::uint64_t tick) {
  calendar_.clear();
  for (std::uint32_t begin = 0, end = 0; begin < order_.size(); begin = end) {
    const Script::Timing timing = script_->timing(order_[begin]);
    while (end < order_.size() && script_->timing(order_[end]) == timing) ++end;
    enqueue({.begin = begin, .end = end}, tick);
  }
}

const DueCommands& Schedule::at(std::uint64_t tick) {
  if (next_tick_ != tick) seek(tick);
  next_tick_ = tick + 1;

  due_entries_.clear();
  while (!calendar_.empty() && calendar_.front().next_tick == tick) {
    std::pop_heap(calendar_.begin(), calendar_.end());
    const Group group = calendar_.back();
    calendar_.pop_back();
    due_entries_.insert(due_entries_.end(), order_.begin() + group.begin,
                        order_.begin() + group.end);
    enqueue(group, tick + 1);
  }
  std::sort(due_entries_.begin(), due_entries_.end());

  due_.commands.clear();
  due_.host.clear();
  for (const std::uint32_t index : due_entries_) {
    const ScriptEntry entry = (*script_)[index];
    if (const auto* command = std::get_if<Command>(&entry.command)) {
      due_.commands.push_back(*command);
    } else {
      due_.host.push_back({due_.commands.size(), std::get<HostCommand>(entry.command)});
    }
  }
  return due_;
}

}  // namespace cellstep::formats
