#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cellstep/commands.hpp"
#include "cellstep/events.hpp"
#include "cellstep/export.hpp"
#include "cellstep/flight_recorder.hpp"
#include "cellstep/landblock.hpp"
#include "cellstep/motion_table.hpp"
#include "cellstep/queries.hpp"
#include "cellstep/stats.hpp"
#include "cellstep/thread_pool.hpp"

namespace cellstep {

namespace detail {
struct Access;
struct Engine;
}  // namespace detail

/// A new world. Only `tick_rate`, `seed` and `rules` affect what happens in it.
struct WorldDef {
  double tick_rate = 30;   ///< steps a second
  std::uint64_t seed = 0;  ///< of scatter's random draws
  unsigned threads = 0;    ///< as for `ThreadPool::create`; ignored if there is a `pool`
  std::optional<ThreadPool> pool{};
  EventKinds events = EventKinds::all();  ///< the others cost nothing
  bool track_changes = false;             ///< fills `World::changes`
  bool profile = false;                   ///< fills `World::timings`
  std::uint32_t lanes = 8;                ///< for `World::submit`
  std::uint32_t lane_capacity = 8192;     ///< commands that a lane holds between two steps
  Rules rules = Rules::retail;
};

/// An object whose pose, velocities or contact changed.
struct Change {
  ObjectId object = 0;
  Pose pose{};
  Vec3 velocity{};  ///< as in `ObjectState`
  bool contact = false;
  Vec3 physics_velocity{};
  bool on_walkable = false;
  friend bool operator==(const Change&, const Change&) = default;
};

/// An object that entered or left an observer's view.
struct Sighting {
  ObjectId observer = 0;
  ObjectId object = 0;
  bool entered = true;
};

/// What `World::submit` did with a command.
enum class Submitted : std::uint8_t { queued, full };

/// Geometry, objects and a clock.
///
///     World world = *World::create({});
///     world.publish(*Landblock::build({.id = 0xA9B4, .terrain = TerrainDef{}}));
///     world.apply({1, Spawn{{.shape = human, .pose = {0xA9B40001, {10, 10, 0}}}}});
///     world.apply({1, MoveToPosition{{0xA9B40001, {20, 10, 0}}}});
///     world.step();
///
/// One thread at a time owns a world and may call anything. Const functions may be called from many
/// threads while no other function runs. `submit` may be called from any thread at any time.
class CELLSTEP_API World {
 public:
  /// An empty world, whose clock reads 100 s.
  [[nodiscard]] static Result<World> create(const WorldDef& def);

  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  // Geometry.

  /// Adds a landblock's terrain, cells and buildings, in place of any with the same ids. Its
  /// statics, if it has any, replace all those of the landblock, and so do its restrictions.
  /// Objects that were waiting for them are placed before the next command or step.
  Result<> publish(const Landblock& landblock);
  /// Removes all of a landblock's geometry. The objects in it become lost, and return to where
  /// they stood if the same geometry is published again.
  Result<> withdraw_landblock(LandblockId id);
  /// Removes one indoor cell. The objects in it become lost.
  Result<> withdraw_cell(CellId id);
  /// Checks a shape and keeps it for the life of the world.
  Result<ShapeId> define_shape(const ShapeDef& def);
  /// Keeps a table for the life of the world, under its id. Defining the same one again does
  /// nothing, and another with that id is a `duplicate_id`.
  Result<> define_motion_table(const MotionTable& table);

  // Commands.

  /// Carries out a command now. Its events come with those of the next step.
  Result<Outcome> apply(const Command& command);
  /// Carries out commands in order, faster than one by one. A faulty one is skipped, and raises
  /// `CommandFailed`. A long list may use the pool.
  Result<> apply_all(std::span<const Command> commands);
  /// Queues a command for the next step, without blocking. Each thread keeps to one lane, so its
  /// commands stay in order. A faulty one raises `CommandFailed`.
  [[nodiscard]] Submitted submit(const Command& command);
  /// The same, on a lane of the host's choosing, modulo their number. Lanes run in ascending order.
  [[nodiscard]] Submitted submit(std::uint32_t lane, const Command& command);

