#include "record_source.hpp"

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cellstep/limits.hpp"
#include "sized.hpp"

namespace cellstep::capi {
namespace {

/// Calls one of the host's array reads, and once more if the answer did not fit. A failure is
/// thrown as a C++ host's would be.
template <class T, class Read>
std::vector<T> read_from_host(const char* function, const Read& read) {
  constexpr std::size_t first_bytes = 4096;  // most records are far smaller
  const auto failure = [&](const std::string& what) {
    return std::runtime_error(std::string("`") + function + "` " + what);
  };
  std::vector<T> buffer(first_bytes / sizeof(T));
  for (int attempt = 0; attempt < 2; ++attempt) {
    std::size_t count = 0;
    const cellstep_status status = read(buffer.data(), buffer.size(), &count);
    if (status != CELLSTEP_OK) throw failure("returned the status " + std::to_string(status));
    if (count > limits::max_record_bytes / sizeof(T)) {
      throw failure("gave a count of " + std::to_string(count) + ", which is over the limit");
    }
    const bool fits = count <= buffer.size();
    buffer.resize(count);
    if (fits) return buffer;
  }
  throw failure("asked for more room twice");
}

}  // namespace

RecordSource take_source(const cellstep_record_source* given) {
  const cellstep_record_source host = read_sized(given, "source");
  // A shared_ptr calls its deleter for a null pointer too, and if it runs out of memory itself.
  const std::shared_ptr<void> context(host.context, [release = host.release](void* released) {
    if (release != nullptr) release(released);
  });
  if (host.read == nullptr) reject("read is null");
  if (host.list == nullptr) reject("list is null");

  RecordSource source;
  source.read = [context, read = host.read](DataFile file, std::uint32_t id) {
    auto bytes = read_from_host<std::uint8_t>("read", [&](auto... array) {
      return read(context.get(), static_cast<cellstep_data_file>(file), id, array...);
    });
    return bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
  };
  source.list = [context, list = host.list](DataFile file, std::uint32_t first,
                                            std::uint32_t last) {
    return read_from_host<std::uint32_t>("list", [&](auto... array) {
      return list(context.get(), static_cast<cellstep_data_file>(file), first, last, array...);
    });
  };
  return source;
}

}  // namespace cellstep::capi
