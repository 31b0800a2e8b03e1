// Writes a made-up pair of data files, or the seeds of the fuzzer's `dat` target.
#include <cstdio>
#include <string_view>

#include "dat/writer/records.hpp"
#include "dat/writer/tiny_world.hpp"
#include "dat/writer/world.hpp"
#include "support/motion_records.hpp"

namespace {

using namespace cellstep;
using namespace cellstep::dat::writer;

/// The two forms of input that tests/fuzz/data_files.cpp describes.
void write_fuzz_seeds(const std::filesystem::path& folder) {
  TinyWorld world;
  world.cairn.motion_table = test::sample_table;
  Records records = world.records();
  // With the one animation of its default cycle, the table gives the cairn a pose.
  for (const std::uint32_t id : {test::sample_table, test::sample_animations[0]}) {
    records.portal[id] = test::sample_record(id);
  }
  records.cell.merge(records.portal);
  ContainerWriter container(folder / "container.dat", DataFile::cell);
  Packer list;
  list.u8(1);
  for (const auto& [id, bytes] : records.cell) {
    container.add(id, bytes);
    list.u32(id).u16(bytes.size()).array(bytes);
  }
  container.finish();
  std::ofstream out(folder / "records.dat", std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out << std::string(list.bytes.begin(), list.bytes.end()) << std::flush;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view flag = argc == 3 ? argv[2] : "";
  const bool is_known = argc == 2 || flag == "--retail-size" || flag == "--fuzz-seeds";
  if (!is_known || argv[1][0] == '-') {
    std::fputs("usage: make_data_files FOLDER [--retail-size | --fuzz-seeds]\n", stderr);
    return 2;
  }
  try {
    const std::filesystem::path folder = argv[1];
    if (flag == "--fuzz-seeds") {
      write_fuzz_seeds(folder);
      return 0;
    }
    // The folder might be the one with a user's real files.
    for (const DataFile file : {DataFile::portal, DataFile::cell}) {
      if (std::filesystem::exists(folder / dat::name_of(file))) {
        throw std::runtime_error("it has a " + dat::name_of(file) + " already");
      }
    }
    const WorldPlan plan = flag.empty() ? WorldPlan{} : retail_size;
    write_files(folder, [&](const RecordSink& add) { make_world(plan, add); });
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "make_data_files: cannot write to %s: %s\n", argv[1], error.what());
    return 1;
  }
}
