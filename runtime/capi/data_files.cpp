// The client's data files.
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "handles.hpp"
#include "hosted_files.hpp"
#include "hosted_shape.hpp"
#include "mirror.hpp"
#include "record_source.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

cellstep_status cellstep_data_files_open(const char* folder, cellstep_data_files* files) {
  return make_handle<HostedFiles>(__func__, files,
                                  [&] { return DataFiles::open(&required(folder, "folder")); });
}

cellstep_status cellstep_data_files_from_records(const cellstep_record_source* source,
                                                 cellstep_data_files* files) {
  // The source is taken first, so that it is released whatever else is wrong.
  RecordSource records;
  if (files != nullptr) *files = 0;
  const cellstep_status taken = guard(__func__, [&] { records = take_source(source); });
  if (taken != CELLSTEP_OK) return taken;
  return make_handle<HostedFiles>(__func__, files,
                                  [&] { return DataFiles::from_records(std::move(records)); });
}

cellstep_status cellstep_data_files_destroy(cellstep_data_files files) {
  return destroy_handle<HostedFiles>(__func__, files);
}

cellstep_status cellstep_data_files_landblock_ids(cellstep_data_files files, uint16_t* ids,
                                                  size_t capacity, size_t* count) {
  return guard(__func__, [&] {
    const Pinned<HostedFiles> hosted(files);
    OutputArray(ids, capacity, sizeof *ids, count).write(must(hosted->files.landblock_ids()));
  });
}

cellstep_status cellstep_data_files_has_landblock(cellstep_data_files files, uint16_t id,
                                                  cellstep_bool* present) {
  return guard(__func__, [&] {
    const Pinned<HostedFiles> hosted(files);
    required(present, "present") = must(hosted->files.has_landblock(id));
  });
}

cellstep_status cellstep_data_files_landblock(cellstep_data_files files, uint16_t id,
                                              cellstep_landblock* landblock) {
  return make_handle<Landblock>(__func__, landblock,
                                [&] { return Pinned<HostedFiles>(files)->files.landblock(id); });
}

cellstep_status cellstep_data_files_shape(cellstep_data_files files, uint32_t model,
                                          cellstep_shared_shape* shape) {
  return make_handle<HostedShape>(__func__, shape, [&] {
    return SharedShape::build(must(Pinned<HostedFiles>(files)->files.shape(model)));
  });
}

cellstep_status cellstep_data_files_posed_shape(cellstep_data_files files, uint32_t model,
                                                uint32_t table, cellstep_shared_shape* shape) {
  return make_handle<HostedShape>(__func__, shape, [&] {
    return SharedShape::build(must(Pinned<HostedFiles>(files)->files.shape(model, table)));
  });
}

cellstep_status cellstep_data_files_holding_locations(cellstep_data_files files, uint32_t model,
                                                      cellstep_holding_location* locations,
                                                      size_t capacity, size_t stride,
                                                      size_t* count) {
  return guard(__func__, [&] {
    const Pinned<HostedFiles> hosted(files);
    OutputArray(locations, capacity, stride, count)
        .write(must(hosted->files.holding_locations(model)),
               &mirrored<cellstep_holding_location, HoldingLocation>);
  });
}

cellstep_status cellstep_data_files_motion_table(cellstep_data_files files, uint32_t id,
                                                 cellstep_motion_table* table) {
  return make_handle<MotionTable>(
      __func__, table, [&] { return Pinned<HostedFiles>(files)->files.motion_table(id); });
}

cellstep_status cellstep_data_files_default_motion_table(cellstep_data_files files, uint32_t model,
                                                         uint32_t* id) {
  return guard(__func__, [&] {
    const Pinned<HostedFiles> hosted(files);
    required(id, "id") = must(hosted->files.default_motion_table(model));
  });
}

cellstep_status cellstep_data_files_problems(cellstep_data_files files, size_t first,
                                             cellstep_data_problem* problems, size_t capacity,
                                             size_t stride, size_t* count) {
  return guard(__func__, [&] {
    const Pinned<HostedFiles> hosted(files);
    const OutputArray output(problems, capacity, stride, count);
    const std::lock_guard lock(hosted->mutex);
    std::deque<DataProblem>& kept = hosted->problems;
    for (DataProblem& problem : must(hosted->files.problems(kept.size()))) {
      kept.push_back(std::move(problem));
    }
    std::vector<cellstep_data_problem> listed;
    for (std::size_t i = first; i < kept.size(); ++i) {
      listed.push_back({static_cast<cellstep_data_problem_kind>(kept[i].kind),
                        static_cast<cellstep_data_file>(kept[i].file), kept[i].record,
                        kept[i].message.c_str()});
    }
    output.write(listed);
  });
}

cellstep_status cellstep_data_files_check(cellstep_data_files files,
                                          cellstep_check_progress progress, void* context,
                                          cellstep_data_counts* counts) {
  return guard(__func__, [&] {
    const Pinned<HostedFiles> hosted(files);
    const Output output(counts, "counts");
    const DataCounts found = must(hosted->files.check([&](std::uint32_t done, std::uint32_t total) {
      if (progress != nullptr) progress(context, done, total);
    }));
    output.write({.portal_iteration = found.portal_iteration,
                  .cell_iteration = found.cell_iteration,
                  .portal_records = found.portal_records,
                  .cell_records = found.cell_records,
                  .gfx_objs = found.gfx_objs,
                  .setups = found.setups,
                  .environments = found.environments,
                  .scenes = found.scenes,
                  .landblocks = found.landblocks,
                  .landblock_infos = found.landblock_infos,
                  .cells = found.cells,
                  .portals = found.portals,
                  .buildings = found.buildings,
                  .doorways = found.doorways,
                  .outdoor_statics = found.outdoor_statics,
                  .indoor_statics = found.indoor_statics,
                  .scenery = found.scenery,
                  .animations = found.animations,
                  .motion_tables = found.motion_tables});
  });
}