  // Time.

  /// Runs one tick of 1 / `tick_rate` seconds.
  Result<> step();
  /// Runs one tick of `elapsed` seconds, cut into steps by retail's quantum clock.
  Result<> advance(double elapsed);
  /// How many ticks have run.
  [[nodiscard]] std::uint64_t tick() const;
  /// The clock at the end of the last tick, in seconds.
  [[nodiscard]] double time() const;

  // What the last tick left. Each span is valid until the next tick begins.

  /// Its events and those of the commands before it, by object id, and for one object in order.
  [[nodiscard]] std::span<const Event> events() const;
  /// The objects that changed, by id, if `WorldDef::track_changes` is on.
  [[nodiscard]] std::span<const Change> changes() const;
  /// What entered and left each observer's view, by observer and then by object.
  [[nodiscard]] std::span<const Sighting> sightings() const;
  /// The submitted commands that it took, in the order in which it applied them.
  [[nodiscard]] std::span<const Command> applied() const;
  /// Its phases and jobs, if `WorldDef::profile` is on.
  [[nodiscard]] std::span<const Timing> timings() const;
  /// What it cost.
  [[nodiscard]] const TickStats& stats() const;
  /// Chooses the kinds of event to raise from now on.
  void select_events(EventKinds kinds);

  // Snapshots and recordings: docs/snapshots.md.

  /// A snapshot of the whole world, but for commands that wait in a lane.
  [[nodiscard]] Result<std::vector<std::uint8_t>> save() const;
  /// The same, in a file. A file that is already there is replaced whole, or not at all.
  Result<> save(const std::string& path) const;
  /// The world of a snapshot. Its tick rate, rules, random state and selection of events are the
  /// saved ones, whatever `def` says. What the last tick left is empty until the next.
  [[nodiscard]] static Result<World> restore(std::span<const std::uint8_t> snapshot,
                                             const WorldDef& def = {});
  /// The same, from a file.
  [[nodiscard]] static Result<World> restore(const std::string& path, const WorldDef& def = {});
  /// Starts to write the world, and all that changes it from now on, to a file for `Replay`.
  Result<> record(const std::string& path);
  /// Whether a recording is running. A failed write stops it, and does no harm to the world.
  [[nodiscard]] bool recording() const;
  /// Ends the recording, if any, and reports a write that failed. Destruction ends it silently.
  Result<> stop_recording();

  // The flight recorder: docs/operating.md.

  /// Starts to keep the world's last ticks in memory. This call takes about as long as a save.
  Result<> start_flight_recorder(const FlightRecorderDef& def = {});
  /// Writes those ticks as a recording, which replaces any file whole. Any thread may call this at
  /// any time, even on a world that has failed, and no tick waits for the file.
  Result<> write_flight_recording(const std::string& path) const;
  /// What the flight recorder holds.
  [[nodiscard]] FlightRecorderInfo flight_recorder_info() const;
  /// Discards the flight recorder, if any, and reports a failure that had stopped it.
  Result<> stop_flight_recorder();

  // Reads.

