#include "core/storage/file_recorder.hpp"

#include "core/state/hash.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep::detail {

FileRecorder::FileRecorder(const Engine& engine, const std::string& path)
    : Recorder(engine, path), file_(path) {
  for (const auto& [hash, shape] :
       write_snapshot(engine.scene, engine.runner.executor(), writer_)) {
    shapes_written_.insert(hash);
  }
  file_.write(writer_.take());
  file_.commit();
}

void FileRecorder::use_shapes(const SharedShapes& shapes) {
  for (const auto& entry : shapes) {
    if (!shapes_written_.insert(entry.first).second) continue;
    encoder().put(Call::share_shape);
    put_shared_shape(encoder(), entry);
  }
}

void FileRecorder::end_tick(std::optional<double> elapsed) {
  encoder().put(elapsed);
  write_with_hash(BlockKind::tick);
}

void FileRecorder::write_with_hash(BlockKind kind) {
  encoder().put(hash_scene(engine().scene, &engine().runner.executor()));
  writer_.add(pack(kind));
  file_.write(writer_.take());
}

void FileRecorder::write_end() {
  attempt([&] {
    if (engine().failed) throw std::bad_alloc();
    if (!encoder().bytes().empty()) writer_.add(pack(BlockKind::calls));
    write_with_hash(BlockKind::end_of_recording);
    file_.commit();
  });
  stop();
}

}  // namespace cellstep::detail
