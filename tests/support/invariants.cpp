#include "support/invariants.hpp"

#include <algorithm>
#include <set>

#include "core/tick/access.hpp"
#include "step/lifecycle.hpp"
#include "support/difference.hpp"

namespace cellstep::test {
namespace {

using detail::Scene;
using physics::Object;

std::string about(ObjectId id, const std::string& fault) {
  return "object " + std::to_string(id) + ": " + fault;
}

const char* check_voyeurs(const World& world, const Scene& scene, const Object& object) {
  for (const ObjectId id : world.voyeurs(object.id())) {
    const Object* watcher = scene.find(id);
    if (watcher == nullptr || watcher->agent == nullptr ||
        watcher->agent->watcher.target != object.handle) {
      return "it has a voyeur that does not watch it";
    }
  }
  if (object.agent == nullptr) return nullptr;
  const Object* target = scene.resolve(object.agent->watcher.target);
  if (target != nullptr && !std::ranges::binary_search(world.voyeurs(target->id()), object.id()))
    return "it is no voyeur of its target";
  return nullptr;
}

const char* check_family(const Scene& scene, const Object& object) {
  if ((object.presence == Presence::attached) != (object.parent() != 0))
    return "its presence and its parent disagree";
  if (!object.extras) return nullptr;
  for (const ObjectId id : object.extras->children) {
    const Object* child = scene.find(id);
    if (child == nullptr || child->parent() != object.id()) return "it lists another's child";
    if (child->pose != physics::pose_on(object.pose, child->extras->attachment))
      return "it has left a child behind";
  }
  if (object.parent() == 0) return nullptr;
  const Object* parent = scene.find(object.parent());
  const bool listed = parent != nullptr && parent->extras &&
                      std::ranges::binary_search(parent->extras->children, object.id());
  return listed ? nullptr : "its parent does not list it";
}

/// A cell holds the foot's centre, which a turn on the spot may swing about the origin.
bool reaches_its_cell(const Scene& scene, const Object& object) {
  const CellId cell = object.pose.cell;
  const Vec3 corner = physics::corner_of(cell);
  const physics::Aabb bounds =
      physics::is_outdoor(cell)
          ? physics::Aabb{corner, {corner.x + physics::cell_size, corner.y + physics::cell_size, 0}}
          : scene.geometry.room(cell)->bounds;
  const Vec3& at = object.pose.origin;
  const float slack = object.shape->tilted_extent * object.scale + 0.25F;
  return at.x >= bounds.low.x - slack && at.x <= bounds.high.x + slack &&
         at.y >= bounds.low.y - slack && at.y <= bounds.high.y + slack;
}

const char* check_residence(const Scene& scene, const Object& object) {
  if (!object.is_resident()) {
    if (object.is(physics::State::awake)) return "it is awake outside any cell";
    return object.shadows.empty() ? nullptr : "it has shadows outside any cell";
  }
  if (!scene.geometry.is_resident(object.pose.cell)) return "it is resident in an absent cell";
  if (!reaches_its_cell(scene, object)) return "it is not in its cell";
  if (std::ranges::count(object.shadows, object.pose.cell) != 1)
    return "it has not exactly one shadow in its own cell";
  const float edge = object.extent();
  for (const Vec3& way : {Vec3{edge, 0, 0}, {-edge, 0, 0}, {0, edge, 0}, {0, -edge, 0}}) {
    const Vec3& at = object.pose.origin;
    std::vector<const physics::Body*> found;
    scene.gather({object.pose.cell, {at.x + way.x, at.y + way.y, at.z}}, 0, found);
    if (std::ranges::count(found, &object) != 1) return "the index does not find it once";
  }
  return nullptr;
}

/// The objects that had an event of one of some kinds in the last tick.
std::set<ObjectId> subjects_of(const World& world, EventKinds kinds) {
  std::set<ObjectId> ids;
  for (const Event& event : world.events()) {
    if (kinds.has(event.kind())) ids.insert(event.object);
  }
  return ids;
}

/// If a command asks for a move or turn: the object that it is about, if any.
std::optional<std::optional<ObjectId>> move_request(const Command::Action& action) {
  if (const auto* move = std::get_if<MoveToObject>(&action)) return move->target;
  if (const auto* turn = std::get_if<TurnToObject>(&action)) return turn->target;
  if (std::holds_alternative<MoveToPosition>(action) ||
      std::holds_alternative<TurnToHeading>(action)) {
    return std::make_optional<std::optional<ObjectId>>();
  }
  return std::nullopt;
}

Change change_of(const ObjectState& state) {
  return {state.id,         state.pose, state.velocity, state.contact, state.physics_velocity,
          state.on_walkable};
}

}  // namespace

std::string broken_invariant(const World& world) {
  const Scene& scene = detail::Access::engine(world).scene;
  for (const ObjectId id : world.object_ids()) {
    const Object& object = *scene.find(id);
    if (const std::string field = non_finite_field(scene, object); !field.empty())
      return about(id, field);
    for (const char* fault : {check_voyeurs(world, scene, object), check_family(scene, object),
                              check_residence(scene, object)}) {
      if (fault != nullptr) return about(id, fault);
    }
  }
  for (const Event& event : world.events()) {
    if (std::string field = non_finite_field(event); !field.empty()) return field;
  }
  return {};
}

Auditor::Auditor(const World& world) : world_(world), before_(read_states()) {}

Auditor::States Auditor::read_states() const {
  States states;
  for (const ObjectId id : world_.object_ids()) states.emplace(id, world_.object(id).value());
  return states;
}

std::string Auditor::audit(std::span<const Command> commands) {
  States now = read_states();
  std::string fault = audit_moves(commands, now);
  if (fault.empty()) fault = audit_changes(now);
  before_ = std::move(now);
  return fault;
}

// Moves that ran or began must still run, or have reported. A request about the mover itself or an
// absent object begins none, so where objects came or went within the tick there are only bounds.
std::string Auditor::audit_moves(std::span<const Command> commands, const States& now) const {
  using enum EventKind;
  const std::set<ObjectId> reborn = subjects_of(world_, {spawned, despawned});
  const std::set<ObjectId> unsettled =
      subjects_of(world_, {spawned, despawned, attached, detached});
  struct Tally {
    int unaccounted = 0;
    int doubtful = 0;
  };
  std::map<ObjectId, Tally> tallies;
  for (const auto& [id, state] : before_) tallies[id].unaccounted += state.moving_to ? 1 : 0;
  for (const auto& [id, state] : now) tallies[id].unaccounted -= state.moving_to ? 1 : 0;
  for (const Event& event : world_.events()) {
    if (event.kind() == move_done) --tallies[event.object].unaccounted;
    if (event.kind() == despawned) {  // its move, if any, goes with it
      --tallies[event.object].unaccounted;
      ++tallies[event.object].doubtful;
    }
  }
  for (const auto& [id, action] : commands) {
    const auto request = move_request(action);
    if (!request) continue;
    const std::optional<ObjectId> target = *request;
    if (reborn.contains(id) || (target && unsettled.contains(*target))) {
      ++tallies[id].doubtful;
    } else if (now.contains(id)) {
      const auto named = now.find(target.value_or(id));
      if (named == now.end()) continue;
      const ObjectId watched = named->second.parent != 0 ? named->second.parent : named->first;
      if (!target || watched != id) ++tallies[id].unaccounted;
    }
  }
  for (const auto& [id, tally] : tallies) {
    if (tally.unaccounted > 0) return about(id, "a move ended without a report");
    if (tally.unaccounted + tally.doubtful < 0) return about(id, "a move reported twice");
  }
  return {};
}

std::string Auditor::audit_changes(const States& now) const {
  const std::set<ObjectId> born = subjects_of(world_, {EventKind::spawned});
  std::vector<Change> expected;
  for (const auto& [id, state] : now) {
    if (world_.tick() == 1 || born.contains(id) || change_of(before_.at(id)) != change_of(state))
      expected.push_back(change_of(state));
  }
  const std::span<const Change> listed = world_.changes();
  const auto [wanted, got] = std::ranges::mismatch(expected, listed);
  if (wanted != expected.end()) return about(wanted->object, "its change is not listed next");
  if (got != listed.end()) return about(got->object, "it is listed, but has not changed");
  return {};
}

}  // namespace cellstep::test
