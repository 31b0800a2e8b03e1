#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "cellstep/streamer.hpp"
#include "enclosed_cells.hpp"
#include "loader.hpp"

namespace cellstep::streaming {

/// Decides what to build, publish and withdraw, by mark and sweep.
///
/// A scan marks the landblocks that the followed objects need, and then sweeps those without a
/// mark. The more there is to scan, the fewer updates do so. The others look only at objects that
/// are newly followed or have just been lost. Only a scan withdraws, so no followed object ever
/// loses its ground to a stale position.
class Scheduler {
 public:
  Scheduler(const DataFiles& files, const StreamerDef& def);

  Result<> follow(ObjectId id);
  void unfollow(ObjectId id) { followed_.erase(id); }
  void pin(LandblockId id);
  void unpin(LandblockId id) { pinned_.erase(id); }
  Result<> adopt(const World& world);
  Result<> update(World& world);
  Result<> wait(World& world);

  std::vector<StreamEvent> events;
  bool failed = false;  ///< an update was cut short

 private:
  enum class Status : std::uint8_t {
    untracked,
    building,  ///< or built, and not yet published
    published,
    foreign,      ///< the host published it
    unavailable,  ///< missing or failed
  };

  struct Block {
    std::uint64_t marked_in = 0;       ///< the last scan in or after which it was needed
    std::optional<double> idle_since;  ///< the world's time at the first scan that did not need it
    Status status = Status::untracked;
    bool urgent = false;         ///< a followed object is waiting in it
    bool marked_around = false;  ///< so are its neighbours, if it is marked
  };

  /// Marks what an object needs. Answers false if it has existed and is gone.
  bool mark_for(const World& world, ObjectId id, bool& has_existed);
  void mark(const World& world, LandblockId id, bool urgent);
  void mark_all(const World& world);
  void mark_newcomers(const World& world);
  void send_requests();
  Result<> sweep(World& world, std::size_t max_withdrawals);
  Result<> publish_built(World& world, std::size_t max_publications);
  Result<> finish(World& world, Build& build);
  /// Drops all that is kept for a landblock's geometry.
  void release(LandblockId id);

  DataFiles files_;
  StreamerDef def_;
  std::unordered_map<ObjectId, bool> followed_;  ///< with whether each has existed yet
  std::vector<ObjectId> newly_followed_;
  std::set<LandblockId> pinned_;
  std::vector<Block> blocks_;         ///< by id
  std::vector<LandblockId> tracked_;  ///< those whose status is not `untracked`
  /// Copies of what is published, so that a withdrawal does not free it on the tick's thread.
  std::unordered_map<LandblockId, Landblock> published_;
  EnclosedCells enclosed_;
  std::vector<Request> requests_;
  std::list<Build> built_;
  std::uint64_t scan_ = 1;
  std::size_t updates_until_scan_ = 0;
  std::unique_ptr<Loader, Loader::Deleter> loader_;
};

}  // namespace cellstep::streaming
