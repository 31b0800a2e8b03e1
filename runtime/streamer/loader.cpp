#include "loader.hpp"

#include <new>
#include <utility>

namespace cellstep::streaming {
namespace {

void read_landblock(const DataFiles& files, Build& build) try {
  const Result<bool> present = files.has_landblock(build.id);
  if (!present) {
    build.error = present.error();
  } else if (*present) {
    Result<Landblock> built = files.landblock(build.id);
    if (built) {
      build.landblock = *std::move(built);
    } else {
      build.error = built.error();
    }
  }
} catch (const std::bad_alloc&) {
  throw;
} catch (...) {  // on this thread, the host has no way to catch it
  build.error = Error{ErrorCode::io, "the record source threw something other than std::exception"};
}

}  // namespace

Loader::Loader(DataFiles files) : files_(std::move(files)), thread_([this] { run(); }) {}

Loader::~Loader() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  has_work_.notify_one();
  thread_.join();
}

void Loader::request(std::span<const Request> requests) {
  if (requests.empty()) return;
  const std::lock_guard lock(mutex_);
  for (const auto& [id, urgent] : requests) {
    if (!running_.empty() && running_.front().id == id) continue;
    if (!places_.contains(id)) {
      std::list<Build> one{{.id = id}};
      places_.emplace(id, Place{&queued_, one.begin()});
      queued_.splice(queued_.end(), one);
    }
    Place& place = places_.at(id);
    if (urgent && place.queue == &queued_) {
      queued_urgent_.splice(queued_urgent_.end(), queued_, place.build);
      place.queue = &queued_urgent_;
    }
  }
  has_work_.notify_one();
}

void Loader::cancel(LandblockId id) {
  const std::lock_guard lock(mutex_);
  if (const auto place = places_.extract(id)) place.mapped().queue->erase(place.mapped().build);
}

void Loader::discard(Landblock landblock) {
  const std::lock_guard lock(mutex_);
  discarded_.push_back(std::move(landblock));
  has_work_.notify_one();
}

void Loader::wait() {
  std::unique_lock lock(mutex_);
  is_idle_.wait(lock, [&] { return places_.empty() && running_.empty(); });
}

std::list<Build> Loader::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(finished_, {});
}

void Loader::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    has_work_.wait(lock, [&] { return stopping_ || !places_.empty() || !discarded_.empty(); });
    if (stopping_) return;
    std::vector<Landblock> discarded = std::exchange(discarded_, {});
    Build* build = nullptr;
    if (!places_.empty()) {
      std::list<Build>& queue = queued_urgent_.empty() ? queued_ : queued_urgent_;
      running_.splice(running_.end(), queue, queue.begin());
      build = &running_.front();
      places_.erase(build->id);
    }

    lock.unlock();
    discarded.clear();
    try {
      if (build != nullptr) read_landblock(files_, *build);
    } catch (const std::bad_alloc&) {
      build->error = Error{ErrorCode::out_of_memory, "out of memory"};
    }
    lock.lock();

    finished_.splice(finished_.end(), running_);
    if (places_.empty()) is_idle_.notify_one();
  }
}

}  // namespace cellstep::streaming
