#include "core/state/scene.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "managers/targeting.hpp"
#include "step/lifecycle.hpp"
#include "step/step.hpp"

namespace cellstep::detail {
namespace {

void keep_listed(std::set<ObjectId>& ids, ObjectId id, bool belongs) {
  if (belongs) {
    ids.insert(id);
  } else if (!ids.empty()) {
    ids.erase(id);
  }
}

}  // namespace

Slot Scene::create(ObjectId id) {
  const Slot slot = objects.create(id);
  index.add_slots(objects.slots());
  return slot;
}

void Scene::settle(Slot slot, bool moved) {
  Object& object = objects[slot];
  if (object.extras) object.used_extras = physics::parts_in_use(*object.extras);
  note_changed_area(slot);
  if (moved) {
    index.relocate(slot, object, geometry);
    note_changed_area(slot);
    carry_children(object);
  }
  index.mark_changed(slot, object);
  waiters.update(object);
  visibility.note(slot, object);
  keep_listed(perched, object.id(), object.is(physics::State::perched) && object.is_resident());
  const bool is_house = object.extras && !object.extras->guests.empty();
  if (changed_areas != nullptr && (is_house || houses.contains(object.id()))) {
    changed_areas->add_everywhere();
  }
  keep_listed(houses, object.id(), is_house);
}

void Scene::note_changed_area(Slot slot) const {
  if (changed_areas == nullptr || !index.batches.holds(slot)) return;
  const jobs::Batches::Entry entry = index.batches.entry_of(slot, sweep_key(objects[slot].id()));
  changed_areas->add({jobs::Rect::around(entry.disc), space_of(entry.levels), entry.permeable});
}

void Scene::gather(const Position& center, float radius, std::vector<const Body*>& found) const {
  index.gather(objects, center, radius, jobs::Levels::all(), found,
               [](const auto&, const auto&, const auto& near) { return near(); });
}

void Scene::gather_in_reach(const Position& center, float radius, float half_height,
                            std::vector<const Body*>& found) const {
  const jobs::Levels levels =
      levels_between(levels_around(geometry, center.cell), center.origin.z - half_height,
                     center.origin.z + half_height);
  index.gather(objects, center, radius, levels, found,
               [&](const jobs::Batch& batch, const auto&, const auto& near) {
                 return on_levels(levels, batch, near());
               });
}

void Scene::gather_obstacles(const Position& center, float radius, bool passes_players,
                             std::vector<const Body*>& found) const {
  index.gather(objects, center, radius, levels_around(geometry, center.cell), found,
               [&](const jobs::Batch& batch, const jobs::BatchSummary& summary, const auto& near) {
                 if (!passes_players || summary.permeable == 0) return near();
                 if (summary.permeable == summary.size) return jobs::MemberBits{};
                 return near() & ~jobs::bits_of(batch.permeable, summary.size, true);
               });
}

void Scene::gather_in(std::span<const CellId> cells, const Position& center, float radius,
                      std::vector<const Body*>& found) const {
  constexpr std::size_t few = 32;
  jobs::Levels levels = levels_around(geometry, cells.front());
  levels.add(levels_around(geometry, cells.back()));
  index.gather(objects, center, radius, levels, found,
               [&](const jobs::Batch& batch, const jobs::BatchSummary& summary, const auto& near) {
                 if (cells.size() <= few) return jobs::members_tagged(batch, summary.size, cells);
                 jobs::MemberBits inside{};
                 jobs::for_each_bit(near(), [&](std::uint32_t member) {
                   if (std::ranges::binary_search(cells, batch.tag[member])) inside.set(member);
                 });
                 return inside;
               });
}

bool Scene::admits(ObjectId house, ObjectId player) const {
  if (!houses.contains(house)) return false;
  const std::vector<ObjectId>& guests = find(house)->extras->guests;
  return guests.front() == 0 || std::ranges::binary_search(guests, player);
}

void Scene::carry_children(const Object& parent) {
  if (parent.extras_with(physics::Extra::children) == nullptr) return;
  for (const ObjectId id : parent.extras->children) {
    const Slot slot = objects.slot_of(id);
    Object& child = objects[slot];
    child.pose = physics::pose_on(parent.pose, child.extras->attachment);
    index.dirty[slot] = 1;
    carry_children(child);
  }
}

void Scene::deliver(Slot receiver, const physics::Mail& mail, const physics::RuleContext& context) {
  Object& object = objects[receiver];
  const bool checked = object.is(physics::State::checks_targets);
  physics::receive(object, mail, context);
  if (std::holds_alternative<physics::Update>(mail.message)) {
    object.cache.invalidate_managers();
    index.needs_manage[receiver] = 1;
  }
  if (!checked) index.watches.set(receiver, physics::next_watch(object));
}

void Scene::drain(const physics::RuleContext& context) {
  for ([[maybe_unused]] unsigned rounds = 0; !outbox.mail.empty(); ++rounds) {
    assert(rounds < max_drain_rounds);
    round_.swap(outbox.mail);
    outbox.mail.clear();
    round_order_.clear();
    for (const physics::Mail& mail : round_) round_order_.push_back(&mail);
    const auto by_sender = [](const physics::Mail* a, const physics::Mail* b) {
      return std::tie(a->from.id, a) < std::tie(b->from.id, b);
    };
    if (!std::is_sorted(round_order_.begin(), round_order_.end(), by_sender)) {
      std::sort(round_order_.begin(), round_order_.end(), by_sender);
    }
    ++outbox.moment;
    for (const physics::Mail* mail : round_order_) {
      if (const Slot slot = receiver_of(mail->to); slot != no_slot) deliver(slot, *mail, context);
    }
    outbox.taken += round_.size();
  }
}

std::size_t Scene::bytes() const {
  std::size_t bytes =
      geometry.bytes() + objects.bytes() + index.bytes() + waiters.bytes() + visibility.bytes() +
      query_buffers.bytes() +
      jobs::capacity_bytes(outbox.log.entries, job_logs, outbox.mail, round_, round_order_);
  for (const physics::Shape& shape : shapes) bytes += sizeof shape + shape.mesh.bytes();
  for (const auto& [id, table] : motion_tables) bytes += table->bytes();
  return bytes;
}

}  // namespace cellstep::detail
