// Data files and streamers through the C API.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <thread>
#include <tuple>

#include "c_scene.hpp"
#include "support/flat_records.hpp"
#include "support/source_folder.hpp"

namespace cellstep::test {
namespace {

using testing::HasSubstr;

class CApiFiles : public CApi {
 protected:
  CApiFiles() { EXPECT_OK(cellstep_data_files_open(folder.c_str(), &files)); }
  ~CApiFiles() override { cellstep_data_files_destroy(files); }

  std::string folder = (source_folder() / "tests/dat/made-up-world").string();
  cellstep_data_files files = 0;
  DataFiles twin_files = *DataFiles::open(folder);
};

/// A host's own reader of a flat map, in which one landblock cannot be read.
struct HostReader {
  [[nodiscard]] cellstep_record_source source() {
    return {sizeof(cellstep_record_source), this, &read, &list,
            [](void* self) { ++static_cast<HostReader*>(self)->releases; }};
  }

  template <class T>
  static cellstep_status answer(const std::vector<T>& all, T* first, std::size_t capacity,
                                std::size_t* count) {
    *count = all.size();
    std::copy_n(all.begin(), std::min(capacity, all.size()), first);
    return CELLSTEP_OK;
  }
  static cellstep_status read(void* self, cellstep_data_file file, std::uint32_t id,
                              std::uint8_t* bytes, std::size_t capacity, std::size_t* count) {
    if (id == 0x4041FFFF) return CELLSTEP_IO;
    if (id == 0x1010FFFF) {
      *count = static_cast<HostReader*>(self)->claimed_count(capacity);
      return CELLSTEP_OK;
    }
    return answer(flat_record(DataFile{file}, id).value_or(std::vector<std::uint8_t>()), bytes,
                  capacity, count);
  }
  static cellstep_status list(void* /*self*/, cellstep_data_file file, std::uint32_t first,
                              std::uint32_t last, std::uint32_t* ids, std::size_t capacity,
                              std::size_t* count) {
    return answer(flat_record_ids(DataFile{file}, first, last), ids, capacity, count);
  }

