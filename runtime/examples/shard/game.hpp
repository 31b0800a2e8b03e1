// The game: monsters that stroll, notice, chase, strike and give up; arrows; and a door.
#pragma once

#include <string>
#include <vector>

#include "map.hpp"
#include "motion_tables.hpp"
#include "network.hpp"

namespace shard {

/// The events that the game reacts to. The others then cost nothing.
inline constexpr EventKinds game_events{
    EventKind::move_done, EventKind::motion_done,     EventKind::animation_hook,
    EventKind::refused,   EventKind::collision_began, EventKind::client_moved,
    EventKind::found};

/// What has happened so far.
struct Tally {
  std::uint64_t moves = 0, sightings = 0, chases = 0, attacks = 0, retreats = 0, arrow_hits = 0;
  std::uint64_t blows = 0, door_blocks = 0, door_swings = 0;
};

/// Ids run through the players, the monsters, the door, and an arrow for each player.
class Game {
 public:
  Game(World& world, Map& map, unsigned players, unsigned monsters)
      : world_(world),
        map_(map),
        players_(players),
        door_(players + monsters + 1),
        monsters_(door_) {
    const ShapeId human = must(world.define_shape(map.human()));
    const ShapeId door = *world.define_shape({.radius = 1, .height = 3, .cylinders = {{{}, 1, 3}}});
    arrow_ = *world.define_shape({.radius = 0.1F, .height = 0.2F, .spheres = {{{}, 0.1F}}});
    check(world.define_motion_table(make_monster_table()));
    check(world.define_motion_table(make_door_table()));

    for (ObjectId id = 1; id <= players; ++id) {
      order(id, Spawn{{human, map.pose(claimed_point(map, id, 0)), Kind::player}});
      order(id, Observe{});
    }
    for (ObjectId id = players + 1; id < door_; ++id) {
      const Pose home = map.pose(map.scatter(id));
      order(id, Spawn{{.shape = human, .pose = home, .run_rate = 1.5F}, monster_table});
    }
    order(door_, Spawn{{door, map.pose(claimed_point(map, 1, tick_rate)), Kind::item}, door_table});
    check(world.apply_all(orders_));
    orders_.clear();
    map.start(world, players);
  }

  /// In the order in which the constructor defines them.
  static std::vector<std::string> shape_names() { return {"human", "door", "arrow"}; }

  void tick() {
    map_.stream(world_);
    if (world_.tick() % 90 == 0) order(door_, DoMotion{motions::off});
    if (world_.tick() % 90 == 45) order(door_, DoMotion{motions::on});
    each_in_turn(1, players_ + 1, tick_rate, [&](ObjectId player) { look_around(player); });
    each_in_turn(players_ + 1, door_, 20 * tick_rate, [&](ObjectId monster) { stroll(monster); });

    check(world_.apply_all(orders_));
    orders_.clear();
    check(world_.step());
    for (const Event& event : world_.events()) react(event);
    // A real shard would now send these, and `changes`, to its clients.
    tally.sightings += world_.sightings().size();
  }

  Tally tally;

 private:
  static constexpr float chest_height = 1.3F;

  struct Monster {
    ObjectId foe = 0;
    bool retreating = false;
  };

  void order(ObjectId id, const Command::Action& action) { orders_.push_back({id, action}); }

  /// Visits each id once in `period` ticks.
  void each_in_turn(ObjectId first, ObjectId end, unsigned period, const auto& visit) {
    for (auto id = static_cast<ObjectId>(first + world_.tick() % period); id < end; id += period)
      visit(id);
  }

  /// One query for each player costs far less than a detector on every monster.
  void look_around(ObjectId player) {
    const std::optional<ObjectState> state = world_.object(player);
    if (!state) return;
    if (state->presence == Presence::lost) {  // there was no room for it, as in a tree
      return order(player, SetPosition{map_.pose(claimed_point(map_, player, world_.tick()))});
    }
    Position chest = state->pose.position();
    chest.origin.z += chest_height;
    const auto near = world_.objects_within(chest, 20, {.kinds = {Kind::creature}});
    if (!near || near->empty()) return;
    for (const Nearby& found : *near) {
      Monster& monster = monsters_[found.object];
      if (monster.foe != 0 || monster.retreating) continue;
      monster.foe = player;
      chase(found.object);
      ++tally.chases;
    }
    if (!world_.object(door_ + player)) shoot(door_ + player, chest, near->front().object);
  }

