#include "scheduler.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "cellstep/limits.hpp"
#include "map_grid.hpp"

namespace cellstep::streaming {
namespace {

/// One more update passes between scans for each so many objects and landblocks.
constexpr std::size_t scanned_per_update = 256;
constexpr std::size_t max_updates_between_scans = 15;

bool has_terrain(const World& world, LandblockId id) { return world.is_resident(cell_in(id, 1)); }

bool has_geometry(const World& world, LandblockId id) {
  // The first two spare a copy of nearly any landblock that is there.
  return has_terrain(world, id) || world.is_resident(cell_in(id, first_indoor_cell)) ||
         world.geometry(id).has_value();
}

}  // namespace

Scheduler::Scheduler(const DataFiles& files, const StreamerDef& def)
    : files_(files), def_(def), blocks_(std::size_t{1} << 16U), loader_(new Loader(files)) {}

Result<> Scheduler::follow(ObjectId id) {
  if (followed_.size() >= limits::max_objects && !followed_.contains(id)) {
    return Error{ErrorCode::over_limit,
                 "the streamer already follows " + std::to_string(followed_.size()) + " objects"};
  }
  newly_followed_.push_back(id);
  followed_[id] = false;
  return {};
}

void Scheduler::pin(LandblockId id) {
  if (pinned_.insert(id).second) updates_until_scan_ = 0;
}

Result<> Scheduler::adopt(const World& world) {
  std::vector<LandblockId> adopted;
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    const auto id = static_cast<LandblockId>(index);
    if (!is_on_map(id) || !has_terrain(world, id)) continue;
    const Result<bool> present = files_.has_landblock(id);
    if (!present) return present.error();
    if (*present) adopted.push_back(id);
  }
  tracked_.reserve(tracked_.size() + adopted.size());
  for (const LandblockId id : adopted) {
    if (blocks_[id].status == Status::untracked) tracked_.push_back(id);
    blocks_[id] = {.status = Status::published};
  }
  updates_until_scan_ = 0;
  return {};
}

Result<> Scheduler::update(World& world) {
  events.clear();
  if (updates_until_scan_ > 0) {
    --updates_until_scan_;
    mark_newcomers(world);
  } else {
    mark_all(world);
    if (Result<> swept = sweep(world, limits::max_stream_changes); !swept) return swept;
  }
  return publish_built(world, limits::max_stream_changes);
}

Result<> Scheduler::wait(World& world) {
  events.clear();
  // Only a room that is published tells whether someone in it needs the neighbours.
  while (true) {
    mark_all(world);
    if (Result<> swept = sweep(world, SIZE_MAX); !swept) return swept;
    const auto is_building = [&](LandblockId id) { return blocks_[id].status == Status::building; };
    if (std::none_of(tracked_.begin(), tracked_.end(), is_building)) return {};
    loader_->wait();
    if (Result<> published = publish_built(world, SIZE_MAX); !published) return published;
  }
}

bool Scheduler::mark_for(const World& world, ObjectId id, bool& has_existed) {
  std::optional<ObjectState> state = world.object(id);
  if (!state) return !has_existed;
  has_existed = true;
  while (state && state->presence == Presence::attached) state = world.object(state->parent);
  if (!state || state->presence == Presence::outside) return true;

  const CellId cell = state->pose.cell;
  const LandblockId own = landblock_of(cell);
  if (!is_on_map(own)) return true;
  mark(world, own, state->presence == Presence::lost);
  if (blocks_[own].marked_around) return true;
  if (is_indoor(cell) && (!world.is_resident(cell) || enclosed_.contains(world, cell))) return true;
  for_each_around(own, static_cast<int>(def_.radius),
                  [&](LandblockId near) { mark(world, near, false); });
  blocks_[own].marked_around = true;
  return true;
}

void Scheduler::mark(const World& world, LandblockId id, bool urgent) {
  Block& block = blocks_[id];
  if (block.marked_in != scan_) {
    block.marked_in = scan_;
    block.marked_around = false;
    block.idle_since.reset();
  } else if (!urgent) {
    return;
  }
  if (block.status == Status::unavailable) return;
  if (block.status == Status::building) {
    if (urgent && !std::exchange(block.urgent, true)) requests_.push_back({id, true});
    return;
  }
  if (block.status == Status::untracked) {
    tracked_.push_back(id);
    block.status = Status::foreign;
  }
  // The host may have withdrawn a landblock, whoever published it.
  if (has_geometry(world, id)) return;
  release(id);
  block.status = Status::building;
  block.urgent = urgent;
  requests_.push_back({id, urgent});
}

