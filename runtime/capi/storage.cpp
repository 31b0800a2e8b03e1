#include <string>

#include "definitions.hpp"
#include "handles.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

namespace {

std::string read_path(const char* path) { return &required(path, "path"); }

}  // namespace

cellstep_status cellstep_world_save(cellstep_world world, const char* path) {
  return inspect(__func__, world, [&](const World& w) { must(w.save(read_path(path))); });
}

cellstep_status cellstep_world_save_bytes(cellstep_world world, uint8_t* bytes, size_t capacity,
                                          size_t* count) {
  return inspect(__func__, world, [&](const World& w) {
    OutputArray(bytes, capacity, 1, count).write(must(w.save()));
  });
}

cellstep_status cellstep_world_restore(const char* path, const cellstep_world_def* def,
                                       cellstep_world* world) {
  return make_handle<HostedWorld>(__func__, world,
                                  [&] { return World::restore(read_path(path), read_def(def)); });
}

cellstep_status cellstep_world_restore_bytes(const uint8_t* bytes, size_t count,
                                             const cellstep_world_def* def, cellstep_world* world) {
  return make_handle<HostedWorld>(__func__, world, [&] {
    check_array("bytes", bytes, count, 1);
    return World::restore(std::span(bytes, count), read_def(def));
  });
}

cellstep_status cellstep_world_record(cellstep_world world, const char* path) {
  return change(__func__, world, [&](World& w) { must(w.record(read_path(path))); });
}

cellstep_status cellstep_world_stop_recording(cellstep_world world) {
  return change(__func__, world, [](World& w) { must(w.stop_recording()); });
}
