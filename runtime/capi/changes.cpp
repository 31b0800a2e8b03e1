// The calls that make, change and destroy things.
#include <optional>
#include <vector>

#include "definitions.hpp"
#include "handles.hpp"
#include "messages.hpp"
#include "mirror.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

namespace {

cellstep_outcome outcome_to_c(const Outcome& from) {
  cellstep_outcome to{.refusal = static_cast<cellstep_refusal>(from.refusal),
                      .has_placement = from.placement.has_value(),
                      .has_client_move = from.client_move.has_value()};
  if (const auto& placed = from.placement) {
    mirror(Placed{placed->error, placed->residence, placed->pose}, to.placement);
  }
  if (from.client_move) mirror(*from.client_move, to.client_move);
  return to;
}

}  // namespace

cellstep_status cellstep_pool_create(uint32_t threads, cellstep_pool* pool) {
  return make_handle<ThreadPool>(__func__, pool, [&] { return ThreadPool::create(threads); });
}

cellstep_status cellstep_pool_destroy(cellstep_pool pool) {
  return destroy_handle<ThreadPool>(__func__, pool);
}

cellstep_status cellstep_landblock_build(const cellstep_landblock_def* def,
                                         cellstep_landblock* landblock) {
  return make_handle<Landblock>(__func__, landblock,
                                [&] { return Landblock::build(read_def(def)); });
}

cellstep_status cellstep_landblock_destroy(cellstep_landblock landblock) {
  return destroy_handle<Landblock>(__func__, landblock);
}

cellstep_status cellstep_world_create(const cellstep_world_def* def, cellstep_world* world) {
  return make_handle<HostedWorld>(__func__, world, [&] { return World::create(read_def(def)); });
}

cellstep_status cellstep_world_destroy(cellstep_world world) {
  return destroy_handle<HostedWorld>(__func__, world);
}

cellstep_status cellstep_world_publish(cellstep_world world, cellstep_landblock landblock) {
  return change(__func__, world, [&](World& w) { must(w.publish(*Pinned<Landblock>(landblock))); });
}

cellstep_status cellstep_world_withdraw_landblock(cellstep_world world, uint16_t id) {
  return change(__func__, world, [&](World& w) { must(w.withdraw_landblock(id)); });
}

cellstep_status cellstep_world_withdraw_cell(cellstep_world world, uint32_t id) {
  return change(__func__, world, [&](World& w) { must(w.withdraw_cell(id)); });
}

cellstep_status cellstep_world_define_shape(cellstep_world world, const cellstep_shape_def* def,
                                            uint32_t* shape) {
  return change(__func__, world, [&](World& w) {
    uint32_t& id = required(shape, "shape");
    mirror(must(w.define_shape(read_def(def))), id);
  });
}

cellstep_status cellstep_world_apply(cellstep_world world, const cellstep_command* command,
                                     cellstep_outcome* outcome) {
  return change(__func__, world, [&](World& w) {
    const auto out = outcome != nullptr ? std::optional(Output(outcome, "outcome")) : std::nullopt;
    const Outcome result = must(w.apply(from_c(read_sized(command, "command"))));
    if (out) out->write(outcome_to_c(result));
  });
}

cellstep_status cellstep_world_try_move(cellstep_world world, const cellstep_command* command,
                                        cellstep_outcome* outcome) {
  return inspect(__func__, world, [&](const World& w) {
    const Output out(outcome, "outcome");
    const Command given = from_c(read_sized(command, "command"));
    const auto* move = std::get_if<ClientMove>(&given.action);
    const Error wrong_kind{ErrorCode::invalid_argument, "the command is not a client move"};
    out.write(outcome_to_c(
        {.client_move = must(move != nullptr ? w.try_move(given.object, *move) : wrong_kind)}));
  });
}

cellstep_status cellstep_world_apply_all(cellstep_world world, const cellstep_command* commands,
                                         size_t count, size_t stride) {
  return change(__func__, world, [&](World& w) {
    const CommandArray given(commands, count, stride);
    std::vector<Command> batch;
    for (size_t i = 0; i < count; ++i) batch.push_back(given.at(i));
    must(w.apply_all(batch));
  });
}

cellstep_status cellstep_world_submit(cellstep_world world, uint32_t lane,
                                      const cellstep_command* commands, size_t count, size_t stride,
                                      size_t* queued) {
  size_t done = 0;
  const cellstep_status status = guard(__func__, [&] {
    const Pinned<HostedWorld> hosted(world);
    const CommandArray given(commands, count, stride);
    for (; done < count; ++done) {
      const Command command = given.at(done);
      const Submitted answer = lane == CELLSTEP_OWN_LANE ? hosted->world.submit(command)
                                                         : hosted->world.submit(lane, command);
      if (answer == Submitted::full) break;
    }
  });
  if (queued != nullptr) *queued = done;
  // A full lane is no fault, and throwing could take a lock.
  if (status == CELLSTEP_OK && done < count)
    return report(__func__, CELLSTEP_FULL, "the lane is full");
  return status;
}

cellstep_status cellstep_world_step(cellstep_world world) {
  return change(__func__, world, [](World& w) { must(w.step()); });
}

cellstep_status cellstep_world_advance(cellstep_world world, double elapsed) {
  return change(__func__, world, [&](World& w) { must(w.advance(elapsed)); });
}

cellstep_status cellstep_world_select_events(cellstep_world world, cellstep_event_kinds kinds) {
  return change(__func__, world, [&](World& w) { w.select_events(EventKinds::from_bits(kinds)); });
}
