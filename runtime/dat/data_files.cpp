#include "cellstep/data_files.hpp"

#include "core/tick/access.hpp"
#include "dat/check.hpp"
#include "dat/landblocks.hpp"
#include "dat/models.hpp"
#include "space/cell.hpp"

namespace cellstep {
namespace {

/// Runs `work` as `guarded` does, and returns the failure that it throws.
template <class Work>
auto reading(Work&& work) {
  return detail::guarded([&] { return caught(work); });
}

void require_model_id(std::uint32_t id) {
  if (const physics::Fault fault = dat::check_model_id(id)) throw Failure(*fault);
}

}  // namespace

DataFiles::DataFiles(std::shared_ptr<dat::Reader> reader) : reader_(std::move(reader)) {}

Result<DataFiles> DataFiles::open(const std::string& folder) {
  return reading([&] {
    auto portal = dat::open_container(folder, DataFile::portal);
    return DataFiles(std::make_shared<dat::Reader>(std::move(portal),
                                                   dat::open_container(folder, DataFile::cell)));
  });
}

Result<DataFiles> DataFiles::from_records(RecordSource source) {
  return reading([&] {
    if (!source.read || !source.list) {
      throw Failure(ErrorCode::invalid_argument, "a record source needs `read` and `list`");
    }
    const auto shared = std::make_shared<const RecordSource>(std::move(source));
    return DataFiles(std::make_shared<dat::Reader>(dat::host_records(shared, DataFile::portal),
                                                   dat::host_records(shared, DataFile::cell)));
  });
}

Result<std::vector<LandblockId>> DataFiles::landblock_ids() const {
  return reading([&] {
    std::vector<LandblockId> ids;
    for (const dat::Entry& entry : reader_->store(DataFile::cell).list(0, UINT32_MAX, {})) {
      if (dat::is_ground_id(entry.id)) ids.push_back(physics::landblock_of(entry.id));
    }
    return ids;
  });
}

Result<bool> DataFiles::has_landblock(LandblockId id) const {
  return reading([&] {
    const std::uint32_t record = physics::cell_in(id, dat::ground_record);
    return dat::is_ground_id(record) &&
           !reader_->store(DataFile::cell).list(record, record, {}).empty();
  });
}

Result<Landblock> DataFiles::landblock(LandblockId id) const {
  return reading([&] {
    DataCounts unused;
    return dat::load_landblock(*reader_, id, unused);
  });
}

Result<ShapeDef> DataFiles::shape(std::uint32_t model) const {
  return reading([&] {
    require_model_id(model);
    return ShapeDef(must(reader_->model(model)).shape.def());
  });
}

Result<std::vector<HoldingLocation>> DataFiles::holding_locations(std::uint32_t model) const {
  return reading([&] {
    require_model_id(model);
    return dat::holding_locations_of(model, dat::setup_of(*reader_, model));
  });
}

Result<std::vector<DataProblem>> DataFiles::problems(std::size_t first) const {
  return reading([&] { return reader_->log().from(first); });
}

Result<DataCounts> DataFiles::check(const dat::OnProgress& progress) const {
  return reading([&] { return dat::check_files(*reader_, progress); });
}

}  // namespace cellstep
