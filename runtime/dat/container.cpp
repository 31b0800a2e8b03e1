// A file's header, chains of blocks and directory: docs/rules/data-files.md, section 2.
#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <unordered_map>

#include "cellstep/limits.hpp"
#include "common/os_files.hpp"
#include "dat/input_file.hpp"
#include "dat/record_store.hpp"

namespace cellstep::dat {
namespace {

constexpr std::size_t header_start = 0x140;
constexpr std::size_t header_end = 0x190;
constexpr std::size_t link_bytes = 4;

struct Header {
  std::uint32_t magic;
  std::uint32_t block_size;
  std::uint32_t file_size;
  std::uint32_t kind;
  std::uint32_t subset;
  std::array<std::uint32_t, 3> free_list;
  std::uint32_t root;
};

struct DirectoryNode {
  struct Slot {
    Entry entry;
    std::uint32_t time;
    std::uint32_t iteration;
  };
  std::array<std::uint32_t, 62> children;
  std::uint32_t count;
  std::array<Slot, 61> slots;

  /// Retail marks a leaf with the first value, and DatReaderWriter with the second.
  [[nodiscard]] bool is_leaf() const { return children[0] == 0 || children[0] == 0xCDCDCDCD; }
};
static_assert(sizeof(DirectoryNode) == 1716);

/// The ids from `first` to `last`. They are wide so that a range can be empty at either end.
struct IdRange {
  std::int64_t first = 0;
  std::int64_t last = UINT32_MAX;

  [[nodiscard]] bool meets(const IdRange& other) const {
    return std::max(first, other.first) <= std::min(last, other.last);
  }
};

std::string description_of(const Header& header) {
  switch (header.kind) {
    case 1: return header.subset == 0 ? "a portal file" : "a file of high-resolution textures";
    case 2: return "a cell file";
    case 3: return "a language file";
    default: return "of the unknown kind " + std::to_string(header.kind);
  }
}

Header read_header(const InputFile& input, DataFile file) {
  const std::string has = "it has " + std::to_string(input.size()) + " bytes";
  if (input.size() < header_end) refuse("it is cut short: " + has + ", too few for a header");
  std::array<std::uint8_t, sizeof(Header)> bytes{};
  input.read(header_start, bytes);
  const auto header = std::bit_cast<Header>(bytes);
  if (header.magic != 0x5442) {
    refuse("its header has no magic number: it is damaged, from before 2005, or not a data file");
  }
  const std::string wanted = description_of({.kind = file == DataFile::portal ? 1U : 2U});
  if (description_of(header) != wanted) {
    refuse("it is " + description_of(header) + ", not " + wanted +
           "; were files swapped or renamed?");
  }
  if (header.file_size > input.size()) {
    refuse("it is cut short: " + has + " of " + std::to_string(header.file_size));
  }
  refuse_if(physics::check_range("the block size", header.block_size, limits::min_dat_block_bytes,
                                 static_cast<double>(input.size())));
  return header;
}

class Container final : public RecordStore {
 public:
  Container(const std::filesystem::path& path, DataFile file)
      : file_(file), input_(path), header_(read_header(input_, file)) {
    try {
      (void)read_node(header_.root, {});
    } catch (const Failure& failure) {
      throw Failure(physics::located("the directory's root", failure.error()));
    }
  }

  [[nodiscard]] std::vector<Entry> list(std::uint32_t first, std::uint32_t last,
                                        const OnDamage& on_damage) const override {
    Walk walk{{first, last}, on_damage};
    visit(header_.root, {}, 1, walk);
    return std::move(walk.found);
  }

  [[nodiscard]] Bytes read(const Entry& entry) const override {
    return in_record({file_, entry.id}, [&] {
      if (entry.is_compressed()) refuse("it is compressed, which no retail record is");
      if (entry.size > input_.size()) {
        refuse("its size of " + std::to_string(entry.size) + " bytes is more than the file's");
      }
      refuse_if(physics::check_count("bytes", entry.size, limits::max_record_bytes));
      Bytes bytes(entry.size);
      read_chain(entry.first_block, bytes);
      return bytes;
    });
  }

  [[nodiscard]] std::optional<Bytes> find(std::uint32_t id) const override {
    const std::vector<Entry> found = list(id, id, {});
    if (found.empty()) return std::nullopt;
    return read(found.front());
  }

 private:
  struct Walk {
    IdRange wanted;
    const OnDamage& on_damage;
    std::set<std::uint32_t> met{};
    std::vector<Entry> found{};
  };

