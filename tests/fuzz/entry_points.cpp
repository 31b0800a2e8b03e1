// What libFuzzer calls. Snapshots and recordings are changed inside their blocks and sealed again,
// so that inputs reach the decoders, and whatever is found is a file that the program can open.
#include <algorithm>
#include <random>

#include "core/storage/failure.hpp"
#include "targets.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace cellstep::fuzz {
namespace {

using detail::Bytes;

struct OpenBlock {
  detail::BlockKind kind;
  Bytes content;
};

/// As many blocks as can be read.
std::vector<OpenBlock> open_blocks(detail::ByteSpan file, detail::FileKind kind) {
  std::vector<OpenBlock> blocks;
  try {
    detail::BlockReader reader(detail::ByteSource(file), kind);
    while (const std::optional<detail::Block> block = reader.next()) {
      blocks.push_back({block->kind, {block->content().begin(), block->content().end()}});
    }
  } catch (const Failure&) {
    return blocks;
  }
  return blocks;
}

/// Mostly keeps the size, since all that follows an inserted byte is garbled.
void mutate_content(Bytes& content, std::mt19937& random) {
  const std::size_t size = content.size();
  if (size == 0 || random() % 8 == 0) {
    content.resize(size + 64);
    content.resize(LLVMFuzzerMutate(content.data(), size, content.size()));
    return;
  }
  const std::size_t first = random() % size;
  const std::size_t span = std::min<std::size_t>(size - first, 1 + random() % 16);
  LLVMFuzzerMutate(&content[first], span, span);
}

void mutate_blocks(std::vector<OpenBlock>& blocks, std::mt19937& random) {
  const auto any = [&] { return blocks.begin() + std::ptrdiff_t(random() % blocks.size()); };
  const auto first = any();
  const auto second = any();
  switch (random() % 32) {
    case 0: blocks.erase(first); break;
    case 1: blocks.insert(first, OpenBlock(*second)); break;
    case 2: first->kind = second->kind; break;
    default:
      mutate_content((first->content.size() > second->content.size() ? first : second)->content,
                     random);
  }
}

std::optional<Bytes> mutated(detail::ByteSpan file, detail::FileKind kind, std::mt19937& random) {
  std::vector<OpenBlock> blocks = open_blocks(file, kind);
  if (blocks.empty()) return std::nullopt;
  mutate_blocks(blocks, random);
  static detail::BlockPacker packer;
  detail::BlockWriter writer(kind);
  for (const OpenBlock& block : blocks) writer.add(packer.pack(block.kind, block.content));
  return writer.take();
}

}  // namespace
}  // namespace cellstep::fuzz

extern "C" [[gnu::visibility("default")]] int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                                                     std::size_t size) {
  cellstep::fuzz::chosen_target().read({data, size});
  return 0;
}

extern "C" [[gnu::visibility("default")]] std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data,
                                                                              std::size_t size,
                                                                              std::size_t most,
                                                                              unsigned seed) {
  std::mt19937 random(seed);
  const auto kind = cellstep::fuzz::chosen_target().file_kind;
  if (kind && random() % 20 != 0) {
    const auto file = cellstep::fuzz::mutated({data, size}, *kind, random);
    if (file && file->size() <= most) {
      std::copy(file->begin(), file->end(), data);
      return file->size();
    }
  }
  return LLVMFuzzerMutate(data, size, most);
}
