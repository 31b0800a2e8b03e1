// Where records come from: a file, or the host. Every function throws `Failure`.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "dat/cursor.hpp"

namespace cellstep::dat {

/// A record as the directory lists it. A host's records have only an id.
struct Entry {
  std::uint16_t flags = 0;
  std::uint16_t version = 0;
  std::uint32_t id = 0;
  std::uint32_t first_block = 0;
  std::uint32_t size = 0;

  [[nodiscard]] bool is_compressed() const { return (flags & 1U) != 0; }
};

using OnDamage = std::function<void(const Error& error)>;

/// The records of one file. Any number of threads may call it at once.
class RecordStore {
 public:
  RecordStore() = default;
  RecordStore(const RecordStore&) = delete;
  RecordStore& operator=(const RecordStore&) = delete;
  virtual ~RecordStore() = default;

  /// The records from `first` to `last`, ascending. A damaged part of the directory is a failure,
  /// unless `on_damage` is given; then it is reported there and skipped.
  [[nodiscard]] virtual std::vector<Entry> list(std::uint32_t first, std::uint32_t last,
                                                const OnDamage& on_damage) const = 0;
  /// The bytes of a listed record.
  [[nodiscard]] virtual Bytes read(const Entry& entry) const = 0;
  /// The bytes of a record, if there is one with this id.
  [[nodiscard]] virtual std::optional<Bytes> find(std::uint32_t id) const = 0;
};

/// Finds one of the two files in a folder, and checks its header.
std::unique_ptr<RecordStore> open_container(const std::string& folder, DataFile file);

std::unique_ptr<RecordStore> host_records(std::shared_ptr<const RecordSource> source,
                                          DataFile file);

}  // namespace cellstep::dat
