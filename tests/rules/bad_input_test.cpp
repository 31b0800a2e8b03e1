// Bad input is an error that names its cause, and leaves the world as it was.
#include "cellstep/limits.hpp"
#include "sandbox.hpp"

namespace cellstep {
namespace {

template <class T>
void expect_error(const Result<T>& result, ErrorCode code, const std::string& cause) {
  ASSERT_FALSE(result) << cause;
  EXPECT_EQ(result.error().code, code) << result.error().message;
  EXPECT_NE(result.error().message.find(cause), std::string::npos) << result.error().message;
}

/// A world in the middle of a chase.
struct Guarded : Sandbox {
  Guarded() {
    spawn(1, at(0, 0));
    spawn(2, at(9, 0));
    order(1, MoveToObject{2});
    run();
  }
  void expect_refused(const Command& command, ErrorCode code, const std::string& cause) {
    const std::uint64_t hash = world.hash();
    expect_error(world.apply(command), code, cause);
    EXPECT_TRUE(world.apply_all(std::span(&command, 1)));
    EXPECT_EQ(world.hash(), hash) << cause;
  }
  void expect_invalid(const Command::Action& action, const std::string& cause) {
    expect_refused({std::holds_alternative<Spawn>(action) ? 3U : 1U, action},
                   ErrorCode::invalid_argument, cause);
  }
};

TEST(BadInput, ShapesParentsGuestsAndRulesAreChecked) {
  Guarded box;
  box.expect_refused({1, SetShape{ShapeId{9}}}, ErrorCode::unknown_shape, "no shape 9");
  box.expect_refused({3, Spawn{.parent = 9}}, ErrorCode::unknown_object, "no parent 9");
  box.expect_refused({3, Spawn{.parent = 3}}, ErrorCode::unknown_object, "no parent 3");
  box.expect_invalid(Spawn{.def = {.pose = {0, {97, 0, 0}}}, .parent = 1}, "origin.x");
  box.expect_invalid(Spawn{.flags = PlacementFlags::all()}, "flag");
  box.expect_invalid(SetRotation{{0, 0, 0, 0}}, "rotation");
  box.expect_invalid(ClientMove{.pose = at(0, 0), .max_speed = -1}, "max_speed");
  box.expect_invalid(ClientMove{.pose = at(0, 0), .max_rise = -1}, "max_rise");
  box.expect_invalid(Observe{.keep_range = 385}, "keep_range");
  expect_error(World::create({.rules = Rules{2}}), ErrorCode::invalid_argument, "rules");

  box.order(2, SetScale{10});
  const ShapeId huge = *box.world.define_shape(scenes::ball(20));
  EXPECT_FALSE(box.world.apply({2, SetShape{huge}})) << "it is too large at that scale";

  for (ObjectId guest = 1; guest <= limits::max_guests; ++guest) box.order(1, Admit{guest});
  box.expect_refused({1, Admit{0}}, ErrorCode::over_limit, "guests");
  EXPECT_TRUE(box.world.apply({1, Admit{5}})) << "it is a guest already";
}

TEST(BadInput, EveryNumberOfACommandIsChecked) {
  Guarded box;
  for (const float bad : {NAN, INFINITY, -INFINITY, 1e30F, -1e30F}) {
    const Pose here = at(0, 0);
    for (const Pose& pose : {at(bad, 0), at(0, bad), at(0, 0, bad), {first_cell, {}, {1, bad}}}) {
      const char* cause = pose.rotation == Quat{} ? "origin." : "rotation";
      for (const Command::Action& action : std::initializer_list<Command::Action>{
               Spawn{{.pose = pose}}, EnterWorld{pose}, SetPosition{pose}, ReportPosition{pose},
               ClientMove{pose}, InterpolateTo{pose},
               Attach{2, pose.origin == Vec3{} ? Vec3{} : Vec3{bad}, pose.rotation}}) {
        box.expect_invalid(action, cause);
      }
    }
    using Row = std::pair<Command::Action, const char*>;
    for (const auto& [action, cause] : std::initializer_list<Row>{
             {Spawn{{.scale = bad}}, "scale"},
             {Spawn{{.run_rate = bad}}, "run_rate"},
             {SetPosition{here, {}, {bad, 0, 1}}, "x_radius"},
             {SetPosition{here, {}, {0, bad, 1}}, "y_radius"},
             {ClientMove{.pose = here, .tolerance = bad}, "tolerance"},
             {ClientMove{.pose = here, .max_speed = bad}, "max_speed"},
             {ClientMove{.pose = here, .max_rise = bad}, "max_rise"},
             {Spawn{.scatter = {bad, 0, 1}}, "x_radius"},
             {Spawn{.scatter = {0, bad, 1}}, "y_radius"},
             {Spawn{.velocity = {0, 0, bad}}, "velocity.z"},
             {SetRotation{{1, bad}}, "rotation"},
             {Launch{{bad, 0, 0}}, "velocity.x"},
             {Observe{.keep_range = bad}, "keep_range"},
             {SetVelocity{{0, bad, 0}}, "velocity.y"},
             {SetSpin{{0, 0, bad}}, "spin.z"},
             {StartMotion{.speed = bad}, "speed"},
             {SetMotionRate{.rate = bad}, "rate"},
             {Jump{.extent = bad}, "extent"},
             {Jump{.speed = bad}, "speed"},
             {StartAction{1, bad}, "duration"},
             {MoveToObject{2, {.distance = bad}}, "distance"},
             {MoveToObject{2, {.min_distance = bad}}, "min_distance"},
             {MoveToObject{2, {.fail_distance = -std::fabs(bad)}}, "fail_distance"},
             {MoveToPosition{at(bad, 0).position()}, "origin.x"},
             {MoveToPosition{{}, {.walk_run_threshold = bad}}, "walk_run_threshold"},
             {TurnToObject{2, {.speed = bad}}, "speed"},
             {TurnToHeading{bad}, "heading"},
             {TurnToHeading{0, {.final_heading = bad}}, "final_heading"},
             {ConstrainTo{at(0, bad).position()}, "origin.y"},
             {ConstrainTo{.start = bad}, "start"},
             {ConstrainTo{.max = bad}, "max"},
             {SetTarget{2, bad}, "radius"},
             {SetTarget{2, 1, bad}, "quantum"},
             {SetTargetQuantum{bad}, "quantum"},
             {AddDetector{1, bad}, "radius"},
             {Observe{bad}, "range"},
             {Observe{1, bad}, "forget_after"},
             {SetRunRate{bad}, "run_rate"},
             {SetScale{bad}, "scale"},
             {SetMaterial{bad}, "friction"},
             {SetMaterial{0, bad}, "elasticity"},
             {SetLifetime{bad}, "seconds"}}) {
      box.expect_invalid(action, cause);
    }
  }
}

TEST(BadInput, MeaninglessRequests) {
  Guarded box;
  box.expect_invalid(Spawn{{.kind = Kind{99}}}, "kind");
  box.expect_invalid(Spawn{{.scale = 99}}, "size");
  box.expect_invalid(SetScale{0.01F}, "radius");
  box.expect_invalid(SetFlags{Flags::all()}, "flags");
  box.expect_invalid(SetPosition{at(0, 0), PlacementFlags::from_bits(8)}, "flags");
  box.expect_invalid(SetPosition{at(0, 0), {}, {1, 1, 257}}, "count");
  box.expect_invalid(SetPosition{{first_cell, {}, {0, 0, 0, 0}}}, "rotation");
  box.expect_invalid(ClientMove{at(0, 0), ClientVerdict{9}}, "if_blocked");
  box.expect_invalid(HoldMotions{Motion::turn_left}, "axis");
  box.expect_invalid(StartMotion{Motion::none}, "motion");
  box.expect_invalid(StopMotion{Motion{99}}, "motion");
  box.expect_invalid(StartMotion{.key = HoldKey{9}}, "key");
}

TEST(BadInput, UnknownAndRepeatedIds) {
  Guarded box;
  box.expect_refused({7, FullStop{}}, ErrorCode::unknown_object, "object 7");
  box.expect_refused({0, Despawn{}}, ErrorCode::unknown_object, "object 0");
  box.expect_refused({1, Attach{7}}, ErrorCode::unknown_object, "parent 7");
  box.expect_refused({1, Spawn{}}, ErrorCode::duplicate_id, "in use");
  box.expect_refused({0, Spawn{}}, ErrorCode::duplicate_id, "id 0");
  box.expect_refused({3, Spawn{{.shape = ShapeId{5}}}}, ErrorCode::unknown_shape, "shape 5");
}

TEST(BadInput, Limits) {
  Guarded box;
  for (std::uint32_t n = 0; n < limits::max_detectors; ++n) box.order(1, AddDetector{n, 1, 2});
  box.expect_refused({1, AddDetector{999, 1, 2}}, ErrorCode::over_limit, "detectors");
  for (ObjectId n = 0; n < limits::max_bodies_in_one_spot; ++n) {
    box.spawn(100 + n, at(50, 50), {.kind = Kind::corpse});
  }
  box.expect_refused({1, SetPosition{at(50, 50)}}, ErrorCode::over_limit, "one spot");
  for (ObjectId n = 0; n < limits::max_attach_depth; ++n) box.order(101 + n, Attach{100 + n});
  box.expect_refused({100, Attach{1}}, ErrorCode::over_limit, "parents");
}

TEST(BadInput, ASubmittedCommandFailsByEvent) {
  Guarded box;
  ASSERT_EQ(box.world.submit({1, Wake{}}), Submitted::queued);
  ASSERT_EQ(box.world.submit({1, SetScale{NAN}}), Submitted::queued);
  box.run();
  EXPECT_EQ(box.last<CommandFailed>(1).index, 1U);
  Guarded untouched;
  untouched.run();
  EXPECT_EQ(box.world.hash(), untouched.world.hash());
}

TEST(BadInput, WorldsShapesAndTime) {
  using enum ErrorCode;
  expect_error(World::create({.tick_rate = NAN}), invalid_argument, "tick_rate");
  expect_error(World::create({.threads = 1000}), over_limit, "threads");
  expect_error(World::create({.lanes = 0}), invalid_argument, "lanes");
  expect_error(World::create({.lane_capacity = 0}), invalid_argument, "lane_capacity");
  Guarded box;
  World& world = box.world;
  const std::uint64_t hash = world.hash();
  expect_error(world.advance(-1), invalid_argument, "elapsed");
  expect_error(world.advance(NAN), invalid_argument, "elapsed");
  expect_error(world.withdraw_cell(first_cell), invalid_argument, "0xA9B40001");
  expect_error(world.define_shape({.step_up = NAN}), invalid_argument, "step_up");
  expect_error(world.define_shape({.spheres = {{{}, 0}}}), invalid_argument, "spheres[0]");
  expect_error(world.define_shape(scenes::post(1, -1)), invalid_argument, "height");
  expect_error(world.define_shape({.gait = {.run = -1}}), invalid_argument, "gait.run");
  expect_error(world.define_shape({.spheres = std::vector(65, Sphere{{}, 1})}), over_limit, "65");
  expect_error(world.define_shape({.mesh = {{}, {{0, 1, 2}}}}), broken_geometry, "polygons[0]");
  EXPECT_EQ(world.hash(), hash);
}

TEST(BadInput, BrokenGeometry) {
  const auto expect_broken = [](const std::string& cause, void (*damage)(LandblockDef&, CellDef&),
                                ErrorCode code = ErrorCode::broken_geometry) {
    LandblockDef def = scenes::flat_ground();
    def.cells = {scenes::box_room()};
    damage(def, def.cells[0]);
    expect_error(Landblock::build(def), code, cause);
  };
  expect_broken("off the map", [](auto& def, auto&) { def.id = 0xFF00; });
  expect_broken("twice", [](auto& def, auto&) { def.cells.push_back(scenes::box_room()); });
  expect_broken("not an indoor cell", [](auto&, auto& room) { room.id = first_cell; });
  expect_broken("3 vertices", [](auto&, auto& room) { room.polygons[2] = {0, 1}; });
  expect_broken("polygons[2]: there is no", [](auto&, auto& room) { room.polygons[2][0] = 8; });
  expect_broken("no area", [](auto&, auto& room) { room.polygons[0] = {0, 1, 0}; });
  expect_broken("not flat", [](auto&, auto& room) { room.vertices[0].z = 1; });
  expect_broken("not convex", [](auto&, auto& room) { room.vertices[3] = {2, 2, 0}; });
  expect_broken("no volume", [](auto&, auto& room) { room = {.id = first_room}; });
  expect_broken("portals[0]", [](auto&, auto& room) { room.portals = {{{0, 1, 2}, 0x01010100}}; });
  expect_broken("visible", [](auto&, auto& room) { room.visible.emplace(1, first_cell); });
  expect_broken("not an outdoor", [](auto& def, auto&) { def.buildings = {{first_room}}; });
  expect_broken("entrance", [](auto& def, auto&) { def.buildings = {{first_cell, {}, {1}}}; });
  constexpr ErrorCode number = ErrorCode::invalid_argument;
  expect_broken(
      "heights[7]", [](auto& def, auto&) { def.terrain->heights[7] = NAN; }, number);
  expect_broken(
      "vertices[1]", [](auto&, auto& room) { room.vertices[1].x = INFINITY; }, number);
  expect_broken(
      "rotation", [](auto&, auto& room) { room.rotation.w = 0; }, number);
}

}  // namespace
}  // namespace cellstep
