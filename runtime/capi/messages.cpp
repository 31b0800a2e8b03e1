#include "messages.hpp"

#include <array>
#include <cstring>
#include <utility>

#include "c_forms.g.hpp"
#include "mirror.hpp"
#include "sized.hpp"

namespace cellstep::capi {
namespace {

static_assert(offsetof(cellstep_outcome, client_move) == 44,
              "cellstep_placed cannot grow, because it is in the middle of cellstep_outcome");

template <class Variant, class Union>
void write_fields(const Variant& variant, Union& to) {
  std::memset(&to, 0, sizeof to);
  std::visit(
      [&]<class T>(const T& from) {
        if constexpr (!std::is_empty_v<T>) {
          decltype(c_form(from)) fields;
          static_assert(sizeof fields <= sizeof to);
          std::memset(&fields, 0, sizeof fields);  // the padding too
          mirror(from, fields);
          std::memcpy(&to, &fields, sizeof fields);
        }
      },
      variant);
}

/// The action of a kind, with the arguments of `given` or else its defaults.
template <std::size_t Index>
Command::Action make_action(const cellstep_command* given) {
  std::variant_alternative_t<Index, Command::Action> action;
  if constexpr (!std::is_empty_v<decltype(action)>) {
    if (given != nullptr) {
      decltype(c_form(action)) fields;
      std::memcpy(&fields, &given->as, sizeof fields);
      mirror(fields, action);
      reset_newer_members(action, given->size);
    }
  }
  return action;
}

Command::Action action_of(cellstep_command_kind kind, const cellstep_command* given) {
  static constexpr auto makers = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{&make_action<Index>...};
  }
  (std::make_index_sequence<std::variant_size_v<Command::Action>>{});
  if (kind >= makers.size()) reject("there is no command of kind " + std::to_string(kind));
  return makers[kind](given);
}

}  // namespace

Command from_c(const cellstep_command& command) {
  return {command.object, action_of(command.kind, &command)};
}

cellstep_event to_c(const Event& event) {
  cellstep_event out{static_cast<cellstep_event_kind>(event.kind()), event.object};
  write_fields(event.data, out.as);
  return out;
}

CommandArray::CommandArray(const cellstep_command* first, std::size_t count, std::size_t stride)
    : first_(first), stride_(stride) {
  check_size("commands", stride, first_size<cellstep_command>);
  check_array("commands", first, count, stride);
}

Command CommandArray::at(std::size_t index) const {
  try {
    std::uint32_t size = 0;
    std::memcpy(&size, reinterpret_cast<const std::byte*>(first_) + index * stride_, sizeof size);
    if (size > stride_) reject("its size is more than the stride");
    return from_c(read_element("it", first_, index * stride_, size));
  } catch (const Failure& failure) {
    reject_at("commands[" + std::to_string(index) + "]", failure);
  }
}

}  // namespace cellstep::capi

cellstep_status cellstep_command_init(cellstep_command* command, size_t size,
                                      cellstep_command_kind kind, uint32_t object) {
  using namespace cellstep::capi;
  return guard(__func__, [&] {
    cellstep_command made{.kind = kind, .object = object};
    write_fields(action_of(kind, nullptr), made.as);
    Output(command, "command", size).write(made);
  });
}
