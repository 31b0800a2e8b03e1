#pragma once

#include "cellstep/world.hpp"
#include "formats/scenario/scripted_camera.hpp"
#include "formats/text/json_writer.hpp"
#include "formats/text/output.hpp"

namespace cellstep::formats {

/// Appends the world's last tick to a trace, in JSON Lines: its events, then each object's state.
Result<> write_trace_tick(const World& world, Output& output,
                          const ScriptedCamera* camera = nullptr);

/// Writes an event's keys into the open object, as a trace has them.
void write_event(const Event& event, JsonWriter& json);

}  // namespace cellstep::formats
