#include "messages.hpp"

#include <array>
#include <cstring>
#include <utility>

#include "mirror.hpp"
#include "sized.hpp"

namespace cellstep::capi {

// The C struct of each command and event that has fields. These are only ever named, not called.
cellstep_spawn c_form(Spawn);
cellstep_enter_world c_form(EnterWorld);
cellstep_attach c_form(Attach);
cellstep_set_position c_form(SetPosition);
cellstep_report_position c_form(ReportPosition);
cellstep_client_move c_form(ClientMove);
cellstep_set_velocity c_form(SetVelocity);
cellstep_set_spin c_form(SetSpin);
cellstep_hold_motions c_form(HoldMotions);
cellstep_start_motion c_form(StartMotion);
cellstep_stop_motion c_form(StopMotion);
cellstep_set_motion_rate c_form(SetMotionRate);
cellstep_set_run_key c_form(SetRunKey);
cellstep_jump c_form(Jump);
cellstep_start_action c_form(StartAction);
cellstep_move_to_object c_form(MoveToObject);
cellstep_move_to_position c_form(MoveToPosition);
cellstep_turn_to_object c_form(TurnToObject);
cellstep_turn_to_heading c_form(TurnToHeading);
cellstep_stick_to c_form(StickTo);
cellstep_constrain_to c_form(ConstrainTo);
cellstep_interpolate_to c_form(InterpolateTo);
cellstep_set_target c_form(SetTarget);
cellstep_set_target_quantum c_form(SetTargetQuantum);
cellstep_add_detector c_form(AddDetector);
cellstep_remove_detector c_form(RemoveDetector);
cellstep_observe c_form(Observe);
cellstep_set_viewer c_form(SetViewer);
cellstep_set_flags c_form(SetFlags);
cellstep_set_run_rate c_form(SetRunRate);
cellstep_set_scale c_form(SetScale);
cellstep_set_material c_form(SetMaterial);
cellstep_set_missile_target c_form(SetMissileTarget);
cellstep_set_lifetime c_form(SetLifetime);
cellstep_set_user_value c_form(SetUserValue);
cellstep_target_update c_form(TargetUpdate);
cellstep_move_done c_form(MoveDone);
cellstep_action_done c_form(ActionDone);
cellstep_placed c_form(Placed);
cellstep_collision_began c_form(CollisionBegan);
cellstep_collision_ended c_form(CollisionEnded);
cellstep_environment_hit c_form(EnvironmentHit);
cellstep_cell_changed c_form(CellChanged);
cellstep_detection c_form(Detection);
cellstep_lost c_form(Lost);
cellstep_still_lost c_form(StillLost);
cellstep_found c_form(Found);
cellstep_spawned c_form(Spawned);
cellstep_despawned c_form(Despawned);
cellstep_attached c_form(Attached);
cellstep_detached c_form(Detached);
cellstep_client_moved c_form(ClientMoved);
cellstep_refused c_form(Refused);
cellstep_command_failed c_form(CommandFailed);

namespace {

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

/// The action of a kind, with the given arguments or else its defaults.
template <std::size_t Index>
Command::Action make_action(const cellstep_command_data* arguments) {
  std::variant_alternative_t<Index, Command::Action> action;
  if constexpr (!std::is_empty_v<decltype(action)>) {
    if (arguments != nullptr) {
      decltype(c_form(action)) fields;
      std::memcpy(&fields, arguments, sizeof fields);
      mirror(fields, action);
    }
  }
  return action;
}

Command::Action action_of(cellstep_command_kind kind, const cellstep_command_data* arguments) {
  static constexpr auto makers = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{&make_action<Index>...};
  }
  (std::make_index_sequence<std::variant_size_v<Command::Action>>{});
  if (kind >= makers.size()) reject("there is no command of kind " + std::to_string(kind));
  return makers[kind](arguments);
}

}  // namespace

Command from_c(const cellstep_command& command) {
  return {command.object, action_of(command.kind, &command.as)};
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
  } catch (const Fault& fault) {
    reject("commands[" + std::to_string(index) + "]: " + fault.message, fault.status);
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