  void shoot(ObjectId arrow, const Position& from, ObjectId target) {
    const Vec3 way = offset_between(from, world_.object(target)->pose.position());
    const float length = std::hypot(way.x, way.y);
    if (length < 3) return;
    const Vec3 aim{way.x / length, way.y / length, (way.z + chest_height) / length};
    const Vec3 start{from.origin.x + aim.x, from.origin.y + aim.y, from.origin.z + aim.z};
    order(arrow, Spawn{.def = {.shape = arrow_,
                               .pose = {from.cell, start},
                               .kind = Kind::missile,
                               .without = {Flag::gravity}},
                       .flags = {PlacementFlag::placement},  // an arrow does not slide
                       .velocity = {30 * aim.x, 30 * aim.y, 30 * aim.z},
                       .missile_target = target});
    order(arrow, SetLifetime{3});
  }

  void stroll(ObjectId id) {
    if (monsters_[id].foe != 0 || monsters_[id].retreating) return;
    Vec3 goal = map_.scatter(id);
    goal.x += world_.tick() / (20 * tick_rate) % 2 == 0 ? 5.0F : -5.0F;
    order(id, MoveToPosition{map_.position(goal)});
  }

  void chase(ObjectId id) {
    order(id, MoveToObject{monsters_[id].foe,
                           {.fail_distance = 40, .sticky = true, .can_charge = true}});
  }

  void give_up(ObjectId id) {
    monsters_[id] = {.retreating = true};
    order(id, MoveToPosition{map_.position(map_.scatter(id))});
    ++tally.retreats;
  }

  void react(const Event& event) {
    const ObjectId id = event.object;
    if (const auto* moved = event.as<ClientMoved>()) {
      ++tally.moves;
      tally.door_blocks += moved->hit == door_ && !moved->arrived ? 1 : 0;
    } else if (const auto* began = event.as<CollisionBegan>()) {
      if (id <= door_ || !began->is_mover) return;
      ++tally.arrow_hits;
      order(id, Despawn{});  // a spent arrow is solid, and would hang in the way
    } else if (const auto* hook = event.as<AnimationHook>()) {
      if (hook->hook == HookKind::attack) strike(id, hook->attack);
      if (hook->hook == HookKind::ethereal) ++tally.door_swings;  // the world has set the flag
    } else if (id > players_ && id < door_) {
      react_as_monster(id, event);
    }
  }

  /// The animation says when a blow lands and how far it reaches. What it hits is up to the game.
  void strike(ObjectId id, const AttackCone& cone) {
    const std::optional<float> gap = world_.gap_between(id, monsters_[id].foe);
    if (gap && *gap <= cone.radius) ++tally.blows;
  }

  /// After a chase it swings. When the swing is over, or was refused, it chases again.
  void react_as_monster(ObjectId id, const Event& event) {
    Monster& monster = monsters_[id];
    const auto* done = event.as<MoveDone>();
    if (done != nullptr && done->result == MoveResult::cancelled) return;  // by the next order
    if (monster.foe == 0 || event.as<Found>() != nullptr) {
      monster = {};
    } else if (done != nullptr && done->result == MoveResult::ok) {
      order(id, DoMotion{motions::slash_high});  // it sticks to its foe until the swing ends
      ++tally.attacks;
    } else if (done == nullptr && distance_from_home(id) < 30) {
      chase(id);
    } else {
      give_up(id);
    }
  }

  [[nodiscard]] float distance_from_home(ObjectId id) const {
    const Vec3 way =
        offset_between(world_.object(id)->pose.position(), map_.position(map_.scatter(id)));
    return std::hypot(way.x, way.y);
  }

  World& world_;
  Map& map_;
  unsigned players_;
  ObjectId door_;
  ShapeId arrow_{};
  std::vector<Monster> monsters_;  ///< by id
  std::vector<Command> orders_;
};

}  // namespace shard
