// The client's data files, as landblocks, shapes and motion tables. Any number of threads may call
// one handle at once. Include <cellstep/cellstep.h>.
#ifndef CELLSTEP_C_DATA_FILES_H
#define CELLSTEP_C_DATA_FILES_H

#include "cellstep/c/animation.h"
#include "cellstep/c/geometry.h"
#include "cellstep/export.hpp"

#ifdef __cplusplus
extern "C" {
#endif

/// Reads records as they are needed, and shares the shapes that it has read.
typedef uint64_t cellstep_data_files;

/// One of the two files.
typedef uint8_t cellstep_data_file;
enum {
  CELLSTEP_DATA_FILE_PORTAL = 0,  ///< `client_portal.dat`: the models and tables
  CELLSTEP_DATA_FILE_CELL = 1,    ///< `client_cell_1.dat`: the ground and the rooms
};

/// An array read of a record's bytes. A `count` of 0 says that the file has no such record.
typedef cellstep_status (*cellstep_read_record)(void* context, cellstep_data_file file, uint32_t id,
                                                uint8_t* bytes, size_t capacity, size_t* count);
/// An array read of the ids of a file's records from `first` to `last`, in any order.
typedef cellstep_status (*cellstep_list_records)(void* context, cellstep_data_file file,
                                                 uint32_t first, uint32_t last, uint32_t* ids,
                                                 size_t capacity, size_t* count);
/// Says that the other two will not be called again.
typedef void (*cellstep_release_records)(void* context);

/// Takes the place of the files, for a host that has its own reader. Its functions may be called
/// from several threads at once. One whose answer did not fit is called again, with more room.
typedef struct cellstep_record_source {
  uint32_t size;
  void* context;
  cellstep_read_record read;
  cellstep_list_records list;
  cellstep_release_records release;  ///< may be null
} cellstep_record_source;

/// Where a Setup holds a child, such as a weapon, in its own axes at scale 1. It may grow.
typedef struct cellstep_holding_location {
  uint32_t key;  ///< 1 is the right hand, 2 the left hand and 3 the shield
  cellstep_vec3 origin;
  cellstep_quat rotation;
} cellstep_holding_location;

/// What the reader did about a fault in the files.
typedef uint8_t cellstep_data_problem_kind;
enum {
  CELLSTEP_DATA_PROBLEM_REPAIRED = 0,    ///< a face or a number was changed so that it can be used
  CELLSTEP_DATA_PROBLEM_DROPPED = 1,     ///< a face, a static, a cell or a clip was left out
  CELLSTEP_DATA_PROBLEM_OVER_LIMIT = 2,  ///< something was left out because it exceeds a limit
  CELLSTEP_DATA_PROBLEM_DAMAGED = 3,     ///< a record or a part of the directory cannot be read
};

/// A fault that the reader worked around. It may grow.
typedef struct cellstep_data_problem {
  cellstep_data_problem_kind kind;
  cellstep_data_file file;
  uint32_t record;      ///< 0 for the directory
  const char* message;  ///< names the file, the record and the cause; lasts as long as the handle
} cellstep_data_problem;

/// What the files hold. Damaged records count, but what is inside them does not.
typedef struct cellstep_data_counts {
  uint32_t size;
  uint32_t portal_iteration;  ///< the patch level, or 0 if the file does not say
  uint32_t cell_iteration;
  uint32_t portal_records;
  uint32_t cell_records;
  uint32_t gfx_objs;
  uint32_t setups;
  uint32_t environments;
  uint32_t scenes;
  uint32_t landblocks;
  uint32_t landblock_infos;
  uint32_t cells;
  uint32_t portals;
  uint32_t buildings;
  uint32_t doorways;
  uint32_t outdoor_statics;  ///< with those that collide with nothing, as are the next two
  uint32_t indoor_statics;
  uint32_t scenery;
  uint32_t animations;
  uint32_t motion_tables;
} cellstep_data_counts;

/// Takes the number of records that a check has done, and their total.
typedef void (*cellstep_check_progress)(void* context, uint32_t done, uint32_t total);

/// Opens the two files in a folder. Their names may be in any letter case.
CELLSTEP_API cellstep_status cellstep_data_files_open(const char* folder,
                                                      cellstep_data_files* files);
/// Takes the records from the host. Unless `source` is null or has a wrong `size`, its `release` is
/// called once: when this call fails, or when the handle and its streamers are all destroyed.
CELLSTEP_API cellstep_status cellstep_data_files_from_records(const cellstep_record_source* source,
                                                              cellstep_data_files* files);
/// Gives up the files. The streamers that use them keep them.
CELLSTEP_API cellstep_status cellstep_data_files_destroy(cellstep_data_files files);

/// The landblocks that the cell file has, ascending.
CELLSTEP_API cellstep_status cellstep_data_files_landblock_ids(cellstep_data_files files,
                                                               uint16_t* ids, size_t capacity,
                                                               size_t* count);
/// Whether it has this one.
CELLSTEP_API cellstep_status cellstep_data_files_has_landblock(cellstep_data_files files,
                                                               uint16_t id, cellstep_bool* present);
/// A landblock with its terrain, cells, buildings, statics and scenery, ready to publish.
CELLSTEP_API cellstep_status cellstep_data_files_landblock(cellstep_data_files files, uint16_t id,
                                                           cellstep_landblock* landblock);
/// A Setup or a GfxObj as a shape. For objects, give its definition to a world. If it has a mesh
/// and a default motion table, the mesh takes the pose in which that table starts.
CELLSTEP_API cellstep_status cellstep_data_files_shape(cellstep_data_files files, uint32_t model,
                                                       cellstep_shared_shape* shape);
/// The same for an object that is given another table, as a door is. With 0, it is at rest.
CELLSTEP_API cellstep_status cellstep_data_files_posed_shape(cellstep_data_files files,
                                                             uint32_t model, uint32_t table,
                                                             cellstep_shared_shape* shape);
/// The places where it holds things, by ascending key.
CELLSTEP_API cellstep_status cellstep_data_files_holding_locations(
    cellstep_data_files files, uint32_t model, cellstep_holding_location* locations,
    size_t capacity, size_t stride, size_t* count);

/// A motion table with the animations that its clips name.
CELLSTEP_API cellstep_status cellstep_data_files_motion_table(cellstep_data_files files,
                                                              uint32_t id,
                                                              cellstep_motion_table* table);
/// The id of the table that a model has unless it is given another, or 0 for none.
CELLSTEP_API cellstep_status cellstep_data_files_default_motion_table(cellstep_data_files files,
                                                                      uint32_t model, uint32_t* id);

/// The faults met so far, each once, in the order found, but for the `first` of them.
CELLSTEP_API cellstep_status cellstep_data_files_problems(cellstep_data_files files, size_t first,
                                                          cellstep_data_problem* problems,
                                                          size_t capacity, size_t stride,
                                                          size_t* count);
/// Reads every record and builds every landblock, shape and table, after which the problems are
/// complete. It calls `progress`, which may be null, on this thread.
CELLSTEP_API cellstep_status cellstep_data_files_check(cellstep_data_files files,
                                                       cellstep_check_progress progress,
                                                       void* context, cellstep_data_counts* counts);

#ifdef __cplusplus
}
#endif

#endif
