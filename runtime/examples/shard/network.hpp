// Threads that stand in for the network. They submit clients' moves while the world is stepping.
#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "map.hpp"

namespace shard {

/// Where a player's client says it is. It runs round a circle, at 4 m/s.
inline Vec3 claimed_point(const Map& map, ObjectId player, std::uint64_t tick) {
  constexpr double radius = 50;
  const Vec3 centre = map.scatter(player);
  const double angle = player + 4 / radius * static_cast<double>(tick) / tick_rate;
  return {centre.x + static_cast<float>(radius * std::cos(angle)),
          centre.y + static_cast<float>(radius * std::sin(angle)), 0};
}

class Network {
 public:
  Network(World& world, const Map& map, unsigned players) try {
    for (unsigned lane = 0; lane < thread_count; ++lane) {
      threads_.emplace_back([this, &world, &map, players, lane](const std::stop_token& stop) {
        for (std::uint64_t tick = 0; !stop.stop_requested();) {
          for (; tick < now; ++tick, ++sent_) send(world, map, players, lane, tick);
          std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
      });
    }
  } catch (const std::system_error& error) {
    throw std::runtime_error(std::string("a network thread cannot start: ") + error.what());
  }

  /// Waits until the clients have sent all that is due.
  void catch_up() const {
    while (sent_ < now * thread_count) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  std::atomic<std::uint64_t> now = 0;  ///< the clients' clock, in ticks
  std::atomic<std::uint64_t> dropped = 0;

 private:
  static constexpr unsigned thread_count = 2;
  static constexpr unsigned ticks_between_moves = 6;

  /// A client keeps to one thread, so its moves stay in order.
  void send(World& world, const Map& map, unsigned players, unsigned lane, std::uint64_t tick) {
    const auto first = static_cast<ObjectId>(1 + tick % ticks_between_moves * thread_count + lane);
    for (ObjectId player = first; player <= players; player += ticks_between_moves * thread_count) {
      const Pose claim = map.pose(claimed_point(map, player, tick));
      const ClientMove move{.pose = claim, .if_blocked = ClientVerdict::force};
      if (world.submit(lane, {player, move}) == Submitted::full) ++dropped;
    }
  }

  std::atomic<std::uint64_t> sent_ = 0;  ///< ticks, summed over the threads
  std::vector<std::jthread> threads_;
};

}  // namespace shard
