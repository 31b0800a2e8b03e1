#include "dat/cell_records.hpp"

#include "dat/portal_records.hpp"

namespace cellstep::dat {

static_assert(sizeof(Stab) == 32 && sizeof(EnvCell::Portal) == 8 && sizeof(RestrictionDef) == 8);

Ground Ground::parse(Cursor& in) {
  in.skip(4);  // whether it has an info, which the directory says too
  Ground ground;
  ground.words = in.read<decltype(words)>();
  ground.height_indexes = in.read<decltype(height_indexes)>();
  in.align();
  in.expect_end();
  return ground;
}

LandblockInfo LandblockInfo::parse(Cursor& in) {
  in.skip(4);  // the number of cells, which is too low in some retail landblocks
  LandblockInfo info{.statics = in.list<Stab>()};
  info.buildings.resize(in.bounded(in.u16(), 40));
  const std::uint16_t flags = in.u16();
  for (Building& building : info.buildings) {
    building.stab = in.read<Stab>();
    in.skip(4);
    building.doorways.resize(in.count(8));
    for (Doorway& doorway : building.doorways) {
      in.skip(2);  // flags
      doorway = in.read<Doorway>();
      in.skip_array(in.u16(), 2);  // cells seen
      in.align();
    }
  }
  if ((flags & 1U) != 0) {
    const std::uint16_t count = in.u16();
    in.skip(2);
    info.restrictions = in.array<RestrictionDef>(count);
  }
  in.expect_end();
  return info;
}

EnvCell EnvCell::parse(Cursor& in) {
  const std::uint32_t flags = in.u32();
  in.skip(4);  // the id again
  const std::uint8_t surfaces = in.u8();
  const std::uint8_t portals = in.u8();
  const std::uint16_t visible = in.u16();
  in.skip_array(surfaces, 2);
  EnvCell cell{.seen_outside = (flags & 1U) != 0};
  cell.environment = static_cast<std::uint32_t>(RecordKind::environment) + in.u16();
  cell.shape = in.u16();
  cell.frame = in.read<Frame>();
  cell.portals = in.array<Portal>(portals);
  cell.visible = in.array<std::uint16_t>(visible);
  if ((flags & 2U) != 0) cell.statics = in.list<Stab>();
  if ((flags & 8U) != 0) cell.restriction = in.u32();
  in.expect_end();
  return cell;
}

}  // namespace cellstep::dat
