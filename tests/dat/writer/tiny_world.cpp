#include "dat/writer/tiny_world.hpp"

#include "dat/writer/catalog.hpp"
#include "dat/writer/records.hpp"
#include "formats/workloads/builtin_assets.hpp"

namespace cellstep::dat::writer {

TinyWorld::TinyWorld()
    : rock(gfx_obj_of(frustum(4, std::sqrt(0.5F), std::sqrt(0.5F), 1))),
      shell(gfx_obj_of(house_shell({}))),
      tree{.body = {.cylinders = {{{}, 0.5F, 6}}}},
      cairn{.parts = {{rock_id}, {rock_id, {{4, 0, 0}, upright(45)}, 2}}},
      room{{room_shape_of({})}},
      scene{{{.model = tree_id, .frequency = 0.2F, .spread_x = 9, .spread_y = 9, .max_scale = 2}}},
      region{.scene_lists = {{scene_id}}, .terrain_types = {{0}}},
      south{.environment = room_id,
            .frame = {{50, 50, -20}},
            .portals = {{3, 0, north_id & 0xFFFFU}},
            .visible = {north_id & 0xFFFFU},
            .statics = {{rock_id, {{53, 50, -20}}}}},
      north{.environment = room_id,
            .frame = {{50, 60, -20}, upright(180)},
            .portals = {{3, 0, south_id & 0xFFFFU}},
            .visible = {south_id & 0xFFFFU},
            .statics = {{rock_id, {{53, 60, -20}}}}},
      info{.statics = {{rock_id, {{100, 100, 0}}}, {cairn_id, {{130, 100, 0}}}},
           .buildings = {{{shell_id, {{12, 12, 0}}}}},
           .restrictions = {{0x80800001, 0x78080001}}} {}

Records TinyWorld::records() const {
  Records all;
  const auto add = [](auto& file, std::uint32_t record, const auto& value) {
    file[record] = encode(record, value);
  };
  add(all.portal, human_setup, Setup{.body = formats::human_shape()});
  add(all.portal, rock_id, rock);
  add(all.portal, shell_id, shell);
  add(all.portal, tree_id, tree);
  add(all.portal, cairn_id, cairn);
  add(all.portal, room_id, room);
  add(all.portal, scene_id, scene);
  add(all.portal, region_id, region);
  add(all.cell, south_id, south);
  add(all.cell, north_id, north);
  add(all.cell, info_id, info);
  add(all.cell, ground_id, ground);
  return all;
}

}  // namespace cellstep::dat::writer
