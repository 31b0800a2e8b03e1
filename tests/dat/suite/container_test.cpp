// Files that are missing, swapped, cut or damaged.
#include "cellstep/limits.hpp"
#include "fixture.hpp"
#include "formats/scratch_folder.hpp"

namespace cellstep::dat::writer {
namespace {

namespace fs = std::filesystem;

class BadFiles : public testing::Test {
 protected:
  static constexpr std::size_t block_size_at = 0x144;
  static constexpr std::size_t root_at = 0x160;
  static constexpr std::size_t first_child = 4;  // these count from the start of a node's block
  static constexpr std::size_t entry_count = 252;
  static constexpr std::size_t first_entry = 260;  // in its second block

  BadFiles() { TinyWorld().records().write(folder.path()); }

  [[nodiscard]] Result<DataFiles> open() const { return DataFiles::open(folder.path()); }

  [[nodiscard]] std::uint32_t word_at(const std::string& name, std::size_t offset) const {
    std::uint32_t word = 0;
    std::memcpy(&word, &folder.read(name).at(offset), sizeof word);
    return word;
  }

  void set_word(const std::string& name, std::size_t offset, std::uint32_t word) const {
    std::string bytes = folder.read(name);
    std::memcpy(&bytes.at(offset), &word, sizeof word);
    folder.write(name, bytes);
  }

  /// Gives the south room a chain of five blocks, and returns the first.
  [[nodiscard]] std::uint32_t lengthen_south_room() const {
    TinyWorld world;
    world.south.visible.resize(550, 0x101);
    world.records().write(folder.path());
    return word_at(cell, word_at(cell, root_at) + first_entry + 8);
  }

  /// What is wrong with the south room, which alone must be missing.
  [[nodiscard]] std::string south_room_problem() const {
    const DataFiles files = *open();
    const LandblockDef def = tiny_def(files);
    EXPECT_THAT(def.cells, ElementsAre(testing::Field(&CellDef::id, TinyWorld::north_id)));
    const std::vector<std::string> problems = problems_of(files);
    EXPECT_THAT(problems,
                ElementsAre(HasSubstr("damaged: client_cell_1.dat: record 0x80800100: ")));
    return problems.at(0);
  }

