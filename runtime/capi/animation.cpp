// Motion tables, and what the objects that have one are doing.
#include <optional>
#include <span>

#include "common/named_animations.hpp"
#include "definitions.hpp"
#include "handles.hpp"
#include "lists.hpp"
#include "mirror.hpp"

using namespace cellstep;
using namespace cellstep::capi;

namespace {

std::span<const std::uint8_t> bytes_of(const cellstep_record& record) {
  check_array("bytes", record.bytes, record.byte_count, 1);
  return {record.bytes, record.byte_count};
}

cellstep_motion_state motion_state_to_c(const MotionState& from) {
  return {.table = from.table,
          .held_style = from.held_style,
          .forward = mirrored<cellstep_held_motion>(from.forward),
          .sidestep = mirrored<cellstep_held_motion>(from.sidestep),
          .turn = mirrored<cellstep_held_motion>(from.turn),
          .run_key = from.run_key,
          .long_jump = from.long_jump,
          .pending = from.pending,
          .style = from.style,
          .substate = from.substate,
          .animation = from.animation,
          .frame = from.frame};
}

}  // namespace

cellstep_status cellstep_motion_table_build(const cellstep_motion_table_def* def,
                                            cellstep_motion_table* table) {
  return make_handle<MotionTable>(__func__, table,
                                  [&] { return MotionTable::build(read_def(def)); });
}

cellstep_status cellstep_motion_table_animation_ids(cellstep_record record, uint32_t* ids,
                                                    size_t capacity, size_t* count) {
  return guard(__func__, [&] {
    const OutputArray output(ids, capacity, sizeof *ids, count);
    output.write(animations_named_by(must(read_motion_table(bytes_of(record)))));
  });
}

cellstep_status cellstep_motion_table_from_records(cellstep_record record,
                                                   const cellstep_record* animations, size_t count,
                                                   cellstep_motion_table* table) {
  return make_handle<MotionTable>(__func__, table, [&] {
    MotionTableDef def = must(read_motion_table(bytes_of(record)));
    def.animations = read_list("animations", animations, count, [](const cellstep_record& one) {
      return must(read_animation(bytes_of(one)));
    });
    return MotionTable::build(std::move(def));
  });
}

cellstep_status cellstep_motion_table_destroy(cellstep_motion_table table) {
  return destroy_handle<MotionTable>(__func__, table);
}

cellstep_status cellstep_motion_table_id(cellstep_motion_table table, uint32_t* id) {
  return guard(__func__, [&] { required(id, "id") = Pinned<MotionTable>(table)->id(); });
}

cellstep_status cellstep_motion_table_timing(cellstep_motion_table table, uint32_t motion,
                                             float speed, uint32_t style, uint32_t from,
                                             cellstep_motion_timing* timing,
                                             cellstep_timed_attack* attacks, size_t capacity,
                                             size_t stride, size_t* count) {
  return guard(__func__, [&] {
    const Pinned<MotionTable> hosted(table);
    const Output lengths(timing, "timing");
    const OutputArray hooks(attacks, capacity, stride, count);
    const MotionTiming found = must(hosted->timing(motion, speed, style, from));
    lengths.write({.length = found.length, .cycle_length = found.cycle_length});
    hooks.write(found.attacks, &mirrored<cellstep_timed_attack, TimedAttack>);
  });
}

cellstep_status cellstep_motion_table_speeds(cellstep_motion_table table, uint32_t style,
                                             cellstep_gait_def* speeds) {
  return guard(__func__, [&] {
    const Pinned<MotionTable> hosted(table);
    mirror(hosted->speeds(style), required(speeds, "speeds"));
  });
}

cellstep_status cellstep_world_define_motion_table(cellstep_world world,
                                                   cellstep_motion_table table) {
  return change(__func__, world,
                [&](World& w) { must(w.define_motion_table(*Pinned<MotionTable>(table))); });
}

cellstep_status cellstep_world_motion_state(cellstep_world world, uint32_t id,
                                            cellstep_motion_state* state,
                                            cellstep_held_motion* actions, size_t capacity,
                                            size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    const Output output(state, "state");
    const OutputArray pending(actions, capacity, sizeof *actions, count);
    const std::optional<MotionState> found = w.motion_state(id);
    if (!found) {
      if (!w.object(id))
        reject("there is no object " + std::to_string(id), CELLSTEP_UNKNOWN_OBJECT);
      reject("object " + std::to_string(id) + " is not a creature, and has no motion table");
    }
    output.write(motion_state_to_c(*found));
    pending.write(found->actions, &mirrored<cellstep_held_motion, HeldMotion>);
  });
}
