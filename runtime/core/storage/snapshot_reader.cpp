#include <algorithm>
#include <array>
#include "cellstep/limits.hpp"

#include "core/commands/streaming.hpp"
#include "core/storage/decoder.hpp"
#include "core/storage/snapshot.hpp"
#include "core/storage/state_checks.hpp"
#include "core/tick/access.hpp"

namespace cellstep::detail {
namespace {

/// Where a kind of block belongs in a snapshot, from 1 on; 0 if it has no place there.
std::size_t place_in_snapshot(BlockKind kind) {
  using enum BlockKind;
  constexpr std::array order{world, shapes,  shared_shapes, motion_tables,  landblocks,
                             ids,   objects, events,        end_of_snapshot};
  const auto found = std::find(order.begin(), order.end(), kind);
  return found != order.end() ? static_cast<std::size_t>(found - order.begin()) + 1 : 0;
}

/// Puts records into a scene that began empty, so its slots are in the order of the ids.
class SceneLoader {
 public:
  explicit SceneLoader(Scene& scene) : scene_(scene) {}

  void load(const Block& block, std::uint32_t version) {
    const bool first = last_kind_ == BlockKind{};
    if (first != (block.kind == BlockKind::world) ||
        place_in_snapshot(block.kind) < place_in_snapshot(last_kind_)) {
      refuse_misplaced(block);
    }
    last_kind_ = block.kind;
    Decoder decoder(block.content(), version, &scene_, &shared);
    if (first) {
      take_world(decoder);
    } else if (!is_done()) {
      while (!decoder.at_end()) take_record(block.kind, decoder);
    }
    decoder.expect_end();
  }

  [[nodiscard]] bool is_done() const { return last_kind_ == BlockKind::end_of_snapshot; }

  SharedShapes shared;

  void finish() {
    if (filled_ != scene_.objects.slots()) refuse("it has more ids than objects");
    check_values(scene_);
    check_relations(scene_);
    for (Slot slot = 0; slot < filled_; ++slot) {
      scene_.index.relocate(slot, scene_.objects[slot], scene_.geometry);
      scene_.settle(slot, false);  // children have their poses already
    }
  }

 private:
  void take_world(Decoder& decoder) {
    decoder("clock", scene_.clock);
    decoder("random_state", scene_.random.state);
    decoder("viewer", scene_.viewer);
    decoder("selected_events", scene_.outbox.wanted);
    scene_.rules = Rules::retail;
    since<2>(decoder, "rules", scene_.rules);
  }

  void take_record(BlockKind kind, Decoder& decoder) {
    if (kind == BlockKind::shapes) {
      within("shape", scene_.shapes.size(),
             [&] { must_read(define_shape(scene_, decoder.take<ShapeDef>("shape"))); });
    } else if (kind == BlockKind::shared_shapes) {
      take_shared_shape(decoder, shared);
    } else if (kind == BlockKind::motion_tables) {
      const MotionTable table =
          must_read(MotionTable::build(decoder.take<MotionTableDef>("table")));
      must_read(define_motion_table(scene_, Access::built(table)));
    } else if (kind == BlockKind::landblocks) {
      take_landblock(decoder.take<LandblockDef>("landblock"));
    } else if (kind == BlockKind::ids) {
      take_id(decoder.take<ObjectId>("id"));
    } else if (kind == BlockKind::objects) {
      take_object(decoder);
    } else {
      // Moment 0 and author 0 put them before all that is raised from now on.
      scene_.outbox.log.entries.push_back({decoder.take<Event>("event"), 0, 0});
    }
  }

  void take_landblock(LandblockDef def) {
    if (def.id <= last_landblock_) refuse("the landblocks are not in ascending order");
    last_landblock_ = def.id;
    publish(scene_, Access::built(must_read(Landblock::build(std::move(def)))));
  }

  void take_id(ObjectId id) {
    if (id <= last_id_) refuse("the ids are not in ascending order");
    refuse_if(physics::check_count("objects", scene_.objects.size() + 1, limits::max_objects));
    last_id_ = id;
    scene_.create(id);
  }

  void take_object(Decoder& decoder) {
    if (filled_ == scene_.objects.slots()) refuse("it has more objects than ids");
    const Slot slot = filled_++;
    const ObjectId id = scene_.objects[slot].id();
    within("object", id, [&] {
      decoder.take_object(slot);
      if (scene_.objects[slot].id() != id) refuse("its record has another id");
    });
  }

  Scene& scene_;
  BlockKind last_kind_{};
  int last_landblock_ = -1;
  ObjectId last_id_ = 0;
  Slot filled_ = 0;
};

}  // namespace

SharedShapes read_snapshot(BlockReader& reader, Scene& scene) {
  SceneLoader loader(scene);
  while (!loader.is_done()) {
    const std::optional<Block> block = reader.next();
    if (!block) refuse("it is cut short");
    loader.load(*block, reader.version());
  }
  loader.finish();
  return std::move(loader.shared);
}

}  // namespace cellstep::detail
