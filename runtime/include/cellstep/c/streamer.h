// Keeps the landblocks around chosen objects published. A streamer serves one world, and a call
// that overlaps another on the same streamer gives `CELLSTEP_BUSY`. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_STREAMER_H
#define CELLSTEP_C_STREAMER_H

#include "cellstep/c/data_files.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Builds landblocks on a thread of its own, and publishes and withdraws them between ticks.
typedef uint64_t cellstep_streamer;

/// A new streamer.
typedef struct cellstep_streamer_def {
  uint32_t size;
  uint32_t radius;       ///< landblocks each way around a followed object; 1 keeps 3 by 3
  float withdraw_after;  ///< seconds of the world's time for which nobody has needed one
} cellstep_streamer_def;

/// What became of a landblock.
typedef uint8_t cellstep_stream_event_kind;
enum {
  CELLSTEP_STREAM_EVENT_PUBLISHED = 0,
  CELLSTEP_STREAM_EVENT_WITHDRAWN = 1,
  CELLSTEP_STREAM_EVENT_MISSING = 2,  ///< the files do not have it
  CELLSTEP_STREAM_EVENT_FAILED = 3,   ///< it could not be built
};

/// One that is missing or failed is not tried again until nobody has needed it for
/// `withdraw_after`. It may grow.
typedef struct cellstep_stream_event {
  uint16_t landblock;
  cellstep_stream_event_kind kind;
  cellstep_status code;  ///< why it failed; otherwise `CELLSTEP_OK`
  const char* message;   ///< the same in words, or empty; valid until the next update or wait
} cellstep_stream_event;

/// Fills in a streamer's defaults. It takes the `sizeof` of the struct.
CELLSTEP_API cellstep_status cellstep_streamer_def_init(cellstep_streamer_def* def, size_t size);
/// Starts the thread.
CELLSTEP_API cellstep_status cellstep_streamer_create(cellstep_data_files files,
                                                      const cellstep_streamer_def* def,
                                                      cellstep_streamer* streamer);
/// Waits for the one build that may be running. What was published stays in the world.
CELLSTEP_API cellstep_status cellstep_streamer_destroy(cellstep_streamer streamer);

/// Keeps the landblocks around an object, from when it exists until it is found to be gone.
CELLSTEP_API cellstep_status cellstep_streamer_follow(cellstep_streamer streamer, uint32_t id);
/// Stops following an object.
CELLSTEP_API cellstep_status cellstep_streamer_unfollow(cellstep_streamer streamer, uint32_t id);
/// Keeps a landblock, whoever is near. Pin one of the streamer's before publishing over it.
CELLSTEP_API cellstep_status cellstep_streamer_pin(cellstep_streamer streamer, uint16_t id);
/// Ends that.
CELLSTEP_API cellstep_status cellstep_streamer_unpin(cellstep_streamer streamer, uint16_t id);
/// Takes all of a restored world's landblocks that the files have for the streamer's own.
CELLSTEP_API cellstep_status cellstep_streamer_adopt(cellstep_streamer streamer,
                                                     cellstep_world world);

/// Publishes some of what has been built, and withdraws some of what is due. Call it once a tick.
/// It changes the world, and never waits for a build.
CELLSTEP_API cellstep_status cellstep_streamer_update(cellstep_streamer streamer,
                                                      cellstep_world world);
/// The same, but returns only when all that is needed now is published, missing or failed.
CELLSTEP_API cellstep_status cellstep_streamer_wait(cellstep_streamer streamer,
                                                    cellstep_world world);
/// What the last update or wait did, in order.
CELLSTEP_API cellstep_status cellstep_streamer_events(cellstep_streamer streamer,
                                                      cellstep_stream_event* events,
                                                      size_t capacity, size_t stride,
                                                      size_t* count);

#ifdef __cplusplus
}
#endif

#endif
