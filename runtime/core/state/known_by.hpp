#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "cellstep/world.hpp"
#include "core/state/object_store.hpp"

namespace cellstep::detail {

/// Which observers know each object: their memories, inverted. It is built when the host first
/// asks, so a world whose host never does pays nothing.
class KnownBy {
 public:
  /// Ascending. Any number of threads may call this at once.
  [[nodiscard]] std::vector<ObjectId> observers_of(ObjectId id, const ObjectStore& objects) const;

  // Every change to a memory goes through one of these.
  void apply(const Sighting& sighting) {
    if (is_built_) edit(sighting);
  }
  void remove_observer(const Object& observer);

  [[nodiscard]] std::size_t bytes() const;

 private:
  void edit(const Sighting& sighting) const;

  mutable std::once_flag once_;
  mutable std::atomic<bool> is_built_ = false;
  mutable std::unordered_map<ObjectId, std::vector<ObjectId>> observers_;
};

}  // namespace cellstep::detail
