// The C API, for C99 and for other languages. docs/embedding.md explains it.
//
// - A handle is a checked id. One that is 0 or destroyed gives `CELLSTEP_BAD_HANDLE`.
// - A struct that begins with `size` may grow. Set it to the struct's `sizeof`, for results too.
//   An array of what may grow comes with a stride, the `sizeof` of an element.
// - An array read writes at most `capacity` elements, and sets `count` to how many there are.
// - A call that changes a world may overlap no other on that world, but for `submit` and
//   `write_flight_recording`. Reads and queries may overlap each other. A call that breaks this
//   rule gives `CELLSTEP_BUSY`.
#ifndef CELLSTEP_H
#define CELLSTEP_H

#include "cellstep/c/animation.h"
#include "cellstep/c/commands.h"
#include "cellstep/c/data_files.h"
#include "cellstep/c/events.h"
#include "cellstep/c/geometry.h"
#include "cellstep/c/operating.h"
#include "cellstep/c/streamer.h"
#include "cellstep/export.hpp"

#ifdef __cplusplus
extern "C" {
#endif

/// Threads that any number of worlds can share.
typedef uint64_t cellstep_pool;

/// As a lane: the one that the calling thread keeps to.
#define CELLSTEP_OWN_LANE UINT32_MAX

/// A new world. Only `tick_rate`, `seed` and `rules` affect what happens in it.
typedef struct cellstep_world_def {
  uint32_t size;
  uint32_t threads;  ///< as for `cellstep_pool_create`; ignored if there is a `pool`
  cellstep_pool pool;
  double tick_rate;  ///< steps a second
  uint64_t seed;     ///< of scatter's random draws
  cellstep_event_kinds events;
  cellstep_bool track_changes;  ///< fills `cellstep_world_changes`
  uint32_t lanes;               ///< for `cellstep_world_submit`
  uint32_t lane_capacity;       ///< commands that a lane holds between two steps
  cellstep_rules rules;
  cellstep_bool profile;  ///< fills `cellstep_world_timings`
} cellstep_world_def;

/// The state of a world as a whole.
typedef struct cellstep_world_info {
  uint32_t size;
  cellstep_bool failed;     ///< memory ran out in the middle of a change; it can only be destroyed
  cellstep_bool recording;  ///< a failed write stops a recording
  uint64_t tick;            ///< how many ticks have run
  double time;              ///< the clock, in seconds
  uint64_t object_count;
} cellstep_world_info;

/// Which objects a query considers. Lost, attached and hidden ones never count.
typedef struct cellstep_filter {
  uint32_t size;
  cellstep_kinds kinds;
  const uint32_t* ignore;
  size_t ignore_count;
  cellstep_bool through_walls;  ///< a radius or a cone also finds what is out of sight
} cellstep_filter;

/// One line of sight of a batch. It may grow.
typedef struct cellstep_sight_query {
  cellstep_position from;
  cellstep_position to;
  uint32_t from_object;  ///< who looks; ignored as if the filter named it. 0 for none
  uint32_t to_object;    ///< what it looks at; the same
} cellstep_sight_query;

/// One radius search of a batch. It may grow.
typedef struct cellstep_radius_query {
  cellstep_position center;
  float radius;
  uint32_t center_object;  ///< who searches; ignored as if the filter named it. 0 for none
} cellstep_radius_query;

/// The library's version, as `major.minor.patch`.
CELLSTEP_API const char* cellstep_version(void);
/// The place and cause of this thread's last error, valid until its next one.
CELLSTEP_API const char* cellstep_last_error(void);

// Defaults. Each takes the `sizeof` of the struct.

/// Fills in a world's defaults.
CELLSTEP_API cellstep_status cellstep_world_def_init(cellstep_world_def* def, size_t size);
/// Fills in a shape's defaults.
CELLSTEP_API cellstep_status cellstep_shape_def_init(cellstep_shape_def* def, size_t size);
/// Makes a filter that lets everything through.
CELLSTEP_API cellstep_status cellstep_filter_init(cellstep_filter* filter, size_t size);
/// Makes a command, with the default arguments of its kind.
CELLSTEP_API cellstep_status cellstep_command_init(cellstep_command* command, size_t size,
                                                   cellstep_command_kind kind, uint32_t object);

// Arithmetic, with the same bits on every machine.

/// The upright orientation with a heading, in degrees clockwise from north.
CELLSTEP_API cellstep_quat cellstep_upright(float heading);
/// The heading of an orientation's forward axis, from 0 up to 360.
CELLSTEP_API float cellstep_heading_of(cellstep_quat rotation);
/// The vector from one position to another, across landblocks.
CELLSTEP_API cellstep_vec3 cellstep_offset_between(cellstep_position from, cellstep_position to);
/// Retail's upward speed for a jump skill, an extent from 0 to 1, and a load factor (1 unburdened).
CELLSTEP_API float cellstep_jump_speed(float skill, float extent, float load);

// Handles. Any thread may make or destroy one. Destruction waits for the calls that are using it.

/// Makes a pool of `threads` threads, the calling one included; 0 takes all that the process may.
/// No more of them run than there are CPUs.
CELLSTEP_API cellstep_status cellstep_pool_create(uint32_t threads, cellstep_pool* pool);
/// Gives up a pool. The worlds that use it keep it.
CELLSTEP_API cellstep_status cellstep_pool_destroy(cellstep_pool pool);
/// Checks a shape and prepares it for collision.
CELLSTEP_API cellstep_status cellstep_shared_shape_build(const cellstep_shape_def* def,
                                                         cellstep_shared_shape* shape);
/// The definition that it was built from. Its arrays are valid until the handle is destroyed.
CELLSTEP_API cellstep_status cellstep_shared_shape_get_def(cellstep_shared_shape shape,
                                                           cellstep_shape_def* def);
/// Gives up a shape. The landblocks that use it keep it.
CELLSTEP_API cellstep_status cellstep_shared_shape_destroy(cellstep_shared_shape shape);
/// Checks a room and prepares it for collision.
CELLSTEP_API cellstep_status cellstep_room_shape_build(const cellstep_room_shape_def* def,
                                                       cellstep_room_shape* shape);
/// Gives up a room. The landblocks that use it keep it.
CELLSTEP_API cellstep_status cellstep_room_shape_destroy(cellstep_room_shape shape);
/// Checks a definition and prepares it for collision.
CELLSTEP_API cellstep_status cellstep_landblock_build(const cellstep_landblock_def* def,
                                                      cellstep_landblock* landblock);
/// Gives up a landblock. The worlds that have published it keep it.
CELLSTEP_API cellstep_status cellstep_landblock_destroy(cellstep_landblock landblock);
/// Makes an empty world, whose clock reads 100 s.
CELLSTEP_API cellstep_status cellstep_world_create(const cellstep_world_def* def,
                                                   cellstep_world* world);
/// Destroys a world and its objects.
CELLSTEP_API cellstep_status cellstep_world_destroy(cellstep_world world);

// Changes.

/// Adds a landblock's geometry, in place of any with the same ids.
CELLSTEP_API cellstep_status cellstep_world_publish(cellstep_world world,
                                                    cellstep_landblock landblock);
/// Removes all of a landblock's geometry. The objects in it become lost.
CELLSTEP_API cellstep_status cellstep_world_withdraw_landblock(cellstep_world world, uint16_t id);
/// Removes one indoor cell. The objects in it become lost.
CELLSTEP_API cellstep_status cellstep_world_withdraw_cell(cellstep_world world, uint32_t id);
/// Checks a shape and keeps it for the life of the world.
CELLSTEP_API cellstep_status cellstep_world_define_shape(cellstep_world world,
                                                         const cellstep_shape_def* def,
                                                         uint32_t* shape);
/// Keeps a table for the life of the world, under its id. Defining the same one again does nothing,
/// and another with that id gives `CELLSTEP_DUPLICATE_ID`.
CELLSTEP_API cellstep_status cellstep_world_define_motion_table(cellstep_world world,
                                                                cellstep_motion_table table);
/// Carries out a command now. Its events come with those of the next step. `outcome` may be null.
CELLSTEP_API cellstep_status cellstep_world_apply(cellstep_world world,
                                                  const cellstep_command* command,
                                                  cellstep_outcome* outcome);
/// Carries out commands in order. One that is faulty is skipped, and raises `command_failed`; but
/// if one has a wrong `size` or `kind`, none is carried out.
CELLSTEP_API cellstep_status cellstep_world_apply_all(cellstep_world world,
                                                      const cellstep_command* commands,
                                                      size_t count, size_t stride);
/// Queues commands for the next step, from any thread at any time, without blocking. It stops at
/// the first that is malformed or finds the lane full. `queued`, which may be null, counts those
/// before.
CELLSTEP_API cellstep_status cellstep_world_submit(cellstep_world world, uint32_t lane,
                                                   const cellstep_command* commands, size_t count,
                                                   size_t stride, size_t* queued);
/// Runs one tick of 1 / `tick_rate` seconds.
CELLSTEP_API cellstep_status cellstep_world_step(cellstep_world world);
/// Runs one tick of `elapsed` seconds, cut into steps by retail's quantum clock.
CELLSTEP_API cellstep_status cellstep_world_advance(cellstep_world world, double elapsed);
/// Chooses the kinds of event to raise from now on.
CELLSTEP_API cellstep_status cellstep_world_select_events(cellstep_world world,
                                                          cellstep_event_kinds kinds);

// Reads.

/// The events of the last tick and of the commands before it, by object and then in order.
CELLSTEP_API cellstep_status cellstep_world_events(cellstep_world world, cellstep_event* events,
                                                   size_t capacity, size_t stride, size_t* count);
/// The objects that the last tick changed, by id, if `track_changes` is on.
CELLSTEP_API cellstep_status cellstep_world_changes(cellstep_world world, cellstep_change* changes,
                                                    size_t capacity, size_t stride, size_t* count);
/// What entered and left each observer's view in the last tick, by observer and then by object.
CELLSTEP_API cellstep_status cellstep_world_sightings(cellstep_world world,
                                                      cellstep_sighting* sightings, size_t capacity,
                                                      size_t stride, size_t* count);
/// The ids of all objects, ascending.
CELLSTEP_API cellstep_status cellstep_world_object_ids(cellstep_world world, uint32_t* ids,
                                                       size_t capacity, size_t* count);
/// The objects that watch this one, ascending.
CELLSTEP_API cellstep_status cellstep_world_voyeurs(cellstep_world world, uint32_t id,
                                                    uint32_t* ids, size_t capacity, size_t* count);
/// The objects that are attached to this one, ascending. An id that is not in use has none.
CELLSTEP_API cellstep_status cellstep_world_children(cellstep_world world, uint32_t id,
                                                     uint32_t* ids, size_t capacity, size_t* count);
/// The objects that an observer knows, ascending. Any other id knows none.
CELLSTEP_API cellstep_status cellstep_world_known_to(cellstep_world world, uint32_t observer,
                                                     uint32_t* ids, size_t capacity, size_t* count);
/// The observers that know an id, ascending. The first call builds an index, which every tick then
/// keeps up.
CELLSTEP_API cellstep_status cellstep_world_observers_of(cellstep_world world, uint32_t id,
                                                         uint32_t* ids, size_t capacity,
                                                         size_t* count);
/// An object's state.
CELLSTEP_API cellstep_status cellstep_world_object(cellstep_world world, uint32_t id,
                                                   cellstep_object_state* state);
/// What a creature or an object with a motion table is doing, with an array read of its pending
/// actions, oldest first. Any other object gives `CELLSTEP_INVALID_ARGUMENT`.
CELLSTEP_API cellstep_status cellstep_world_motion_state(cellstep_world world, uint32_t id,
                                                         cellstep_motion_state* state,
                                                         cellstep_held_motion* actions,
                                                         size_t capacity, size_t* count);
/// The move or turn that an object is making. Without one, all but `size` is zero.
CELLSTEP_API cellstep_status cellstep_world_move_state(cellstep_world world, uint32_t id,
                                                       cellstep_move_state* state);
/// The distance between two objects' bodies, as a move measures it; negative if they overlap.
CELLSTEP_API cellstep_status cellstep_world_gap_between(cellstep_world world, uint32_t a,
                                                        uint32_t b, float* gap);
/// Whether a cell's geometry is published.
CELLSTEP_API cellstep_status cellstep_world_is_resident(cellstep_world world, uint32_t cell,
                                                        cellstep_bool* resident);
/// The restrictions that are resident in a landblock. This takes as long as copying its geometry.
CELLSTEP_API cellstep_status cellstep_world_restrictions(cellstep_world world, uint16_t id,
                                                         cellstep_restriction_def* restrictions,
                                                         size_t capacity, size_t stride,
                                                         size_t* count);
/// The clock, the number of objects and the world's health.
CELLSTEP_API cellstep_status cellstep_world_get_info(cellstep_world world,
                                                     cellstep_world_info* info);
/// A hash of everything that affects later ticks, but for commands that wait in a lane.
CELLSTEP_API cellstep_status cellstep_world_hash(cellstep_world world, uint64_t* hash);
/// The memory that the world holds, its share of published geometry included.
CELLSTEP_API cellstep_status cellstep_world_bytes(cellstep_world world, size_t* bytes);

// Queries. A null filter lets everything through.

/// Whether a straight line joins two points, past terrain, walls and the filter's solid objects.
CELLSTEP_API cellstep_status cellstep_world_line_of_sight(cellstep_world world,
                                                          cellstep_position from,
                                                          cellstep_position to,
                                                          const cellstep_filter* filter,
                                                          cellstep_bool* clear);
/// Carries a sphere along `path` to the first thing that it meets. A radius of 0 is a ray.
CELLSTEP_API cellstep_status cellstep_world_cast_sphere(cellstep_world world,
                                                        cellstep_position from, cellstep_vec3 path,
                                                        float radius, const cellstep_filter* filter,
                                                        cellstep_cast* cast);
/// The objects within `radius` of a point and not behind a wall, nearest first and then by id.
CELLSTEP_API cellstep_status cellstep_world_objects_within(cellstep_world world,
                                                           cellstep_position center, float radius,
                                                           const cellstep_filter* filter,
                                                           cellstep_nearby* found, size_t capacity,
                                                           size_t stride, size_t* count);
/// Those of them that reach into a wedge, `angle` degrees wide, about the heading of `apex`.
CELLSTEP_API cellstep_status cellstep_world_objects_in_cone(cellstep_world world,
                                                            cellstep_pose apex, float range,
                                                            float angle,
                                                            const cellstep_filter* filter,
                                                            cellstep_nearby* found, size_t capacity,
                                                            size_t stride, size_t* count);
/// The first floor or terrain below a point. Outdoors, terrain counts even if it is above.
CELLSTEP_API cellstep_status cellstep_world_ground_under(cellstep_world world,
                                                         cellstep_position point,
                                                         cellstep_ground* ground);
/// A point in the cell that holds it: any room of its landblock, or else outdoors. The cell is 0 if
/// none that is published does.
CELLSTEP_API cellstep_status cellstep_world_locate(cellstep_world world, cellstep_position point,
                                                   cellstep_position* located);
/// Whether two objects overlap, or would if one were `margin` metres wider. Flags play no part.
CELLSTEP_API cellstep_status cellstep_world_are_touching(cellstep_world world, uint32_t a,
                                                         uint32_t b, float margin,
                                                         cellstep_bool* touching);
/// What applying a client's move would come to, without making it. No other command will do.
CELLSTEP_API cellstep_status cellstep_world_try_move(cellstep_world world,
                                                     const cellstep_command* command,
                                                     cellstep_outcome* outcome);

// Batched queries. They run on the pool, and give the answers of the single calls in the order
// asked. The first bad query fails the call and is named in the error. Nothing is then written.

/// A line of sight for each query. `clear` must have room for `query_count` answers.
CELLSTEP_API cellstep_status cellstep_world_line_of_sight_batch(
    cellstep_world world, const cellstep_sight_query* queries, size_t query_count,
    size_t query_stride, const cellstep_filter* filter, cellstep_bool* clear);
/// A radius search for each query. `found` is an array read of their lists, end to end. `starts`
/// must have room for `query_count` + 1 numbers: where each list begins, and where the last ends.
CELLSTEP_API cellstep_status cellstep_world_objects_within_batch(
    cellstep_world world, const cellstep_radius_query* queries, size_t query_count,
    size_t query_stride, const cellstep_filter* filter, uint32_t* starts, cellstep_nearby* found,
    size_t capacity, size_t stride, size_t* count);

// Snapshots and recordings. Saving is a read; starting or stopping a recording is a change.

/// Writes a snapshot. A file that is already there is replaced whole, or not at all.
CELLSTEP_API cellstep_status cellstep_world_save(cellstep_world world, const char* path);
/// Writes a snapshot to memory, as an array read. It is whole only if `count` is within `capacity`.
CELLSTEP_API cellstep_status cellstep_world_save_bytes(cellstep_world world, uint8_t* bytes,
                                                       size_t capacity, size_t* count);
/// Makes the world of a snapshot. Its tick rate, rules, random state and events are as saved.
CELLSTEP_API cellstep_status cellstep_world_restore(const char* path, const cellstep_world_def* def,
                                                    cellstep_world* world);
/// The same, from memory.
CELLSTEP_API cellstep_status cellstep_world_restore_bytes(const uint8_t* bytes, size_t count,
                                                          const cellstep_world_def* def,
                                                          cellstep_world* world);
/// Starts to write the world, and all that changes it from now on, to a file that can be replayed.
CELLSTEP_API cellstep_status cellstep_world_record(cellstep_world world, const char* path);
/// Ends the recording, if any, and reports a write that failed.
CELLSTEP_API cellstep_status cellstep_world_stop_recording(cellstep_world world);

#ifdef __cplusplus
}
#endif

#endif
