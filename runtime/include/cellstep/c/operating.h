// What a tick cost, and the flight recorder: docs/operating.md. None of this is state.
#ifndef CELLSTEP_C_OPERATING_H
#define CELLSTEP_C_OPERATING_H

#include "cellstep/c/basics.h"
#include "cellstep/export.hpp"

#ifdef __cplusplus
extern "C" {
#endif

/// The phases of a tick, in order.
typedef uint8_t cellstep_phase;
enum {
  CELLSTEP_PHASE_COMMANDS = 0,
  CELLSTEP_PHASE_STEER = 1,
  CELLSTEP_PHASE_SWEEP = 2,
  CELLSTEP_PHASE_WATCH = 3,
  CELLSTEP_PHASE_MANAGE = 4,
  CELLSTEP_PHASE_PUBLISH = 5,
};

/// The last step, with the direct commands that came before it. Times are wall time.
typedef struct cellstep_tick_stats {
  uint32_t size;
  double commands_ms;  ///< single direct commands are left out
  double steer_ms;
  double sweep_ms;
  double watch_ms;
  double manage_ms;
  double publish_ms;
  uint64_t commands;
  uint64_t mail_sent;
  uint64_t mail_taken;
  uint64_t stepped;       ///< objects that were not skipped as idle
  uint64_t swept;         ///< objects that tried to move
  uint64_t swept_fully;   ///< those of them that took no fast path
  uint64_t sweep_passes;  ///< cell tests made by those
  uint32_t sweep_rounds;
  uint32_t batches;
  uint32_t threads_used;  ///< threads that ran at least one job
  double path_m;          ///< the distance that all sweeps covered
} cellstep_tick_stats;

/// One stretch of a profiled tick, in nanoseconds of the system's monotonic clock. It may grow.
typedef struct cellstep_timing {
  cellstep_phase phase;
  /// 0 for a whole phase. Otherwise this is a job, and the jobs of one fork could all run at once.
  uint32_t fork;
  uint32_t thread;
  int64_t begin_ns;
  int64_t end_ns;
} cellstep_timing;

/// How much a flight recorder keeps.
typedef struct cellstep_flight_recorder_def {
  uint32_t size;
  double seconds;      ///< of the world's time; it keeps at least this much, if that fits
  uint64_t max_bytes;  ///< of the history, and so of the recording
} cellstep_flight_recorder_def;

/// What a flight recorder holds. All but `size` is zero if there is none.
typedef struct cellstep_flight_recorder_info {
  uint32_t size;
  cellstep_bool running;   ///< a lack of memory stops it; what it holds can be written
  uint64_t first_tick;     ///< at which a recording would begin
  uint64_t ticks;          ///< that it would hold
  uint64_t bytes;          ///< of the history, at most `max_bytes`
  uint64_t working_bytes;  ///< that it needs besides, to make checkpoints
} cellstep_flight_recorder_info;

/// What the last tick cost.
CELLSTEP_API cellstep_status cellstep_world_stats(cellstep_world world, cellstep_tick_stats* stats);
/// The phases and jobs of the last tick, if `profile` is on.
CELLSTEP_API cellstep_status cellstep_world_timings(cellstep_world world, cellstep_timing* timings,
                                                    size_t capacity, size_t stride, size_t* count);

/// Fills in a flight recorder's defaults. It takes the `sizeof` of the struct.
CELLSTEP_API cellstep_status cellstep_flight_recorder_def_init(cellstep_flight_recorder_def* def,
                                                               size_t size);
/// Starts to keep the world's last ticks in memory. A null `def` takes the defaults.
CELLSTEP_API cellstep_status
cellstep_world_start_flight_recorder(cellstep_world world, const cellstep_flight_recorder_def* def);
/// Writes those ticks as a recording, from any thread at any time. The world does not wait for it.
CELLSTEP_API cellstep_status cellstep_world_write_flight_recording(cellstep_world world,
                                                                   const char* path);
/// What the flight recorder holds.
CELLSTEP_API cellstep_status
cellstep_world_get_flight_recorder_info(cellstep_world world, cellstep_flight_recorder_info* info);
/// Discards the flight recorder, if any, and reports a failure that had stopped it.
CELLSTEP_API cellstep_status cellstep_world_stop_flight_recorder(cellstep_world world);
/// Gives the running recording and flight recorder a UTF-8 name for each shape, by its id.
CELLSTEP_API cellstep_status cellstep_world_record_shape_names(cellstep_world world,
                                                               const char* const* names,
                                                               size_t count);

#ifdef __cplusplus
}
#endif

#endif
