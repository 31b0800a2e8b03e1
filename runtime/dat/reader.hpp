// The two files, and all that has been made of the portal file so far.
#pragma once

#include <mutex>
#include <unordered_map>

#include "cellstep/motion_table.hpp"
#include "dat/meshes.hpp"
#include "dat/record_store.hpp"
#include "dat/rooms.hpp"

namespace cellstep::dat {

/// A GfxObj's physics.
struct PartMesh {
  bool has_physics = false;
  RawMesh mesh{};
  Sphere bounds{};
};

enum class CollidesAs : std::uint8_t { nothing, mesh, cylinders, spheres };

/// A Setup or a GfxObj, with its parts at rest.
struct Model {
  SharedShape shape{};
  CollidesAs collides_as = CollidesAs::nothing;
  Sphere sorting_sphere{};
  std::uint32_t motion_table = 0;  ///< the default one, or 0 for none
};

/// Parses a record that starts with its own id.
template <class Record>
Record parse_record(RecordId record, ByteSpan bytes) {
  return in_record(record, [&] {
    Cursor in(bytes);
    in.expect_id(record.id);
    return Record::parse(in);
  });
}

/// Any number of threads may call it at once. A record's fault is logged, cached and returned; a
/// record that does not exist is an `invalid_argument`. Transient errors are thrown.
class Reader {
 public:
  Reader(std::unique_ptr<RecordStore> portal, std::unique_ptr<RecordStore> cell)
      : portal_(std::move(portal)), cell_(std::move(cell)) {}

  [[nodiscard]] const RecordStore& store(DataFile file) const {
    return file == DataFile::portal ? *portal_ : *cell_;
  }
  ProblemLog& log() { return log_; }

  // What these return lasts as long as the reader. The id must be of the right kind.
  const Result<Region>& region();
  const Result<Scene>& scene(std::uint32_t id);
  const Result<Rooms>& rooms(std::uint32_t environment);
  const Result<PartMesh>& part_mesh(std::uint32_t gfx_obj);
  const Result<Model>& model(std::uint32_t id);
  /// A model with only its first part, which is all that a building collides with.
  const Result<Model>& shell(std::uint32_t id);
  // These two check the kind of the id themselves.
  const Result<AnimationDef>& animation(std::uint32_t id);
  const Result<MotionTable>& motion_table(std::uint32_t id);

  /// Reads a record of the portal file, and does not cache it. Throws `Failure`.
  template <class Record>
  [[nodiscard]] Record read(std::uint32_t id) const {
    return parse_record<Record>({DataFile::portal, id}, portal_record(id));
  }
  /// The bytes of such a record. Throws `Failure`.
  [[nodiscard]] Bytes portal_record(std::uint32_t id) const;

  static Error no_such(RecordId record) {
    return {ErrorCode::invalid_argument, name_of(record) + ": there is no such record"};
  }

 private:
  template <class T>
  using Cache = std::unordered_map<std::uint32_t, Result<T>>;

  template <class T, class Make>
  const Result<T>& cached(Cache<T>& cache, std::uint32_t id, Make&& make);

  std::unique_ptr<RecordStore> portal_;
  std::unique_ptr<RecordStore> cell_;
  ProblemLog log_;
  std::mutex mutex_;  // guards the caches, and is never held during a read
  Cache<Region> regions_;
  Cache<Scene> scenes_;
  Cache<Rooms> rooms_;
  Cache<PartMesh> part_meshes_;
  Cache<Model> models_;
  Cache<Model> shells_;
  Cache<AnimationDef> animations_;
  Cache<MotionTable> motion_tables_;
};

}  // namespace cellstep::dat
