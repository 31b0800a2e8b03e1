#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <set>
#include <thread>

namespace cellstep::jobs {

/// Holds each thread that arrives until `expected` different ones have, which proves that they ran
/// at the same time. It gives up after a while, so that a test fails instead of hanging.
class Meeting {
 public:
  explicit Meeting(std::size_t expected) : expected_(expected) {}

  void arrive() {
    std::unique_lock lock(mutex_);
    threads_.insert(std::this_thread::get_id());
    changed_.notify_all();
    changed_.wait_until(lock, deadline_, [this] { return threads_.size() >= expected_; });
  }

  /// How many threads came. Ask after they have left.
  [[nodiscard]] std::size_t threads() const { return threads_.size(); }

 private:
  std::size_t expected_;
  std::chrono::system_clock::time_point deadline_ =
      std::chrono::system_clock::now() + std::chrono::seconds(30);
  std::mutex mutex_;
  std::condition_variable changed_;
  std::set<std::thread::id> threads_;
};

}  // namespace cellstep::jobs
