// Records that a host reads for us.
#include <algorithm>
#include <new>

#include "cellstep/limits.hpp"
#include "dat/record_store.hpp"

namespace cellstep::dat {
namespace {

/// An exception is how a host says that it could not read.
template <class Call>
auto call_host(Call&& call) {
  try {
    return call();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Failure(ErrorCode::io, std::string("the host cannot read it: ") + error.what());
  }
}

class HostRecords final : public RecordStore {
 public:
  HostRecords(std::shared_ptr<const RecordSource> source, DataFile file)
      : source_(std::move(source)), file_(file) {}

  [[nodiscard]] std::vector<Entry> list(std::uint32_t first, std::uint32_t last,
                                        const OnDamage& /*on_damage*/) const override {
    std::vector<std::uint32_t> ids = in_record(
        {file_, 0}, [&] { return call_host([&] { return source_->list(file_, first, last); }); });
    std::ranges::sort(ids);
    std::vector<Entry> entries;
    for (const std::uint32_t id : ids) {
      const bool repeats = !entries.empty() && entries.back().id == id;
      if (id >= first && id <= last && !repeats) entries.push_back({.id = id});
    }
    return entries;
  }

  [[nodiscard]] Bytes read(const Entry& entry) const override {
    std::optional<Bytes> bytes = find(entry.id);
    if (!bytes) refuse(name_of({file_, entry.id}) + ": the host lists it, but does not have it");
    return *std::move(bytes);
  }

  [[nodiscard]] std::optional<Bytes> find(std::uint32_t id) const override {
    return in_record({file_, id}, [&] {
      std::optional<Bytes> bytes = call_host([&] { return source_->read(file_, id); });
      if (bytes) refuse_if(physics::check_count("bytes", bytes->size(), limits::max_record_bytes));
      return bytes;
    });
  }

 private:
  std::shared_ptr<const RecordSource> source_;
  DataFile file_;
};

}  // namespace

std::unique_ptr<RecordStore> host_records(std::shared_ptr<const RecordSource> source,
                                          DataFile file) {
  return std::make_unique<HostRecords>(std::move(source), file);
}

}  // namespace cellstep::dat