  /// How many objects exist, lost and attached ones included.
  [[nodiscard]] std::size_t object_count() const;
  /// Their ids, ascending.
  [[nodiscard]] std::vector<ObjectId> object_ids() const;
  /// An object's state, if it exists.
  [[nodiscard]] std::optional<ObjectState> object(ObjectId id) const;
  /// What an object is doing, if it exists and is a creature or has a motion table.
  [[nodiscard]] std::optional<MotionState> motion_state(ObjectId id) const;
  /// The move or turn that an object is making, if any.
  [[nodiscard]] std::optional<MoveState> move_state(ObjectId id) const;
  /// The objects that are attached to this one, ascending.
  [[nodiscard]] std::vector<ObjectId> children(ObjectId id) const;
  /// The objects that an observer knows, ascending: those that have entered and not left.
  [[nodiscard]] std::vector<ObjectId> known_to(ObjectId observer) const;
  /// The observers that know an object, ascending. The first call builds an index, which every tick
  /// then keeps up.
  [[nodiscard]] std::vector<ObjectId> observers_of(ObjectId id) const;
  /// The objects that watch this one, ascending.
  [[nodiscard]] std::vector<ObjectId> voyeurs(ObjectId id) const;
  /// The distance between two objects' bodies, as MoveTo measures it; negative if they overlap.
  [[nodiscard]] std::optional<float> gap_between(ObjectId a, ObjectId b) const;
  /// Whether a cell's geometry is published.
  [[nodiscard]] bool is_resident(CellId cell) const;
  /// A copy of what is resident in a landblock, from however many publications, if anything is.
  [[nodiscard]] std::optional<LandblockDef> geometry(LandblockId id) const;
  /// The batch of neighbours in which jobs handle an object, if it is resident. This is for
  /// diagnosis. It is not state, and may differ between two worlds with the same hash.
  [[nodiscard]] std::optional<std::uint32_t> batch_of(ObjectId id) const;
  /// A hash of everything that affects later ticks, but for commands that wait in a lane.
  [[nodiscard]] std::uint64_t hash() const;
  /// The memory that the world holds, its share of published geometry included.
  [[nodiscard]] std::size_t bytes() const;
  /// Whether memory ran out in the middle of a change. A failed world answers every later change
  /// with `out_of_memory`, reads as empty, and can only be destroyed.
  [[nodiscard]] bool failed() const;

  // Queries. They see only the cells that can be reached from where they start.

  /// Whether a straight line joins two points, past terrain, walls and the filter's solid objects.
  [[nodiscard]] Result<bool> line_of_sight(const Position& from, const Position& to,
                                           const Filter& filter = {}) const;
  /// Carries a sphere along `path` to the first thing that it meets. A radius of 0 is a ray.
  [[nodiscard]] Result<Cast> cast_sphere(const Position& from, const Vec3& path, float radius,
                                         const Filter& filter = {}) const;
  /// The objects within `radius` of a point and not behind a wall, nearest first and then by id.
  [[nodiscard]] Result<std::vector<Nearby>> objects_within(const Position& center, float radius,
                                                           const Filter& filter = {}) const;
  /// Those of them that reach into a wedge, `angle` degrees wide, about the heading of `apex`.
  [[nodiscard]] Result<std::vector<Nearby>> objects_in_cone(const Pose& apex, float range,
                                                            float angle,
                                                            const Filter& filter = {}) const;
  /// The first floor or terrain below a point. Outdoors, terrain counts even if it is above.
  [[nodiscard]] Result<Ground> ground_under(const Position& point) const;
  /// A point in the cell that holds it: any room of its landblock, or else outdoors. The cell is 0
  /// if none that is published does.
  [[nodiscard]] Result<Position> locate(const Position& point) const;
  /// Whether two objects overlap, or would if one were `margin` metres wider. Flags play no part.
  [[nodiscard]] Result<bool> are_touching(ObjectId a, ObjectId b, float margin = 0) const;
  /// What `apply` would report of a client's move, without making it.
  [[nodiscard]] Result<ClientMoved> try_move(ObjectId id, const ClientMove& move) const;

  // Batched queries. They run on the pool, and give the answers of the single calls in the order
  // asked. The first bad query fails the call and is named in the error. The output is then empty.

  /// `line_of_sight` for each query. `clear` is resized, and takes 1 or 0 for each.
  [[nodiscard]] Result<> line_of_sight_batch(std::span<const SightQuery> queries,
                                             std::vector<std::uint8_t>& clear,
                                             const Filter& filter = {}) const;
  /// `objects_within` for each query. What `lists` held is replaced.
  [[nodiscard]] Result<> objects_within_batch(std::span<const RadiusQuery> queries,
                                              NearbyLists& lists, const Filter& filter = {}) const;

 private:
  friend struct detail::Access;
  explicit World(std::unique_ptr<detail::Engine> engine);

  std::unique_ptr<detail::Engine> engine_;
};

/// The library's version, as `major.minor.patch`.
[[nodiscard]] CELLSTEP_API const char* version();

}  // namespace cellstep
