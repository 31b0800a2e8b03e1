// The public class: it checks arguments, and lets no exception out.
#include "cellstep/streamer.hpp"

#include <new>
#include <string>
#include <system_error>
#include <utility>

#include "cellstep/limits.hpp"
#include "map_grid.hpp"
#include "scheduler.hpp"

namespace cellstep {
namespace {

/// Short enough for a string to hold without allocating.
Error no_memory() { return {ErrorCode::out_of_memory, "out of memory"}; }

template <class Work>
auto without_exceptions(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return no_memory();
  }
}

/// An update that was cut short may be half done, so none may follow it.
template <class Work>
Result<> run_update(streaming::Scheduler& scheduler, const World& world, const Work& work) {
  if (scheduler.failed || world.failed()) return no_memory();
  Result<> result = without_exceptions(work);
  scheduler.failed = !result;
  return result;
}

Result<> check_def(const StreamerDef& def) {
  const auto out_of_range = [](const std::string& name, int least, int most) {
    return Error{ErrorCode::invalid_argument,
                 name + " must be from " + std::to_string(least) + " to " + std::to_string(most)};
  };
  // With no neighbours, whoever walked over a border would be lost for good.
  if (def.radius < 1 || def.radius > limits::max_stream_radius) {
    return out_of_range("radius", 1, limits::max_stream_radius);
  }
  if (!(def.withdraw_after >= 0 && def.withdraw_after <= limits::max_duration)) {
    return out_of_range("withdraw_after", 0, static_cast<int>(limits::max_duration));
  }
  return {};
}

}  // namespace

Result<Streamer> Streamer::create(const DataFiles& files, const StreamerDef& def) {
  return without_exceptions([&]() -> Result<Streamer> {
    if (const Result<> checked = check_def(def); !checked) return checked.error();
    try {
      return Streamer(std::make_unique<streaming::Scheduler>(files, def));
    } catch (const std::system_error& error) {
      return Error{ErrorCode::io, "the streamer's thread cannot start: " + error.code().message()};
    }
  });
}

Streamer::Streamer(std::unique_ptr<streaming::Scheduler> scheduler)
    : scheduler_(std::move(scheduler)) {}
Streamer::Streamer(Streamer&& other) noexcept = default;
Streamer& Streamer::operator=(Streamer&& other) noexcept = default;
Streamer::~Streamer() = default;

Result<> Streamer::follow(ObjectId id) {
  return without_exceptions([&]() -> Result<> {
    if (id == 0) return Error{ErrorCode::invalid_argument, "0 is not an object's id"};
    return scheduler_->follow(id);
  });
}

void Streamer::unfollow(ObjectId id) { scheduler_->unfollow(id); }

Result<> Streamer::pin(LandblockId id) {
  return without_exceptions([&]() -> Result<> {
    if (!streaming::is_on_map(id)) {
      return Error{ErrorCode::invalid_argument, "a landblock in column or row 255 is off the map"};
    }
    scheduler_->pin(id);
    return {};
  });
}

void Streamer::unpin(LandblockId id) { scheduler_->unpin(id); }

Result<> Streamer::adopt(const World& world) {
  return without_exceptions([&] { return scheduler_->adopt(world); });
}

Result<> Streamer::update(World& world) {
  return run_update(*scheduler_, world, [&] { return scheduler_->update(world); });
}

Result<> Streamer::wait(World& world) {
  return run_update(*scheduler_, world, [&] { return scheduler_->wait(world); });
}

std::span<const StreamEvent> Streamer::events() const { return scheduler_->events; }

}  // namespace cellstep
