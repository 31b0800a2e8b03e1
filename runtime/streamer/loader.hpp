#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <unordered_map>
#include <vector>

#include "cellstep/data_files.hpp"
#include "common/process.hpp"

namespace cellstep::streaming {

/// A landblock to build.
struct Request {
  LandblockId id = 0;
  bool urgent = false;
};

/// The outcome of a request. With neither a landblock nor an error, the files do not have it.
struct Build {
  LandblockId id = 0;
  std::optional<Landblock> landblock{};
  std::optional<Error> error{};
};

/// The thread that builds and frees landblocks. It holds its lock for neither, so only `wait` and
/// the destructor ever wait for it.
class Loader {
 public:
  /// Destroys a loader, but not in a forked child, which would wait for a thread that it lacks.
  struct Deleter {
    void operator()(const Loader* loader) const {
      if (loader->owner_ == process_id()) delete loader;
    }
  };

  /// Throws std::system_error if the thread cannot start.
  explicit Loader(DataFiles files);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader();

  /// Queues builds. Asking again for one that is queued can only make it urgent.
  void request(std::span<const Request> requests);
  /// Takes a build out of the queue, if it has not begun.
  void cancel(LandblockId id);
  /// Frees a landblock on the loader's thread, because a large one takes a while.
  void discard(Landblock landblock);
  /// Waits until the queue is empty and no build is running.
  void wait();
  /// Takes the builds that have finished.
  [[nodiscard]] std::list<Build> take();

 private:
  /// Where a queued build is.
  struct Place {
    std::list<Build>* queue = nullptr;
    std::list<Build>::iterator build{};
  };

  void run();

  DataFiles files_;
  int owner_ = process_id();
  std::mutex mutex_;  ///< guards all below
  std::condition_variable has_work_;
  std::condition_variable is_idle_;
  // A build moves between lists by splicing, so the thread needs no memory to report a failure.
  std::list<Build> queued_;
  std::list<Build> queued_urgent_;
  std::list<Build> running_;
  std::list<Build> finished_;
  std::unordered_map<LandblockId, Place> places_;
  std::vector<Landblock> discarded_;
  bool stopping_ = false;
  std::thread thread_;  ///< last, because it starts at once
};

}  // namespace cellstep::streaming
