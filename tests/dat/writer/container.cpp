#include "dat/writer/container.hpp"

#include <algorithm>
#include <memory>

#include "dat/writer/records.hpp"

namespace cellstep::dat::writer {
namespace {

constexpr std::uint32_t first_block = 0x400;
constexpr std::size_t fan_out = 31;

void write_bytes(std::ostream& out, ByteSpan bytes) {
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

}  // namespace

ContainerWriter::ContainerWriter(const std::filesystem::path& path, DataFile file)
    : file_(file), block_size_(file == DataFile::portal ? 1024 : 256), end_(first_block) {
  out_.exceptions(std::ios::failbit | std::ios::badbit);
  out_.open(path, std::ios::binary);
  write_bytes(out_, Bytes(first_block));
}

void ContainerWriter::add(std::uint32_t id, ByteSpan bytes) {
  entries_.push_back({0, 2, id, write_chain(bytes), static_cast<std::uint32_t>(bytes.size())});
}

std::uint32_t ContainerWriter::write_chain(ByteSpan bytes) {
  const std::uint32_t start = end_;
  do {
    const ByteSpan payload = bytes.first(std::min<std::size_t>(bytes.size(), block_size_ - 4));
    bytes = bytes.subspan(payload.size());
    end_ += block_size_;
    Packer block;
    block.u32(bytes.empty() ? 0 : end_).array(payload).bytes.resize(block_size_);
    write_bytes(out_, block.bytes);
  } while (!bytes.empty());
  return start;
}

/// Each child takes at most `child_capacity` entries; at 0 this is a leaf.
std::uint32_t ContainerWriter::write_node(std::span<const Entry> entries,
                                          std::size_t child_capacity) {
  std::array<std::uint32_t, 62> children{};
  std::vector<Entry> own;
  if (child_capacity == 0) {
    own.assign(entries.begin(), entries.end());
  } else {
    const std::size_t count = entries.size() / (child_capacity + 1) + 1;
    for (std::size_t child = 0; child < count; ++child) {
      const std::size_t share = (entries.size() + 1) / (count - child) - 1;
      children.at(child) = write_node(entries.first(share), child_capacity / fan_out);
      if (child + 1 == count) break;
      own.push_back(entries[share]);
      entries = entries.subspan(share + 1);
    }
  }
  Packer node;
  node.put(children).u32(own.size());
  for (const Entry& entry : own) node.put(entry).zeros(8);
  node.bytes.resize(1716);
  return write_chain(node.bytes);
}

void ContainerWriter::finish() {
  std::ranges::sort(entries_, {}, &Entry::id);
  std::size_t capacity = fan_out - 1;
  while (capacity < entries_.size()) capacity = (capacity + 1) * fan_out - 1;
  const std::uint32_t root = write_node(entries_, capacity / fan_out);
  const bool is_portal = file_ == DataFile::portal;
  Packer header;
  header.u32(0x5442).u32(block_size_).u32(end_).u32(is_portal ? 1 : 2).u32(is_portal ? 0 : 1);
  header.zeros(12).u32(root);
  out_.seekp(0x140);
  write_bytes(out_, header.bytes);
  out_.close();
}

void write_files(const std::filesystem::path& folder,
                 const std::function<void(const RecordSink&)>& fill) {
  std::filesystem::create_directories(folder);
  ContainerWriter portal(folder / name_of(DataFile::portal), DataFile::portal);
  ContainerWriter cell(folder / name_of(DataFile::cell), DataFile::cell);
  fill([&](DataFile file, std::uint32_t id, const Bytes& bytes) {
    (file == DataFile::portal ? portal : cell).add(id, bytes);
  });
  portal.finish();
  cell.finish();
}

RecordSink Records::sink() {
  return [this](DataFile file, std::uint32_t id, const Bytes& bytes) {
    (file == DataFile::portal ? portal : cell)[id] = bytes;
  };
}

RecordSource Records::source() const {
  const auto of = [copy = std::make_shared<const Records>(*this)](DataFile file) {
    return file == DataFile::portal ? &copy->portal : &copy->cell;
  };
  const auto read = [of](DataFile file, std::uint32_t id) -> std::optional<Bytes> {
    if (!of(file)->contains(id)) return std::nullopt;
    return of(file)->at(id);
  };
  const auto list = [of](DataFile file, std::uint32_t first, std::uint32_t last) {
    std::vector<std::uint32_t> ids;
    const auto end = of(file)->upper_bound(last);
    for (auto at = of(file)->lower_bound(first); at != end; ++at) ids.push_back(at->first);
    return ids;
  };
  return {read, list};
}

void Records::write(const std::filesystem::path& folder) const {
  write_files(folder, [&](const RecordSink& add) {
    for (const auto& [id, bytes] : portal) add(DataFile::portal, id, bytes);
    for (const auto& [id, bytes] : cell) add(DataFile::cell, id, bytes);
  });
}

}  // namespace cellstep::dat::writer
