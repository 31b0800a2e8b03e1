#include "formats/text/names.hpp"

#include <array>
#include <vector>

#include "formats/text/text.hpp"

namespace cellstep::formats {

Names names_of(CameraInput /*type*/) {
  static constexpr auto names = std::to_array<Name>({{CameraInput::orbit, "orbit"},
                                                     {CameraInput::raise, "raise"},
                                                     {CameraInput::lower, "lower"},
                                                     {CameraInput::closer, "closer"},
                                                     {CameraInput::farther, "farther"}});
  return names;
}

Names names_of(ClaimFault /*type*/) {
  static constexpr auto names = std::to_array<Name>({{ClaimFault::none, "none"},
                                                     {ClaimFault::blocked, "blocked"},
                                                     {ClaimFault::absent_cell, "absent_cell"},
                                                     {ClaimFault::restricted, "restricted"},
                                                     {ClaimFault::too_fast, "too_fast"},
                                                     {ClaimFault::too_high, "too_high"},
                                                     {ClaimFault::frozen, "frozen"}});
  return names;
}

Names names_of(ClientVerdict /*type*/) {
  static constexpr auto names = std::to_array<Name>({{ClientVerdict::accept, "accept"},
                                                     {ClientVerdict::force, "force"},
                                                     {ClientVerdict::refuse, "refuse"}});
  return names;
}

Names names_of(CombatMode /*type*/) {
  static constexpr auto names = std::to_array<Name>({{CombatMode::peace, "peace"},
                                                     {CombatMode::melee, "melee"},
                                                     {CombatMode::missile, "missile"},
                                                     {CombatMode::magic, "magic"}});
  return names;
}

Names names_of(ErrorCode /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{ErrorCode::invalid_argument, "invalid_argument"},
                           {ErrorCode::unknown_object, "unknown_object"},
                           {ErrorCode::duplicate_id, "duplicate_id"},
                           {ErrorCode::unknown_shape, "unknown_shape"},
                           {ErrorCode::broken_geometry, "broken_geometry"},
                           {ErrorCode::over_limit, "over_limit"},
                           {ErrorCode::out_of_memory, "out_of_memory"},
                           {ErrorCode::bad_file, "bad_file"},
                           {ErrorCode::io, "io"}});
  return names;
}

Names names_of(Flag /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{Flag::gravity, "gravity"},
                           {Flag::edge_slide, "edge_slide"},
                           {Flag::report_collisions, "report_collisions"},
                           {Flag::ethereal, "ethereal"},
                           {Flag::hidden, "hidden"},
                           {Flag::frozen, "frozen"},
                           {Flag::align_path, "align_path"},
                           {Flag::sledding, "sledding"},
                           {Flag::inelastic, "inelastic"},
                           {Flag::missile, "missile"},
                           {Flag::ignore_collisions, "ignore_collisions"},
                           {Flag::report_as_environment, "report_as_environment"},
                           {Flag::ignore_creatures, "ignore_creatures"},
                           {Flag::impenetrable, "impenetrable"},
                           {Flag::pk, "pk"},
                           {Flag::pk_lite, "pk_lite"},
                           {Flag::ignore_barriers, "ignore_barriers"}});
  return names;
}

Names names_of(HoldKey /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{HoldKey::own, "own"}, {HoldKey::none, "none"}, {HoldKey::run, "run"}});
  return names;
}

Names names_of(HookDirection /*type*/) {
  static constexpr auto names = std::to_array<Name>({{HookDirection::both, "both"},
                                                     {HookDirection::forward, "forward"},
                                                     {HookDirection::backward, "backward"}});
  return names;
}

Names names_of(HookKind /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{HookKind::attack, "attack"}, {HookKind::ethereal, "ethereal"}});
  return names;
}

Names names_of(Kind /*type*/) {
  static constexpr auto names = std::to_array<Name>({{Kind::creature, "creature"},
                                                     {Kind::player, "player"},
                                                     {Kind::item, "item"},
                                                     {Kind::missile, "missile"},
                                                     {Kind::scenery, "static"},
                                                     {Kind::corpse, "corpse"},
                                                     {Kind::hook, "hook"},
                                                     {Kind::storage, "storage"}});
  return names;
}

Names names_of(Motion /*type*/) {
  static constexpr auto names = std::to_array<Name>({{Motion::none, "none"},
                                                     {Motion::forward, "forward"},
                                                     {Motion::back, "back"},
                                                     {Motion::run, "run"},
                                                     {Motion::sidestep_right, "sidestep_right"},
                                                     {Motion::sidestep_left, "sidestep_left"},
                                                     {Motion::turn_right, "turn_right"},
                                                     {Motion::turn_left, "turn_left"}});
  return names;
}