void Scheduler::mark_all(const World& world) {
  ++scan_;
  for (auto entry = followed_.begin(); entry != followed_.end();) {
    entry =
        mark_for(world, entry->first, entry->second) ? std::next(entry) : followed_.erase(entry);
  }
  for (const LandblockId id : pinned_) mark(world, id, false);
  send_requests();
  updates_until_scan_ = std::min((followed_.size() + tracked_.size()) / scanned_per_update,
                                 max_updates_between_scans);
}

void Scheduler::mark_newcomers(const World& world) {
  const auto mark_if_followed = [&](ObjectId id) {
    const auto entry = followed_.find(id);
    if (entry != followed_.end()) mark_for(world, id, entry->second);
  };
  for (const ObjectId id : newly_followed_) mark_if_followed(id);
  for (const Event& event : world.events()) {
    if (event.as<Lost>() != nullptr) mark_if_followed(event.object);
  }
  send_requests();
}

/// They go together, so that the loader cannot start on a neighbour before it sees an urgent one.
void Scheduler::send_requests() {
  loader_->request(requests_);
  requests_.clear();
  newly_followed_.clear();
}

Result<> Scheduler::sweep(World& world, std::size_t max_withdrawals) {
  const double now = world.time();
  for (const LandblockId id : tracked_) {
    Block& block = blocks_[id];
    if (block.marked_in == scan_) continue;
    // The clock goes back when the host restores an earlier snapshot.
    const double idle_since = std::min(block.idle_since.value_or(now), now);
    block.idle_since = idle_since;
    if (block.status == Status::building) {
      loader_->cancel(id);
    } else if (now - idle_since < def_.withdraw_after) {
      continue;
    } else if (block.status == Status::published && has_geometry(world, id)) {
      if (max_withdrawals == 0) {
        updates_until_scan_ = 0;
        continue;
      }
      --max_withdrawals;
      if (Result<> withdrawn = world.withdraw_landblock(id); !withdrawn) return withdrawn;
      events.push_back({id, StreamEventKind::withdrawn});
    }
    release(id);
    block = {};
  }
  std::erase_if(tracked_, [&](LandblockId id) { return blocks_[id].status == Status::untracked; });
  return {};
}

Result<> Scheduler::publish_built(World& world, std::size_t max_publications) {
  built_.splice(built_.end(), loader_->take());
  // With the id as a second key, the order after a `wait` does not depend on the loader's timing.
  built_.sort([&](const Build& a, const Build& b) {
    return std::tuple(!blocks_[a.id].urgent, a.id) < std::tuple(!blocks_[b.id].urgent, b.id);
  });
  for (; !built_.empty() && max_publications > 0; --max_publications) {
    Build& build = built_.front();
    if (Result<> finished = finish(world, build); !finished) return finished;
    if (build.landblock) loader_->discard(*std::move(build.landblock));
    built_.pop_front();
  }
  return {};
}

/// Takes the landblock out of the build, if it publishes it.
Result<> Scheduler::finish(World& world, Build& build) {
  Block& block = blocks_[build.id];
  if (block.status != Status::building) return {};  // it was cancelled too late
  block.urgent = false;
  if (has_geometry(world, build.id)) {
    block.status = Status::foreign;
  } else if (build.landblock) {
    if (Result<> published = world.publish(*build.landblock); !published) return published;
    published_.insert_or_assign(build.id, *std::move(build.landblock));
    build.landblock.reset();
    block.status = Status::published;
    events.push_back({build.id, StreamEventKind::published});
  } else {
    block.status = Status::unavailable;
    events.push_back({build.id, build.error ? StreamEventKind::failed : StreamEventKind::missing,
                      build.error.value_or(Error{})});
  }
  return {};
}

void Scheduler::release(LandblockId id) {
  enclosed_.forget(id);
  if (auto held = published_.extract(id)) loader_->discard(std::move(held.mapped()));
}

}  // namespace cellstep::streaming