  std::atomic<int> releases = 0;
  std::size_t (*claimed_count)(std::size_t capacity) = [](std::size_t) { return std::size_t{7}; };
};

TEST_F(CApiFiles, LandblocksAndShapesEqualThoseOfCpp) {
  std::vector<std::uint16_t> ids(65536);
  std::size_t count = 0;
  EXPECT_OK(cellstep_data_files_landblock_ids(files, ids.data(), ids.size(), &count));
  ids.resize(count);
  EXPECT_EQ(ids, *twin_files.landblock_ids());

  for (const LandblockId id : {LandblockId{0x8C61}, LandblockId{0x0163}}) {
    cellstep_bool present = 0;
    cellstep_landblock land = 0;
    EXPECT_OK(cellstep_data_files_has_landblock(files, id, &present));
    EXPECT_TRUE(present);
    EXPECT_OK(cellstep_data_files_landblock(files, id, &land));
    EXPECT_OK(cellstep_world_publish(world, land));
    EXPECT_OK(cellstep_landblock_destroy(land));
    ASSERT_TRUE(twin.publish(*twin_files.landblock(id)));
  }
  for (const std::uint32_t model : {0x02000001U, 0x020002D9U, 0x020006ACU, 0x01000C78U}) {
    cellstep_shared_shape shape = 0;
    cellstep_shape_def def{.size = sizeof def};
    std::uint32_t id = 0;
    EXPECT_OK(cellstep_data_files_shape(files, model, &shape));
    EXPECT_OK(cellstep_shared_shape_get_def(shape, &def));
    EXPECT_OK(cellstep_world_define_shape(world, &def, &id));
    EXPECT_OK(cellstep_shared_shape_destroy(shape));
    ASSERT_TRUE(twin.define_shape(*twin_files.shape(model)));
  }
  EXPECT_EQ(hash_of(world), twin.hash());

  cellstep_restriction_def house{};
  EXPECT_OK(cellstep_world_restrictions(world, 0x8C61, &house, 1, sizeof house, &count));
  EXPECT_EQ(std::tuple(count, house.cell, house.object), std::tuple(2U, 0x8C61001BU, 0x78C61001U));

  std::array<cellstep_holding_location, 2> hands{};
  EXPECT_OK(cellstep_data_files_holding_locations(files, 0x02000001, hands.data(), 2,
                                                  sizeof hands[0], &count));
  const HoldingLocation left = twin_files.holding_locations(0x02000001)->at(1);
  EXPECT_EQ(std::tuple(count, hands[1].key, hands[1].origin.y, hands[1].rotation.z),
            std::tuple(3U, 2U, left.origin.y, left.rotation.z));
}

TEST_F(CApiFiles, ACheckCountsAsInCpp) {
  cellstep_data_counts counts{.size = sizeof counts};
  std::uint32_t left = UINT32_MAX;
  const auto progress = [](void* context, std::uint32_t done, std::uint32_t total) {
    *static_cast<std::uint32_t*>(context) = total - done;
  };
  EXPECT_OK(cellstep_data_files_check(files, progress, &left, &counts));
  EXPECT_EQ(left, 0U);
  EXPECT_EQ(counts.cells, 13U);
  const DataCounts expected = *twin_files.check();
  static_assert(sizeof counts == sizeof counts.size + sizeof expected);
  EXPECT_EQ(std::memcmp(&counts.portal_iteration, &expected, sizeof expected), 0);
  EXPECT_OK(cellstep_data_files_check(files, nullptr, nullptr, &counts));
}

TEST_F(CApiFiles, MistakesAreErrors) {
  constexpr auto refused = CELLSTEP_INVALID_ARGUMENT;
  std::uint64_t made = 1;
  EXPECT_THAT(cellstep_data_files_open((folder + "/none").c_str(), &made),
              FailsWith(CELLSTEP_IO, "none"));
  EXPECT_EQ(made, 0U);
  EXPECT_EQ(cellstep_data_files_open(nullptr, &made), refused);
  EXPECT_EQ(cellstep_data_files_from_records(nullptr, &made), refused);
  EXPECT_NE(cellstep_data_files_landblock(files, 0x1010, &made), CELLSTEP_OK);
  EXPECT_NE(cellstep_data_files_shape(files, 0x02007777, &made), CELLSTEP_OK);
  EXPECT_EQ(cellstep_data_files_has_landblock(files, 1, nullptr), refused);
  EXPECT_EQ(cellstep_data_files_check(files, nullptr, nullptr, nullptr), refused);
  EXPECT_THAT(cellstep_data_files_landblock(world, 0x8C61, &made),
              FailsWith(CELLSTEP_BAD_HANDLE, "data files"));
  EXPECT_THAT(cellstep_streamer_update(files, world), FailsWith(CELLSTEP_BAD_HANDLE, "streamer"));
  EXPECT_THAT(cellstep_room_shape_destroy(files), FailsWith(CELLSTEP_BAD_HANDLE, "room shape"));
  EXPECT_EQ(cellstep_streamer_create(files, nullptr, &made), refused);
  const cellstep_streamer_def no_radius{.size = sizeof no_radius};
  EXPECT_THAT(cellstep_streamer_create(files, &no_radius, &made), FailsWith(refused, "radius"));
}

TEST(CApiRecords, ASourceIsReleasedOnceWhateverFails) {
  HostReader reader;
  cellstep_record_source source = reader.source();
  EXPECT_EQ(cellstep_data_files_from_records(&source, nullptr), CELLSTEP_INVALID_ARGUMENT);
  EXPECT_EQ(reader.releases, 1);
  source.list = nullptr;
  cellstep_data_files files = 1;
  EXPECT_THAT(cellstep_data_files_from_records(&source, &files),
              FailsWith(CELLSTEP_INVALID_ARGUMENT, "list is null"));
  EXPECT_EQ(std::tuple(files, reader.releases.load()), std::tuple(0U, 2));
}

TEST(CApiRecords, LongAnswersAreAskedForAgainAndWrongOnesRefused) {
  HostReader reader;
  const cellstep_record_source source = reader.source();
  cellstep_data_files files = 0;
  EXPECT_OK(cellstep_data_files_from_records(&source, &files));
  std::size_t count = 0;
  EXPECT_OK(cellstep_data_files_landblock_ids(files, nullptr, 0, &count));
  EXPECT_EQ(count, 255U * 255U);

  cellstep_landblock land = 0;
  reader.claimed_count = [](std::size_t capacity) { return capacity + 1; };
  EXPECT_THAT(cellstep_data_files_landblock(files, 0x1010, &land), FailsWith(CELLSTEP_IO, "twice"));
  reader.claimed_count = [](std::size_t) { return SIZE_MAX; };
  EXPECT_THAT(cellstep_data_files_landblock(files, 0x1010, &land), FailsWith(CELLSTEP_IO, "limit"));
  EXPECT_OK(cellstep_data_files_destroy(files));
}

TEST(CApiRecords, ADamagedRecordIsListedAsAProblem) {
  HostReader reader;
  cellstep_record_source source = reader.source();
  source.list = [](void* self, cellstep_data_file file, std::uint32_t first, std::uint32_t last,
                   std::uint32_t* ids, std::size_t capacity, std::size_t* count) {
    if (file == CELLSTEP_DATA_FILE_CELL) {
      first = std::max(first, 0x10100000U);
      last = std::min(last, 0x1011FFFFU);
    }
    return HostReader::list(self, file, first, last, ids, capacity, count);
  };
  cellstep_data_files files = 0;
  cellstep_data_counts counts{.size = sizeof counts};
  EXPECT_OK(cellstep_data_files_from_records(&source, &files));
  EXPECT_OK(cellstep_data_files_check(files, nullptr, nullptr, &counts));
  cellstep_data_problem problem{};
  std::size_t count = 0;
  EXPECT_OK(cellstep_data_files_problems(files, 0, &problem, 1, sizeof problem, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_OK(cellstep_data_files_problems(files, SIZE_MAX, nullptr, 0, sizeof problem, &count));
  EXPECT_EQ(count, 0U);
  EXPECT_EQ(problem.kind, CELLSTEP_DATA_PROBLEM_DAMAGED);
  EXPECT_EQ(problem.file, CELLSTEP_DATA_FILE_CELL);
  EXPECT_EQ(problem.record, 0x1010FFFFU);
  EXPECT_THAT(problem.message, HasSubstr("1010FFFF"));
  EXPECT_OK(cellstep_data_files_destroy(files));
}

TEST_F(CApi, AStreamerKeepsItsFilesAndReportsWhatItDoes) {
  HostReader reader;
  const cellstep_record_source source = reader.source();
  cellstep_data_files files = 0;
  cellstep_streamer_def def;
  cellstep_streamer streamer = 0;
  EXPECT_OK(cellstep_data_files_from_records(&source, &files));
  EXPECT_OK(cellstep_streamer_def_init(&def, sizeof def));
  def.withdraw_after = 0;
  EXPECT_OK(cellstep_streamer_create(files, &def, &streamer));
  EXPECT_OK(cellstep_data_files_destroy(files));
  const auto events_after = [&](auto call) {
    EXPECT_OK(call(streamer, world));
    std::vector<cellstep_stream_event> list(16);
    std::size_t count = 0;
    EXPECT_OK(cellstep_streamer_events(streamer, list.data(), 16, sizeof list[0], &count));
    list.resize(count);
    return list;
  };

  EXPECT_OK(cellstep_streamer_pin(streamer, 0x4040));
  EXPECT_OK(cellstep_streamer_pin(streamer, 0x4041));
  const std::vector pinned = events_after(cellstep_streamer_wait);
  ASSERT_EQ(pinned.size(), 2U);
  EXPECT_EQ(std::tuple(pinned[0].landblock, pinned[0].kind, pinned[0].code),
            std::tuple(0x4040, CELLSTEP_STREAM_EVENT_PUBLISHED, CELLSTEP_OK));
  EXPECT_STREQ(pinned[0].message, "");
  EXPECT_EQ(std::tuple(pinned[1].kind, pinned[1].code),
            std::tuple(CELLSTEP_STREAM_EVENT_FAILED, CELLSTEP_IO));
  EXPECT_THAT(pinned[1].message, HasSubstr("`read` returned the status 9"));
  EXPECT_OK(cellstep_streamer_unpin(streamer, 0x4040));
  EXPECT_EQ(events_after(cellstep_streamer_update).at(0).kind, CELLSTEP_STREAM_EVENT_WITHDRAWN);

  EXPECT_OK(cellstep_streamer_follow(streamer, 1));
  const std::size_t neighbours = events_after(cellstep_streamer_wait).size();
  EXPECT_EQ(neighbours, 7U);  // the scene has two landblocks of its own
  EXPECT_OK(cellstep_streamer_adopt(streamer, world));
  EXPECT_OK(cellstep_streamer_unfollow(streamer, 1));
  EXPECT_EQ(events_after(cellstep_streamer_update).size(), 9U);
  EXPECT_EQ(reader.releases, 0);
  EXPECT_OK(cellstep_streamer_destroy(streamer));
  EXPECT_EQ(reader.releases, 1);
}

TEST_F(CApiFiles, TwoThreadsCannotBeInOneStreamer) {
  cellstep_streamer_def def;
  cellstep_streamer streamer = 0;
  EXPECT_OK(cellstep_streamer_def_init(&def, sizeof def));
  EXPECT_OK(cellstep_streamer_create(files, &def, &streamer));
  std::atomic<int> busy = 0;
  std::jthread other([&] {
    for (cellstep_status status = 0; status != CELLSTEP_BAD_HANDLE;) {
      status = cellstep_streamer_follow(streamer, 1);
      busy += status == CELLSTEP_BUSY ? 1 : 0;
    }
  });
  while (busy < 20) busy += cellstep_streamer_update(streamer, world) == CELLSTEP_BUSY ? 1 : 0;
  EXPECT_OK(cellstep_streamer_destroy(streamer));
}

}  // namespace
}  // namespace cellstep::test