  formats::ScratchFolder folder;
  const std::string portal = "client_portal.dat";
  const std::string cell = "client_cell_1.dat";
};

TEST_F(BadFiles, NamesMayBeInAnyLetterCase) {
  fs::rename(folder.path(portal), folder.path("Client_Portal.DAT"));
  fs::rename(folder.path(cell), folder.path("CLIENT_CELL_1.dat"));
  EXPECT_THAT(*open()->landblock_ids(), ElementsAre(TinyWorld::id));
}

TEST_F(BadFiles, Missing) {
  EXPECT_THAT(error_of(DataFiles::open(folder.path("nowhere"))),
              HasSubstr("nowhere: cannot look for client_portal.dat: No such file"));
  fs::remove(folder.path(cell));
  EXPECT_THAT(error_of(open()), HasSubstr("there is no client_cell_1.dat"));
  EXPECT_EQ(open().error().code, ErrorCode::io);
  fs::create_directory(folder.path(cell));
  EXPECT_THAT(error_of(open()), HasSubstr("client_cell_1.dat: cannot read"));
}

TEST_F(BadFiles, SwappedOrOfAnotherKind) {
  set_word(cell, 0x14C, 3);
  EXPECT_THAT(error_of(open()), HasSubstr("client_cell_1.dat: it is a language file, not a cell"));
  set_word(portal, 0x150, 0x69466948);
  EXPECT_THAT(error_of(open()), HasSubstr("client_portal.dat: it is a file of high-resolution"));
  TinyWorld().records().write(folder.path());
  folder.write(portal, folder.read(cell));
  EXPECT_THAT(error_of(open()),
              HasSubstr("client_portal.dat: it is a cell file, not a portal file"));
}

TEST_F(BadFiles, FromBefore2005) {
  set_word(portal, 0x140, 0);
  EXPECT_THAT(error_of(open()), AllOf(HasSubstr("client_portal.dat: "), HasSubstr("before 2005")));
  fs::rename(folder.path(portal), folder.path("portal.dat"));
  EXPECT_THAT(error_of(open()), HasSubstr("portal.dat and cell.dat are from before 2005"));
  EXPECT_EQ(open().error().code, ErrorCode::bad_file);
}

TEST_F(BadFiles, Cut) {
  for (const std::uintmax_t size :
       std::array<std::uintmax_t, 3>{fs::file_size(folder.path(cell)) - 1, 0x18F, 0}) {
    fs::resize_file(folder.path(cell), size);
    EXPECT_THAT(error_of(open()), HasSubstr("client_cell_1.dat: it is cut short"));
  }
}

TEST_F(BadFiles, ShrinkingWhileOpenFailsTheCallAndLeavesNothingOut) {
  const DataFiles files = *open();
  const std::string whole = folder.read(portal);
  fs::resize_file(folder.path(portal), 0x400);
  const Result<Landblock> cut = files.landblock(TinyWorld::id);
  EXPECT_THAT(error_of(cut), AllOf(HasSubstr(portal), HasSubstr("has become shorter")));
  EXPECT_EQ(cut.error().code, ErrorCode::io);
  EXPECT_EQ(files.check().error().code, ErrorCode::io);
  folder.write(portal, whole);
  EXPECT_THAT(tiny_def(files).cells, SizeIs(2));
  EXPECT_THAT(problems_of(files), IsEmpty());
}

TEST_F(BadFiles, ADamagedHeaderOrRoot) {
  const std::uint32_t root = word_at(cell, root_at);
  for (const auto& [offset, word, cause] :
       {std::tuple<std::size_t, std::uint32_t, const char*>{block_size_at, 4,
                                                            "the block size is 4"},
        {block_size_at, 0xFFFFFFFF, "the block size is"},
        {root_at, 0x7FFFFF00, "the directory's root: its chain of blocks leaves the file"},
        {root + entry_count, 62, "62 entries are over the limit of 61"},
        {root + first_entry + 4, 0xFFFFFFFF, "record 0x80800101 is out of order"}}) {
    const std::uint32_t old = word_at(cell, offset);
    set_word(cell, offset, word);
    EXPECT_THAT(error_of(open()), AllOf(HasSubstr(cell), HasSubstr(cause)));
    set_word(cell, offset, old);
  }
}

TEST_F(BadFiles, ABrokenChainCostsOneRecord) {
  const std::uint32_t block = lengthen_south_room();
  for (const auto& [link, cause] : {std::pair{0U, "ends too soon"},
                                    {block, "loops"},
                                    {0x80000000 | block, "a free block"},
                                    {0x00FFFF00U, "leaves the file"}}) {
    set_word(cell, block + 256, link);
    EXPECT_THAT(south_room_problem(), HasSubstr(cause));
  }
}

TEST_F(BadFiles, ACompressedOrHugeRecordCostsOnlyItself) {
  const std::size_t entry = word_at(cell, root_at) + first_entry;
  set_word(cell, entry + 12, 0xFFFFFFF0);
  EXPECT_THAT(south_room_problem(), HasSubstr("4294967280 bytes is more than the file's"));
  set_word(cell, entry, 1);
  EXPECT_THAT(south_room_problem(), HasSubstr("it is compressed"));
}

TEST_F(BadFiles, ADirectoryThatLoopsCostsWhatIsUnderThatNode) {
  small_world().write(folder.path());
  const std::uint32_t root = word_at(cell, root_at);
  set_word(cell, root + first_child, root);
  const DataFiles files = *open();
  EXPECT_THAT(error_of(files.landblock(largest_dungeon)),
              AllOf(HasSubstr("client_cell_1.dat: directory: node "), HasSubstr("met twice")));
  EXPECT_TRUE(files.landblock(0x0303));
  EXPECT_EQ(files.check()->landblocks, 36U);
  EXPECT_THAT(problems_of(files), Contains(HasSubstr("damaged: client_cell_1.dat: directory")));
}

TEST_F(BadFiles, ADeepDirectory) {
  // Each node is empty, and has the next for its one child.
  std::string bytes = folder.read(cell);
  const auto first = static_cast<std::uint32_t>(bytes.size());
  for (std::uint32_t block = 0; block < 7 * (limits::max_directory_depth + 1); ++block) {
    Packer links;
    links.u32(bytes.size() + 256).u32(block % 7 == 0 ? bytes.size() + 7 * 256 : 0).zeros(248);
    bytes.append(links.bytes.begin(), links.bytes.end());
  }
  folder.write(cell, bytes);
  set_word(cell, root_at, first);
  EXPECT_THAT(error_of(open()->landblock_ids()), HasSubstr("17 levels are over the limit of 16"));
}

}  // namespace
}  // namespace cellstep::dat::writer
