#include <algorithm>
#include <cmath>
#include <functional>

#include "cellstep/limits.hpp"
#include "core/storage/failure.hpp"
#include "core/storage/state_checks.hpp"

namespace cellstep::detail {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) refuse(otherwise);
}

bool names_a_cell(CellId cell) { return physics::is_outdoor(cell) || physics::is_indoor(cell); }

template <class List, class Key = std::identity>
bool ascends(const List& list, Key key = {}) {
  return std::adjacent_find(list.begin(), list.end(), [&](const auto& a, const auto& b) {
           return std::invoke(key, a) >= std::invoke(key, b);
         }) == list.end();
}

constexpr float beyond_the_index = 45'000;  // m; see `disc_about`

/// Height has no such bound, since nothing stops what flies upwards.
bool is_within(const Vec3& origin, float metres) {
  return std::max(std::abs(origin.x), std::abs(origin.y)) <= metres;
}

void check_whereabouts(const Scene& scene, const Object& object) {
  using physics::State;
  const Pose& pose = object.pose;
  const bool may_return = object.extras && object.extras->wait.evicted_from != 0;
  const bool on_terrain = (object.is_resident() || may_return) && physics::is_outdoor(pose.cell);
  require(is_within(pose.origin, on_terrain ? 4 * physics::landblock_size : beyond_the_index),
          "its origin is far from its cell");
  require(object.contact_cell == 0 || names_a_cell(object.contact_cell),
          "its contact cell is no cell");
  require(std::all_of(object.shadows.begin(), object.shadows.end(), names_a_cell),
          "one of its shadows is no cell");
  if (!object.is_resident()) {
    require(object.presence != Presence::lost || object.extras, "it is lost, but has no extras");
    require(object.shadows.empty(), "it has shadows, but is not resident");
    require(!object.is(State::awake), "it is awake, but is not resident");
    return;
  }
  require(scene.geometry.is_resident(pose.cell), "it is resident, but its cell is not");
  require(!object.is_static() || !object.is(State::awake), "it is scenery, but is awake");
}

void check_family(const Scene& scene, const Object& object) {
  require((object.presence == Presence::attached) == (object.parent() != 0),
          "its presence and its parent disagree");
  if (!object.extras) return;
  require(ascends(object.extras->children), "its children are not in ascending order");
  for (const ObjectId id : object.extras->children) {
    const Object* child = scene.find(id);
    require(child != nullptr && child->parent() == object.id(), "it lists another's child");
  }
  std::size_t depth = 0;
  for (const Object* child = &object; child->parent() != 0;) {
    require(++depth <= limits::max_attach_depth, "its parents form a cycle, or are too many");
    const Object* parent = scene.find(child->parent());
    require(parent != nullptr && parent->extras &&
                std::binary_search(parent->extras->children.begin(), parent->extras->children.end(),
                                   child->id()),
            "its parent does not list it");
    child = parent;
  }
}

/// Mail goes from a watcher to its target and back, and must find its receiver.
void check_watching(const Scene& scene, const Object& object) {
  if (object.agent != nullptr) {
    const Object* target = scene.resolve(object.agent->watcher.target);
    require(target == nullptr || (target->voyeurs && target->voyeurs->find(object.id()) != nullptr),
            "it is not among its target's voyeurs");
  }
  if (!object.voyeurs) return;
  object.voyeurs->for_each([&](const physics::Voyeur& voyeur) {
    const Object* watcher = scene.find(voyeur.id);
    require(watcher != nullptr && watcher->agent != nullptr &&
                watcher->agent->watcher.target == object.handle,
            "one of its voyeurs does not watch it");
  });
}

void check_animator(const Object& object) {
  const physics::Animator& animator = *object.animator;
  const physics::Sequence& sequence = animator.sequence;
  const physics::BuiltMotionTable& table = animator.table();
  require(
      object.agent != nullptr && object.is(physics::State::has_interpreter) && !object.is_static(),
      "it has a motion table, but no interpreter");
  require(!sequence.clips.empty(), "it has no clip to play");
  for (const physics::QueuedClip& clip : sequence.clips) {
    require(clip.index < table.clips.size() && table.clips[clip.index].animation != nullptr,
            "one of its clips is not in its table");
  }
  require(sequence.position >= sequence.playing().low &&
              sequence.position < sequence.playing().high + 1,
          "its position is outside its clip");
  require(table.default_of(animator.style) != 0, "its style is not in its table");
  refuse_if(physics::check_count("modifiers", animator.modifiers.size(), limits::max_modifiers));
  constexpr std::size_t slack = 32;  // a few requests may overshoot before the next flush
  refuse_if(physics::check_count("pending motions", animator.queue.size(),
                                 slack * limits::max_pending_motions));
  refuse_if(physics::check_count("clips", sequence.clips.size(), slack * limits::max_queued_clips));
}

void check_managers(const Object& object) {
  require(!object.is_creature() || object.agent != nullptr, "it is a creature, but has no agent");
  if (const physics::Agent* agent = object.agent) {
    require(agent->move.is_running() || agent->move.nodes.bits() == 0,
            "it has a plan, but no move");
    require(agent->sticky.target || !agent->sticky.in_effect, "it is stuck to nothing");
  }
  if (object.animator != nullptr) check_animator(object);
  require(!object.is(physics::State::follows_claims) || (object.extras && object.extras->claims),
          "it follows claims, but has none");
  if (!object.extras) return;
  const physics::Extras& extras = *object.extras;
  refuse_if(physics::check_count(
      "actions", extras.actions.size(),
      object.is_creature() && object.animator == nullptr ? physics::max_actions : 0));
  refuse_if(physics::check_count("queued poses", extras.interpolation.queue.size(),
                                 physics::max_queued_poses));
  refuse_if(physics::check_count("detectors", extras.detectors.list.size(), limits::max_detectors));
  refuse_if(physics::check_count("guests", extras.guests.size(), limits::max_guests));
  require(ascends(extras.guests), "its guests are not in ascending order");
  require(!extras.claims || names_a_cell(extras.claims->last.cell), "its last claim is in no cell");
  require(!extras.claims || is_within(extras.claims->last.origin, beyond_the_index),
          "its last claim is far from its cell");
  const auto id_of = [](const physics::KnownObject& known) { return known.object.id; };
  require(!extras.observer || ascends(extras.observer->known, id_of),
          "what it has observed is not in ascending order");
  require(ascends(extras.detectors.list, &physics::Detector::context),
          "its detectors are not in ascending order");
  for (const physics::Detector& detector : extras.detectors.list) {
    require(ascends(detector.inside, &physics::Handle::id) && ascends(detector.cells),
            "a detector's lists are not in ascending order");
    require(std::all_of(detector.cells.begin(), detector.cells.end(), names_a_cell),
            "a detector watches what is no cell");
  }
}

}  // namespace

void check_relations(const Scene& scene) {
  require(scene.viewer.id == 0 || scene.find(scene.viewer.id) != nullptr,
          "the viewer does not exist");
  for (Slot slot = 0; slot < scene.objects.slots(); ++slot) {
    const Object& object = scene.objects[slot];
    within("object", object.id(), [&] {
      require(object.has_shard_rules() == (scene.rules == Rules::shard),
              "its rules are not its world's");
      check_whereabouts(scene, object);
      check_family(scene, object);
      check_watching(scene, object);
      check_managers(object);
    });
  }
}

}  // namespace cellstep::detail
