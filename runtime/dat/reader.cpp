#include "dat/reader.hpp"

#include "dat/models.hpp"
#include "dat/motion_tables.hpp"

namespace cellstep::dat {

template <class T, class Make>
const Result<T>& Reader::cached(Cache<T>& cache, std::uint32_t id, Make&& make) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = cache.find(id); found != cache.end()) return found->second;
  }
  // Two threads may both make it. The first to finish wins, so that all share one.
  Result<T> made = attempt(make);
  if (!made && made.error().code != ErrorCode::invalid_argument) {
    log_.add({DataFile::portal, id}, made.error());
  }
  const std::scoped_lock lock(mutex_);
  return cache.try_emplace(id, std::move(made)).first->second;
}

const Result<Region>& Reader::region() {
  constexpr auto id = static_cast<std::uint32_t>(RecordKind::region);
  return cached(regions_, id, [&] {
    try {
      return read<Region>(id);
    } catch (const Failure& failure) {
      throw_if_transient(failure.error());
      refuse(failure.error().message);  // a portal file without a Region is damaged too
    }
  });
}

const Result<Scene>& Reader::scene(std::uint32_t id) {
  return cached(scenes_, id, [&] { return read<Scene>(id); });
}

const Result<Rooms>& Reader::rooms(std::uint32_t environment) {
  return cached(rooms_, environment,
                [&] { return build_rooms(environment, read<Environment>(environment), log_); });
}

const Result<PartMesh>& Reader::part_mesh(std::uint32_t gfx_obj) {
  return cached(part_meshes_, gfx_obj, [&] {
    const auto stored = read<GfxObj>(gfx_obj);
    PartMesh part{.has_physics = stored.has_physics, .bounds = stored.tree.bounds};
    VertexIndexer indexer(stored.vertices, part.mesh.def.vertices);
    fill_in_tree_order(part.mesh, indexer, stored.polygons, stored.tree,
                       {log_, {DataFile::portal, gfx_obj}});
    return part;
  });
}

const Result<Model>& Reader::model(std::uint32_t id) {
  return cached(models_, id, [&] { return build_model(*this, id, setup_of(*this, id)); });
}

const Result<Model>& Reader::shell(std::uint32_t id) {
  if (kind_of(id) == RecordKind::gfx_obj) return model(id);
  return cached(shells_, id, [&] {
    Setup setup = setup_of(*this, id);
    setup.parts.resize(std::min<std::size_t>(setup.parts.size(), 1));
    setup.body = {};
    return build_model(*this, id, std::move(setup));
  });
}

const Result<AnimationDef>& Reader::animation(std::uint32_t id) {
  return cached(animations_, id, [&] { return load_animation(*this, id); });
}

const Result<MotionTable>& Reader::motion_table(std::uint32_t id) {
  return cached(motion_tables_, id, [&] { return load_motion_table(*this, id); });
}

Bytes Reader::portal_record(std::uint32_t id) const {
  std::optional<Bytes> bytes = portal_->find(id);
  if (!bytes) throw Failure(no_such({DataFile::portal, id}));
  return *std::move(bytes);
}

}  // namespace cellstep::dat
