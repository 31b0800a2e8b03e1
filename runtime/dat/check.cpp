#include "dat/check.hpp"

#include <algorithm>

#include "dat/landblocks.hpp"
#include "dat/motion_records.hpp"
#include "dat/motion_tables.hpp"
#include "space/cell.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

constexpr std::uint32_t iteration_record = 0xFFFF0001;

class Checker {
 public:
  explicit Checker(Reader& reader) : reader_(reader) {}

  DataCounts run(const OnProgress& progress) {
    const std::vector<Entry> portal = list(DataFile::portal);
    const std::vector<Entry> cell = list(DataFile::cell);
    counts_.portal_records = static_cast<std::uint32_t>(portal.size());
    counts_.cell_records = static_cast<std::uint32_t>(cell.size());
    std::uint32_t done = 0;
    const auto advance = [&](std::size_t records) {
      done += static_cast<std::uint32_t>(records);
      if (progress) progress(done, counts_.portal_records + counts_.cell_records);
    };
    (void)reader_.region();
    for (const Entry& entry : portal) {
      check_portal_record(entry);
      advance(1);
    }
    for (auto first = cell.begin(); first != cell.end();) {
      const auto end = std::find_if(first, cell.end(), [&](const Entry& next) {
        return !same_landblock(next.id, first->id);
      });
      const std::span<const Entry> records(first, end);
      check_landblock(records);
      advance(records.size());
      first = end;
    }
    return counts_;
  }

 private:
  std::vector<Entry> list(DataFile file) {
    return reader_.store(file).list(0, UINT32_MAX, [&](const Error& error) {
      reader_.log().add({file, 0}, error);
    });
  }

  /// Returns whether `work` succeeded. Its failure must name the record.
  template <class Work>
  bool logging(RecordId record, Work&& work) {
    const Result<bool> outcome = attempt([&] {
      work();
      return true;
    });
    if (!outcome) reader_.log().add(record, outcome.error());
    return static_cast<bool>(outcome);
  }

  /// Of a record that physics does not use, only the chain of blocks can be checked.
  void check_other_record(DataFile file, const Entry& entry) {
    if (entry.is_compressed()) return;
    logging({file, entry.id}, [&] {
      const Bytes bytes = reader_.store(file).read(entry);
      if (entry.id != iteration_record) return;
      (file == DataFile::portal ? counts_.portal_iteration : counts_.cell_iteration) =
          in_record({file, entry.id}, [&] { return Cursor(bytes).u32(); });
    });
  }

  void check_motion_or_other_record(const Entry& entry) {
    if (is_animation_id(entry.id)) {
      ++counts_.animations;
      (void)reader_.animation(entry.id);
    } else if (is_motion_table_id(entry.id)) {
      ++counts_.motion_tables;
      (void)reader_.motion_table(entry.id);
    } else {
      check_other_record(DataFile::portal, entry);
    }
  }

  void check_portal_record(const Entry& entry) {
    switch (kind_of(entry.id)) {
      case RecordKind::gfx_obj:
        ++counts_.gfx_objs;
        (void)reader_.model(entry.id);
        break;
      case RecordKind::setup:
        ++counts_.setups;
        if (reader_.model(entry.id)) default_shape(reader_, entry.id);
        break;
      case RecordKind::environment:
        ++counts_.environments;
        (void)reader_.rooms(entry.id);
        break;
      case RecordKind::scene:
        ++counts_.scenes;
        (void)reader_.scene(entry.id);
        break;
      default: check_motion_or_other_record(entry);
    }
  }

  template <class Record>
  void check_layout(const Entry& entry) {
    const RecordId record{DataFile::cell, entry.id};
    logging(record,
            [&] { parse_record<Record>(record, reader_.store(DataFile::cell).read(entry)); });
  }

  /// Takes the records that share their upper 16 bits.
  void check_landblock(std::span<const Entry> records) {
    const RecordId last{DataFile::cell, records.back().id};
    const bool has_ground = is_ground_id(last.id);
    counts_.landblocks += has_ground ? 1 : 0;
    const bool built = has_ground && logging(last, [&] {
                         load_landblock(reader_, landblock_of(last.id), counts_);
                       });
    for (const Entry& entry : records) {
      if (is_room(entry.id)) {
        ++counts_.cells;
        if (!built) check_layout<EnvCell>(entry);
      } else if (low_bits(entry.id) == info_record) {
        ++counts_.landblock_infos;
        if (!built) check_layout<LandblockInfo>(entry);
      } else {
        if (!is_ground_id(entry.id)) check_other_record(DataFile::cell, entry);
        continue;
      }
      if (!has_ground) {
        reader_.log().add(DataProblemKind::dropped, {DataFile::cell, entry.id},
                          "it is left out: its landblock has no LandBlock record");
      }
    }
  }

  Reader& reader_;
  DataCounts counts_;
};

}  // namespace

DataCounts check_files(Reader& reader, const OnProgress& progress) {
  return Checker(reader).run(progress);
}

}  // namespace cellstep::dat
