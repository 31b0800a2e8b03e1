// The portal file of a made-up world, and how its cell file picks from it.
#pragma once

#include "dat/writer/solids.hpp"
#include "dat/writer/world.hpp"
#include "support/chance.hpp"

namespace cellstep::dat::writer {

using test::Chance;

// Terrain types.
inline constexpr unsigned woodland = 1;
inline constexpr unsigned sea_water = 20;
inline constexpr unsigned scene_slots = 32;

/// The doors of each kind of room. Every other set of doors is one of these, turned.
inline constexpr std::array<unsigned, 6> room_kinds{0b0001, 0b0101, 0b0011, 0b1011, 0b1111, 0b0101};
inline constexpr std::size_t ramp_kind = 5;
inline constexpr float ramp_rise = 3;

class Catalog {
 public:
  explicit Catalog(const WorldPlan& plan) : plan_(plan) {}

  void write(const RecordSink& add) const;

  /// A catalog that picks from about 100 rooms and 200 pieces of furniture, so that one dungeon has
  /// a style of its own.
  [[nodiscard]] Catalog themed(Chance& chance) const;

  /// The plan of an Environment's one shape.
  static RoomPlan room_plan(std::uint32_t environment);
  [[nodiscard]] std::uint32_t any_room(std::size_t kind, Chance& chance) const;

  /// A house is one room of full width, of any kind but the ramp.
  static std::uint32_t house_room(std::size_t kind);
  static std::uint32_t house_model(std::size_t kind);

  /// A model of less than 0.9 m in radius: a mesh, a cylinder, or one that collides with nothing.
  [[nodiscard]] std::uint32_t any_furniture(Chance& chance) const;
  /// A model of any size.
  [[nodiscard]] std::uint32_t any_landmark(Chance& chance) const;

 private:
  WorldPlan plan_;
  std::uint32_t theme_ = 0;
  std::size_t variety_ = 1U << 20U;  ///< how many variants of each kind of room it picks from
};

}  // namespace cellstep::dat::writer