  void check_block(std::uint32_t block, std::size_t bytes) const {
    if (block == 0) refuse("its chain of blocks ends too soon");
    if (block >> 31U != 0) refuse("its chain of blocks goes on through a free block");
    if (block < header_end || block + std::uint64_t{bytes} > input_.size()) {
      refuse("its chain of blocks leaves the file's blocks, at " + hex(block));
    }
  }

  void read_chain(std::uint32_t block, std::span<std::uint8_t> out) const {
    // Blocks mostly follow each other, so one read takes as many as the chain may still need.
    constexpr std::size_t max_read_ahead = 8192;
    const std::size_t payload = header_.block_size - link_bytes;
    Bytes window;
    std::size_t window_start = 0;
    std::uint32_t checkpoint = 0;  // Brent's method finds a loop without a list of the blocks met
    for (std::size_t step = 1; !out.empty(); ++step) {
      const std::size_t taken = std::min(payload, out.size());
      const std::size_t needed = link_bytes + taken;
      check_block(block, needed);
      if (block == checkpoint) refuse("its chain of blocks loops, at " + hex(block));
      if (std::has_single_bit(step)) checkpoint = block;
      if (block < window_start || block + needed > window_start + window.size()) {
        const std::size_t rest = out.size() + (out.size() / payload + 1) * link_bytes;
        const std::size_t wanted = std::max(needed, std::min(rest, max_read_ahead));
        window.resize(std::min<std::uint64_t>(wanted, input_.size() - block));
        window_start = block;
        input_.read(block, window);
      }
      const std::uint8_t* bytes = &window[block - window_start];
      std::memcpy(&block, bytes, link_bytes);
      std::memcpy(out.data(), bytes + link_bytes, taken);
      out = out.subspan(taken);
    }
  }

  /// Nearly every search passes through the same few inner nodes, so those are kept.
  [[nodiscard]] DirectoryNode node_at(std::uint32_t offset) const {
    constexpr std::size_t max_kept = 2048;  // a file of retail's size has about 900
    {
      const std::scoped_lock lock(mutex_);
      if (const auto kept = inner_nodes_.find(offset); kept != inner_nodes_.end())
        return kept->second;
    }
    std::array<std::uint8_t, sizeof(DirectoryNode)> bytes{};
    read_chain(offset, bytes);
    const auto node = std::bit_cast<DirectoryNode>(bytes);
    if (!node.is_leaf()) {
      const std::scoped_lock lock(mutex_);
      if (inner_nodes_.size() < max_kept) inner_nodes_.emplace(offset, node);
    }
    return node;
  }

  /// `allowed` is what its parent says that it holds.
  [[nodiscard]] DirectoryNode read_node(std::uint32_t offset, IdRange allowed) const {
    const DirectoryNode node = node_at(offset);
    refuse_if(physics::check_count("entries", node.count, node.slots.size()));
    for (const DirectoryNode::Slot& slot : std::span(node.slots).first(node.count)) {
      const std::int64_t id = slot.entry.id;
      if (!allowed.meets({id, id})) refuse("record " + hex(slot.entry.id) + " is out of order");
      allowed.first = id + 1;
    }
    return node;
  }

  void visit(std::uint32_t offset, IdRange allowed, std::size_t depth, Walk& walk) const {
    DirectoryNode node;
    try {
      if (!walk.met.insert(offset).second) refuse("it is met twice, so the directory loops");
      refuse_if(physics::check_count("levels", depth, limits::max_directory_depth));
      node = read_node(offset, allowed);
    } catch (const Failure& failure) {
      Error error =
          physics::located(name_of({file_, 0}) + ": node " + hex(offset), failure.error());
      throw_if_transient(error);
      if (!walk.on_damage) throw Failure(std::move(error));
      walk.on_damage(error);
      return;
    }
    for (std::size_t index = 0; index <= node.count; ++index) {
      const bool has_entry = index < node.count;
      const std::int64_t id = has_entry ? node.slots[index].entry.id : allowed.last + 1;
      const IdRange before{allowed.first, id - 1};
      if (!node.is_leaf() && before.meets(walk.wanted)) {
        visit(node.children[index], before, depth + 1, walk);
      }
      if (has_entry && walk.wanted.meets({id, id})) walk.found.push_back(node.slots[index].entry);
      allowed.first = id + 1;
    }
  }

  DataFile file_;
  InputFile input_;
  Header header_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint32_t, DirectoryNode> inner_nodes_;
};

}  // namespace

std::unique_ptr<RecordStore> open_container(const std::string& folder, DataFile file) {
  const std::filesystem::path path = find_file(folder, file);
  try {
    return std::make_unique<Container>(path, file);
  } catch (const Failure& failure) {
    throw Failure(physics::located(string_from(path), failure.error()));
  }
}

}  // namespace cellstep::dat
