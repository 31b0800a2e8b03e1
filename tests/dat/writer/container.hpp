// Puts records into the client's container format.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <utility>

#include "dat/record_store.hpp"

namespace cellstep::dat::writer {

using RecordSink = std::function<void(DataFile file, std::uint32_t id, const Bytes& bytes)>;

/// Writes one file with retail's block size, and a directory that is half full, as retail's is.
/// Throws `std::ios::failure`.
class ContainerWriter {
 public:
  ContainerWriter(const std::filesystem::path& path, DataFile file);

  void add(std::uint32_t id, ByteSpan bytes);
  /// Writes the directory and the header.
  void finish();

 private:
  std::uint32_t write_chain(ByteSpan bytes);
  std::uint32_t write_node(std::span<const Entry> entries, std::size_t child_capacity);

  std::ofstream out_;
  DataFile file_;
  std::uint32_t block_size_;
  std::uint32_t end_;
  std::vector<Entry> entries_;
};

/// Writes the two files in a folder, which it makes, with the records that `fill` gives.
void write_files(const std::filesystem::path& folder,
                 const std::function<void(const RecordSink&)>& fill);

/// Both files' records in memory, where a test can change them.
struct Records {
  std::map<std::uint32_t, Bytes> portal{};
  std::map<std::uint32_t, Bytes> cell{};

  [[nodiscard]] RecordSink sink();
  /// Serves a copy of them.
  [[nodiscard]] RecordSource source() const;
  void write(const std::filesystem::path& folder) const;
};

}  // namespace cellstep::dat::writer
