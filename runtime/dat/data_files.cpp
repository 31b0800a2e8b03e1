#include "cellstep/data_files.hpp"

#include "core/tick/access.hpp"
#include "dat/check.hpp"
#include "dat/landblocks.hpp"
#include "dat/models.hpp"
#include "dat/motion_records.hpp"
#include "dat/motion_tables.hpp"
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

/// Parses a record that the host hands over. A failure names it by the id that it starts with.
template <class Parse>
auto read_lone_record(const char* noun, dat::ByteSpan record, const Parse& parse) {
  return reading([&] {
    try {
      return parse(record);
    } catch (const Failure& failure) {
      const bool has_id = record.size() >= sizeof(std::uint32_t);
      const std::string id = has_id ? " " + physics::hex(dat::Cursor(record).u32()) : "";
      throw Failure(physics::located(noun + id, failure.error()));
    }
  });
}

}  // namespace

Result<AnimationDef> read_animation(std::span<const std::uint8_t> record) {
  return read_lone_record("animation", record, dat::parse_animation);
}

Result<MotionTableDef> read_motion_table(std::span<const std::uint8_t> record) {
  return read_lone_record("motion table", record, dat::parse_motion_table);
}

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
    return ShapeDef(dat::default_shape(*reader_, model).def());
  });
}

Result<ShapeDef> DataFiles::shape(std::uint32_t model, std::uint32_t table) const {
  return reading([&] {
    require_model_id(model);
    if (table == 0) return ShapeDef(must(reader_->model(model)).shape.def());
    return ShapeDef(dat::posed_shape(*reader_, model, must(reader_->motion_table(table))).def());
  });
}

Result<MotionTable> DataFiles::motion_table(std::uint32_t id) const {
  return reading([&] { return MotionTable(must(reader_->motion_table(id))); });
}

Result<std::uint32_t> DataFiles::default_motion_table(std::uint32_t model) const {
  return reading([&] {
    require_model_id(model);
    return dat::setup_of(*reader_, model).motion_table;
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
