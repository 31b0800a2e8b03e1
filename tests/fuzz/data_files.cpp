// One input holds the records of both files. If its first byte is 0 it is a container, whose
// header is set to each kind in turn. Otherwise records follow that byte, each as a u32 id, a u16
// size and its bytes; that form lets a record grow and shrink.
#include "data_files.hpp"

#include <unistd.h>

#include "common/failure.hpp"
#include "dat/writer/container.hpp"
#include "dat/writer/world.hpp"

namespace cellstep::fuzz {
namespace {

Result<DataFiles> open_as_container(detail::ByteSpan bytes) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("cellstep-fuzz-" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  std::string content(bytes.begin(), bytes.end());
  for (const DataFile file : {DataFile::portal, DataFile::cell}) {
    if (content.size() > 0x150) {
      content[0x14C] = file == DataFile::portal ? 1 : 2;
      content[0x150] = 0;
    }
    std::ofstream(folder / dat::name_of(file), std::ios::binary) << content;
  }
  Result<DataFiles> files = DataFiles::open(folder);
  std::filesystem::remove_all(folder);
  return files;
}

Result<DataFiles> open_as_records(detail::ByteSpan bytes) {
  constexpr std::size_t prefix = 6;
  dat::writer::Records records;
  while (bytes.size() >= prefix) {
    dat::Cursor in(bytes);
    const std::uint32_t id = in.u32();
    const std::size_t size = std::min<std::size_t>(in.u16(), bytes.size() - prefix);
    records.portal[id] = records.cell[id] = in.array<std::uint8_t>(size);
    bytes = bytes.subspan(prefix + size);
  }
  return DataFiles::from_records(records.source());
}

/// A walker at the first few cells, buildings and statics.
void add_walkers(formats::Scenario& scenario, const LandblockDef& def) {
  const auto add = [&](const auto& items, const auto& pose_of) {
    for (const auto& item : std::span(items).first(std::min<std::size_t>(items.size(), 4))) {
      const auto id = static_cast<ObjectId>(scenario.objects.size() + 1);
      scenario.objects.push_back({id, {.pose = pose_of(item)}});
      scenario.script.add(
          {1, 0, Command{id, HoldMotions{.forward = Motion::forward, .run_key = true}}});
    }
  };
  add(def.cells, [](const CellDef& cell) { return Pose{cell.id, cell.origin}; });
  add(def.buildings, [](const BuildingDef& house) { return Pose{house.cell, house.origin}; });
  add(def.statics, [](const StaticDef& item) { return item.pose; });
}

}  // namespace

Result<formats::Scenario> read_data_files(detail::ByteSpan bytes) {
  return caught([&] {
    const bool is_container = bytes.empty() || bytes[0] == 0;
    const DataFiles files =
        must(is_container ? open_as_container(bytes) : open_as_records(bytes.subspan(1)));
    must(files.check());
    (void)files.holding_locations(dat::writer::human_setup);
    formats::Scenario scenario{.ticks = 100};
    scenario.shapes = {{"human", must(files.shape(dat::writer::human_setup))}};
    for (const LandblockId id : must(files.landblock_ids())) {
      add_walkers(scenario, scenario.landblocks.emplace_back(must(files.landblock(id))).def());
    }
    return scenario;
  });
}

}  // namespace cellstep::fuzz