Names names_of(MoveResult /*type*/) {
  static constexpr auto names = std::to_array<Name>({{MoveResult::ok, "ok"},
                                                     {MoveResult::cancelled, "cancelled"},
                                                     {MoveResult::object_gone, "object_gone"},
                                                     {MoveResult::no_object, "no_object"},
                                                     {MoveResult::too_far, "too_far"},
                                                     {MoveResult::unreachable, "unreachable"}});
  return names;
}

Names names_of(Pace /*type*/) {
  static constexpr auto names = std::to_array<Name>({{Pace::none, "none"},
                                                     {Pace::walk, "walk"},
                                                     {Pace::run, "run"},
                                                     {Pace::back, "back"},
                                                     {Pace::always_run, "always_run"}});
  return names;
}

Names names_of(Phase /*type*/) {
  static constexpr auto names = std::to_array<Name>({{Phase::commands, "commands"},
                                                     {Phase::steer, "steer"},
                                                     {Phase::sweep, "sweep"},
                                                     {Phase::watch, "watch"},
                                                     {Phase::manage, "manage"},
                                                     {Phase::publish, "publish"}});
  return names;
}

Names names_of(PlacementError /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{PlacementError::ok, "ok"},
                           {PlacementError::general_failure, "general_failure"},
                           {PlacementError::no_valid_position, "no_valid_position"},
                           {PlacementError::no_cell, "no_cell"},
                           {PlacementError::collided, "collided"},
                           {PlacementError::invalid_args, "invalid_args"}});
  return names;
}

Names names_of(PlacementFlag /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{PlacementFlag::placement, "placement"},
                           {PlacementFlag::teleport, "teleport"},
                           {PlacementFlag::restore, "restore"},
                           {PlacementFlag::slide, "slide"},
                           {PlacementFlag::do_not_create_cells, "do_not_create_cells"},
                           {PlacementFlag::scatter, "scatter"},
                           {PlacementFlag::random_scatter, "random_scatter"},
                           {PlacementFlag::line, "line"},
                           {PlacementFlag::send_position_event, "send_position_event"}});
  return names;
}

Names names_of(Presence /*type*/) {
  static constexpr auto names = std::to_array<Name>({{Presence::resident, "resident"},
                                                     {Presence::lost, "lost"},
                                                     {Presence::attached, "attached"},
                                                     {Presence::outside, "outside"}});
  return names;
}

Names names_of(Refusal /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{Refusal::none, "none"},
                           {Refusal::no_gait, "no_gait"},
                           {Refusal::unsupported, "unsupported"},
                           {Refusal::fully_constrained, "fully_constrained"},
                           {Refusal::vetoed, "vetoed"},
                           {Refusal::too_many_actions, "too_many_actions"},
                           {Refusal::obstructed, "obstructed"},
                           {Refusal::attached, "attached"},
                           {Refusal::cycle, "cycle"},
                           {Refusal::stale, "stale"},
                           {Refusal::airborne, "airborne"},
                           {Refusal::not_resident, "not_resident"},
                           {Refusal::no_motion, "no_motion"},
                           {Refusal::in_combat, "in_combat"},
                           {Refusal::no_target, "no_target"}});
  return names;
}

Names names_of(Residence /*type*/) {
  static constexpr auto names = std::to_array<Name>({{Residence::committed, "committed"},
                                                     {Residence::deferred, "deferred"},
                                                     {Residence::unchanged, "unchanged"}});
  return names;
}

Names names_of(Rules /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{Rules::retail, "retail"}, {Rules::shard, "shard"}});
  return names;
}

Names names_of(Side /*type*/) {
  static constexpr auto names =
      std::to_array<Name>({{Side::none, "none"}, {Side::left, "left"}, {Side::right, "right"}});
  return names;
}

Names names_of(TargetStatus /*type*/) {
  static constexpr auto names = std::to_array<Name>({{TargetStatus::undefined, "undefined"},
                                                     {TargetStatus::ok, "ok"},
                                                     {TargetStatus::exit_world, "exit_world"},
                                                     {TargetStatus::teleported, "teleported"},
                                                     {TargetStatus::contained, "contained"},
                                                     {TargetStatus::parented, "parented"},
                                                     {TargetStatus::timed_out, "timed_out"},
                                                     {TargetStatus::lost, "lost"}});
  return names;
}

Result<std::uint32_t> value_named(Names names, std::string_view what, std::string_view word) {
  for (const Name& name : names) {
    if (name.text == word) return name.value;
  }
  std::vector<std::string_view> known;
  for (const Name& name : names) known.push_back(name.text);
  return Error{ErrorCode::bad_file, unknown_word(what, word, known)};
}

}  // namespace cellstep::formats
