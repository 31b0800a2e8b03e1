#include <limits>
#include <type_traits>

#include "cellstep/limits.hpp"
#include "space/cell.hpp"
#include "support/random_tables.hpp"
#include "support/random_world.hpp"

namespace cellstep::test {
namespace {

constexpr std::size_t command_kinds = std::variant_size_v<Command::Action>;

/// The height of the terrain, give or take the way that its cell is split into triangles.
float ground_near(const formats::Scenario& scenario, const Position& point) {
  const auto [cell, origin] = physics::normalize_outdoors({point.cell | 1U, point.origin});
  const Landblock* landblock = scenario.find_landblock(physics::landblock_of(cell));
  if (cell == 0 || landblock == nullptr) return point.origin.z;
  const unsigned index = physics::low_bits(cell) - 1;
  const float* corner = &landblock->def().terrain->heights[index / 8 * 9 + index % 8];
  const Vec3 south_west = physics::corner_of(cell);
  const float east = (origin.x - south_west.x) / physics::cell_size;
  const float north = (origin.y - south_west.y) / physics::cell_size;
  return (corner[0] * (1 - north) + corner[1] * north) * (1 - east) +
         (corner[9] * (1 - north) + corner[10] * north) * east;
}

/// Draws the parts of commands. A new kind of command does not compile until it has a `fill`.
class Director {
 public:
  Director(const formats::Scenario& scenario, const std::vector<Position>& spots, Chance& chance)
      : scenario_(scenario), spots_(spots), chance_(chance) {
    const std::uint32_t cast = chance.among({4U, 24U, 48U});
    const ObjectId stride = chance.among({1U, 1U, 0x0600'0001U});
    for (ObjectId n = 0; n < cast; ++n) ids.push_back(1 + n * stride);
    if (chance.one_in(4)) ids.push_back(std::numeric_limits<ObjectId>::max());
    // Each scenario leaves some kinds out and stresses others, so that none masks another.
    for (std::size_t kind = 0; kind < command_kinds; ++kind)
      kinds_.insert(kinds_.end(), chance.among({0U, 0U, 1U, 1U, 2U, 8U}), kind);
    for (const Command::Action& staple : std::initializer_list<Command::Action>{
             Spawn{}, EnterWorld{}, SetPosition{}, MoveToObject{}, MoveToPosition{}})
      kinds_.insert(kinds_.end(), 8, staple.index());
    if (!scenario.motion_tables.empty())
      kinds_.insert(kinds_.end(), 24, Command::Action(DoMotion{}).index());
  }

  Command::Action action() {
    return action_of(chance_.among(kinds_), std::make_index_sequence<command_kinds>());
  }

  /// Something to do again and again, which keeps an object on the move.
  Command::Action habit() {
    const std::uint32_t draw = chance_.below(6);
    if (draw < 2) return MoveToObject{other(), options()};
    if (draw < 3) return MoveToPosition{position(), options()};
    if (draw < 5)
      return HoldMotions{Motion::run, Motion::none,
                         chance_.among({Motion::none, Motion::turn_left})};
    return SetVelocity{vector(8, limits::max_speed)};
  }

  ObjectDef object() {
    constexpr auto human = ShapeId{5};
    const bool plain = chance_.one_in(2);
    if (plain)
      return {.shape = human,
              .pose = pose(),
              .kind = chance_.one_in(3) ? Kind::player : Kind::creature,
              .run_rate = amount(3, limits::max_rate)};
    return {.shape = ShapeId{chance_.below(scenario_.shapes.size())},
            .pose = pose(),
            .kind = chance_.up_to(Kind::storage),
            .scale = chance_.one_in(3) ? chance_.between(0.3F, 1.5F) : 1,
            .run_rate = amount(3, limits::max_rate),
            .with = flags(),
            .without = flags(),
            .user_value = chance_.word()};
  }

  /// The id of one of the scenario's motion tables, or 0.
  std::uint32_t table(Kind kind = Kind::creature) {
    const std::vector<MotionTable>& tables = scenario_.motion_tables;
    if (tables.empty() || kind == Kind::scenery || chance_.one_in(4)) return 0;
    return tables[chance_.below(tables.size())].id();
  }

  formats::HostCommand host_command() {
    const LandblockDef& def = scenario_.landblocks[chance_.below(4)].def();
    const std::uint32_t draw = chance_.below(10);
    if (draw < 3) return formats::Advance{amount(chance_.among({0.04F, 0.5F, 2.5F}), 30)};
    if (draw < 6) return formats::PublishLandblock{def.id};
    if (draw < 7 || def.cells.empty()) return formats::WithdrawLandblock{def.id};
    const CellId cell = def.cells[chance_.below(def.cells.size())].id;
    if (draw < 9) return formats::PublishCell{cell};
    return formats::WithdrawCell{cell};
  }

  std::vector<ObjectId> ids;

 private:
  template <std::size_t... Kind>
  Command::Action action_of(std::size_t kind, std::index_sequence<Kind...> /*kinds*/) {
    Command::Action action;
    ((kind == Kind ? fill(action.emplace<Kind>()) : void()), ...);
    return action;
  }

  bool hostile() { return chance_.one_in(calm_); }
  bool coin() { return chance_.one_in(2); }
  ObjectId other() { return hostile() ? chance_.among({0U, 999U}) : chance_.among(ids); }
  /// From 0 to `usual`, or else on an edge of what is legal.
  float amount(float usual, float most) {
    if (!hostile()) return chance_.between(0, usual);
    return chance_.among({0.0F, -0.0F, 1e-42F, 1e-20F, 0.0002F, most, most / 3});
  }
  float signed_amount(float usual, float most) {
    const float size = amount(usual, most);
    return chance_.one_in(4) ? -size : size;
  }
  float distance(float usual) { return amount(usual, limits::max_distance); }
  float duration(float usual) { return amount(usual, limits::max_duration); }
  float rate() { return signed_amount(2, limits::max_rate); }
  float heading() { return signed_amount(360, limits::max_angle); }
  Vec3 vector(float usual, float most) {
    return {signed_amount(usual, most), signed_amount(usual, most), signed_amount(usual, most)};
  }
  Motion motion() { return static_cast<Motion>(1 + chance_.below(7)); }
  MotionId motion_id() { return random_motions.at(chance_.below(random_motions.size())); }
  Flags flags() {
    Flags some;
    while (coin()) some.set(chance_.up_to(Flag::ignore_barriers));
    return some;
  }

  Position position() {
    Position at = chance_.among(spots_);
    const bool indoors = physics::is_room(at.cell);
    const float spread = chance_.among({0.0F, 1.0F, 1.0F, 2.0F, 4.0F}) * (indoors ? 0.7F : 4);
    at.origin.x += chance_.within(spread);
    at.origin.y += chance_.within(spread);
    if (!indoors) at.origin.z = ground_near(scenario_, at);
    at.origin.z += chance_.among({0.0F, 0.05F, 0.05F, 0.5F, 1.5F, -0.3F});
    if (hostile()) at.origin = vector(400, limits::max_coordinate);
    if (hostile()) at.origin.z = signed_amount(100, limits::max_coordinate);
    if (hostile()) at.cell = chance_.among(spots_).cell;
    if (hostile())
      at.cell = chance_.among({0U, chance_.word(), at.cell | 0xFFFFU, at.cell + 0x41, ~0U});
    return at;
  }
  Quat rotation() {
    if (chance_.one_in(8)) {
      return {chance_.between(0.1F, 1), chance_.within(1), chance_.within(1), chance_.within(1)};
    }
    if (hostile()) return chance_.among<Quat>({{1, 1, 0, 0}, {0, 0, 1, 0}, {-1, 0, 0, 0}});
    return upright(heading());
  }
  Pose pose() {
    const Position at = position();
    return {at.cell, at.origin, rotation()};
  }
  MoveOptions options() {
    if (coin()) return {.walk_run_threshold = 1, .sticky = coin()};
    return {.distance = signed_amount(3, limits::max_distance),
            .min_distance = signed_amount(5, limits::max_distance),
            .fail_distance = amount(40, std::numeric_limits<float>::max()),
            .speed = rate(),
            .walk_run_threshold = distance(10),
            .final_heading = coin() ? std::optional(heading()) : std::nullopt,
            .sticky = coin(),
            .move_away = coin(),
            .move_towards = coin(),
            .can_walk = coin(),
            .can_run = coin(),
            .can_charge = coin(),
            .use_spheres = coin(),
            .stop_first = coin(),
            .key = chance_.up_to(HoldKey::run)};
  }

  void draw_placement(PlacementFlags& flags, Scatter& scatter) {
    constexpr std::uint32_t all_flags = 0x1737;
    flags = PlacementFlags::from_bits(chance_.word() & all_flags);
    scatter = {amount(5, limits::max_scatter_radius), amount(5, limits::max_scatter_radius),
               hostile() ? limits::max_scatter_count : chance_.below(4)};
  }
  std::uint32_t token() { return chance_.below(3); }

  template <class Bare>
  requires std::is_empty_v<Bare>
  void fill(Bare& /*command*/) {}
  void fill(Spawn& c) {
    c.def = object();
    c.motion_table = table(c.def.kind);
    if (coin()) return;
    draw_placement(c.flags, c.scatter);
    if (coin()) c.velocity = vector(15, limits::max_speed);
    if (coin()) c.missile_target = other();
    if (!chance_.one_in(6)) return;
    c.parent = other();
    c.def.pose.origin = vector(1, limits::max_shape_size);
  }
  void fill(EnterWorld& c) { c = {pose()}; }
  void fill(Attach& c) { c = {other(), vector(1, limits::max_shape_size), rotation()}; }
  void fill(SetPosition& c) {
    c.pose = pose();
    if (coin()) draw_placement(c.flags, c.scatter);
  }
  void fill(SetRotation& c) { c = {rotation()}; }
  void fill(ReportPosition& c) {
    c = {pose(), hostile() ? chance_.word() : ++reports_, chance_.one_in(6), !chance_.one_in(6)};
  }
  void fill(ClientMove& c) {
    c = {pose(), chance_.up_to(ClientVerdict::refuse), distance(1),
         coin() ? 0 : amount(15, limits::max_speed), coin() ? 0 : distance(3)};
  }
  void fill(SetVelocity& c) { c = {vector(15, limits::max_speed)}; }
  void fill(SetSpin& c) { c = {vector(3, limits::max_speed)}; }
  void fill(HoldMotions& c) {
    using enum Motion;
    c = {chance_.up_to(run), chance_.among({none, sidestep_left, sidestep_right}),
         chance_.among({none, turn_left, turn_right}), coin()};
  }
  void fill(StartMotion& c) { c = {motion(), rate(), chance_.up_to(HoldKey::run)}; }
  void fill(StopMotion& c) { c = {motion()}; }
  void fill(SetMotionRate& c) { c = {motion(), rate()}; }
  void fill(SetRunKey& c) { c = {coin()}; }
  void fill(Jump& c) {
    c = {amount(1, limits::max_rate), amount(10, limits::max_speed), chance_.one_in(8)};
  }
  void fill(Launch& c) { c = {vector(8, limits::max_speed)}; }
  void fill(StartAction& c) { c = {chance_.below(4), duration(1)}; }
  void fill(DoMotion& c) { c = {motion_id(), coin() ? 1 : rate(), chance_.up_to(HoldKey::run)}; }
  void fill(EndMotion& c) { c = {motion_id(), chance_.up_to(HoldKey::run)}; }
  void fill(SetMotionTable& c) { c = {table()}; }
  void fill(MoveToObject& c) { c = {other(), options(), token()}; }
  void fill(MoveToPosition& c) { c = {position(), options(), token()}; }
  void fill(TurnToObject& c) { c = {other(), options(), token()}; }
  void fill(TurnToHeading& c) { c = {heading(), options(), token()}; }
  void fill(StickTo& c) { c = {other()}; }
  void fill(ConstrainTo& c) { c = {position(), distance(10), distance(30)}; }
  void fill(InterpolateTo& c) { c = {pose(), coin()}; }
  void fill(SetTarget& c) { c = {other(), distance(2), duration(1), chance_.below(2)}; }
  void fill(SetTargetQuantum& c) { c = {duration(1)}; }
  void fill(AddDetector& c) {
    c = {chance_.below(3), amount(15, limits::max_search_radius), coin() ? other() : 0};
  }
  void fill(RemoveDetector& c) { c = {chance_.below(3)}; }
  void fill(Observe& c) {
    c = {amount(40, limits::max_search_radius), duration(2)};
    if (coin()) c.keep_range = amount(50, limits::max_search_radius);
    if (chance_.one_in(3)) c.ignored = Kinds::from_bits(chance_.below(256));
  }
  void fill(Forget& c) { c = {other()}; }
  void fill(SetViewer& c) { c = {chance_.one_in(3), coin()}; }
  void fill(SetFlags& c) {
    c = {flags(), flags()};
    if (coin()) (coin() ? c.with : c.without).set(Flag::ethereal);
  }
  void fill(SetRunRate& c) { c = {amount(3, limits::max_rate)}; }
  void fill(SetScale& c) { c = {std::max(limits::min_scale, amount(3, limits::max_scale))}; }
  void fill(SetShape& c) { c = {ShapeId{chance_.below(scenario_.shapes.size())}}; }
  void fill(Admit& c) { c = {coin() ? other() : 0, !chance_.one_in(3)}; }
  void fill(SetMaterial& c) { c = {amount(1, 1), amount(1, 1)}; }
  void fill(SetMissileTarget& c) { c = {other()}; }
  void fill(SetLifetime& c) { c = {coin() ? std::optional(duration(3)) : std::nullopt}; }
  void fill(SetUserValue& c) { c = {chance_.word()}; }

  const formats::Scenario& scenario_;
  const std::vector<Position>& spots_;
  Chance& chance_;
  std::uint32_t calm_ = chance_.among({8U, 60U, 100'000U});  // the odds against a hostile number
  std::vector<std::size_t> kinds_;
  std::uint32_t reports_ = 0;
};

}  // namespace

void populate(formats::Scenario& scenario, const std::vector<Position>& spots, Chance& chance) {
  Director director(scenario, spots, chance);
  for (const ObjectId id : director.ids) {
    const ObjectDef def = director.object();
    scenario.objects.push_back({id, def, director.table(def.kind)});
    if (chance.one_in(4)) continue;  // some are left idle
    scenario.script.add(
        {1 + chance.below(10), 15 + chance.below(60), Command{id, director.habit()}});
  }

  const std::uint32_t busiest = chance.among({2U, 4U, 12U});
  const std::uint32_t host_odds = chance.among({8U, 40U, 100'000U});
  ObjectId id = director.ids[0];
  for (std::uint32_t tick = 1; tick <= scenario.ticks; ++tick) {
    for (std::uint32_t left = chance.below(busiest); left > 0; --left) {
      if (chance.one_in(host_odds)) scenario.script.add({tick, 0, director.host_command()});
      if (!chance.one_in(3)) id = chance.among(director.ids);
      const Command command{id, director.action()};
      // An id is often used again at once, while others still watch its last holder.
      if (std::holds_alternative<Spawn>(command.action) && chance.one_in(3))
        scenario.script.add({tick, 0, Command{id, Despawn{}}});
      scenario.script.add({tick, 0, command});
    }
  }
}

}  // namespace cellstep::test
