// Snapshots with valid checksums, of states that no run reaches.
#include <cmath>

#include "cellstep/limits.hpp"
#include "core/tick/access.hpp"
#include "fixture.hpp"

namespace cellstep::test {
namespace {

using detail::BlockKind;
using detail::Scene;
using physics::Object;

struct BrokenState {
  ObjectId object;
  const char* reason;
  void (*spoil)(Object& o, Scene& scene);
};

#define SPOIL(edit) [](Object& o, [[maybe_unused]] Scene& scene) { (void)o, (edit); }

const std::vector<BrokenState> broken_states{
    {sample::runner, "object 1: pose.origin.x is out of range", SPOIL(o.pose.origin.x = NAN)},
    {sample::runner, "velocity.z is out of range", SPOIL(o.velocity.z = 1e30F)},
    {sample::runner, "pose.rotation is not of unit length", SPOIL(o.pose.rotation.x = 1)},
    {sample::runner, "contact_plane is not of unit", SPOIL(o.contact_plane.normal.z = 3)},
    {sample::runner, "kind is of no known kind", SPOIL(o.kind = Kind{200})},
    {sample::runner, "flags has an unknown member", SPOIL(o.flags = Flags::all())},
    {sample::runner, "scale", SPOIL(o.scale = 0)},
    {sample::runner, "fall_counter", SPOIL(o.fall_counter = 3)},
    {sample::runner, "agent.gait.turn: rate", SPOIL(o.agent->gait.turn.rate = 1e9F)},
    {sample::runner, "its cell is not", SPOIL(o.pose.cell = 0x01010001)},
    {sample::runner, "far from its cell", SPOIL(o.pose.origin.y = 5000)},
    {sample::runner, "contact cell is no cell", SPOIL(o.contact_cell = 0xA9B40050)},
    {sample::runner, "shadows is no cell", SPOIL(o.shadows.push_back(0xA9B40000))},
    {sample::runner, "lists another's child", SPOIL(o.extras->children.push_back(sample::crate))},
    {sample::runner, "its parent does not list it", SPOIL(o.extras->children.clear())},
    {sample::runner, "not among its target's voyeurs", SPOIL(o.voyeurs->erase(sample::chaser))},
    {sample::runner, "does not watch it", SPOIL(o.voyeurs->insert({77}))},
    {sample::runner, "observer: range", SPOIL(o.extras->observer->range = 1e6F)},
    {sample::runner, "the viewer does not exist", SPOIL(scene.viewer.id = 77)},
    {sample::runner, "clock: rate", SPOIL(scene.clock.rate = 0)},
    {sample::runner, "clock: carried", SPOIL(scene.clock.carried = -5)},
    {sample::runner, "event.data.reason is of no known kind",
     SPOIL(scene.outbox.record(1, 1, Refused{Refusal{99}}))},
    {sample::chaser, "options: speed", SPOIL(o.agent->move.options.speed = 1e4F)},
    {sample::chaser, "a plan, but no move", SPOIL(o.agent->move.kind = MoveKind::none)},
    {sample::sticker, "detectors[0]: radius", SPOIL(o.extras->detectors.list[0].radius = 1e5F)},
    {sample::sticker, "detectors are not in", SPOIL(o.extras->detectors.list[0].context = 2)},
    {sample::sticker, "actions", SPOIL(o.extras->actions.resize(7))},
    {sample::sword, "presence and its parent", SPOIL(o.presence = Presence::outside)},
    {sample::crate, "form a cycle",
     SPOIL((o.presence = Presence::attached, o.shadows.clear(),
            o.own_extras().attachment.parent = o.id(), o.extras->children.push_back(o.id())))},
    {sample::lost, "lost, but has no extras", SPOIL(o.extras.reset())},
    {sample::lost, "scatter.count", SPOIL(o.extras->wait.scatter.count = 1U << 30U)},
    {sample::lost, "awake, but is not resident", SPOIL(o.states.set(physics::State::awake))},
    {sample::pushed, "a creature, but has no agent", SPOIL(o.agent = nullptr)},
    {sample::swordsman, "no clip to play", SPOIL(o.animator->sequence.clips.clear())},
    {sample::swordsman, "not in its table", SPOIL(o.animator->sequence.clips[1].index = 99)},
    {sample::swordsman, "outside its clip", SPOIL(o.animator->sequence.position = 12)},
    {sample::swordsman, "animator: omega", SPOIL(o.animator->sequence.omega.x = 1e10F)},
    {sample::swordsman, "substate: speed", SPOIL(o.animator->substate.speed = 1e4F)},
    {sample::swordsman, "style is not in", SPOIL(o.animator->style = motions::magic)},
    {sample::swordsman, "modifiers", SPOIL(o.animator->modifiers.resize(9))},
    {sample::swordsman, "no interpreter", SPOIL(o.states.clear(physics::State::has_interpreter))},
    {sample::runner, "rules is of no known kind", SPOIL(scene.rules = Rules{2})},
    {sample::runner, "its rules are not", SPOIL(scene.rules = Rules::shard)},
    {sample::runner, "its rules are not", SPOIL(o.states.set(physics::State::shard_rules))},
    {sample::client, "follows claims, but has none", SPOIL(o.extras->claims.reset())},
    {sample::client, "last claim is in no cell", SPOIL(o.extras->claims->last.cell = 0)},
    {sample::client, "last claim is far", SPOIL(o.extras->claims->last.origin.x = 1e5F)},
    {sample::client, "claims: velocity.y", SPOIL(o.extras->claims->velocity.y = 1e5F)},
    {sample::client, "claims.spent", SPOIL(o.extras->claims->spent = NAN)},
    {sample::client, "keep_range", SPOIL(o.extras->observer->keep_range = 1e6F)},
    {sample::client, "ignored", SPOIL(o.extras->observer->ignored = Kinds::all())},
    {sample::house, "guests are not in", SPOIL(o.extras->guests.push_back(sample::client))},
    {sample::house, "guests", SPOIL(o.extras->guests.resize(limits::max_guests + 1))},
    {sample::pilgrim, "nearer_at", SPOIL(o.agent->move.nearer_at = NAN)},
};

#undef SPOIL

TEST(StateChecks, RefuseEachBrokenStateAndNameItsFault) {
  for (const auto& [id, reason, spoil] : broken_states) {
    World world = sample::make_world();
    if (id >= sample::villager) sample::add_version2(world);
    Scene& scene = detail::Access::engine(world).scene;
    spoil(scene.objects[scene.objects.slot_of(id)], scene);
    EXPECT_THAT(message_of(World::restore(must(world.save()), small_def())), HasSubstr(reason));
  }
}

TEST(StateChecks, RefuseBlocksThatDoNotFitTogether) {
  const Bytes whole = must(sample::make_world().save());
  const auto reason = [&](BlockKind chosen, void (*edit)(Bytes&)) {
    return message_of(World::restore(
        rewritten(whole, detail::FileKind::snapshot,
                  [&](BlockKind kind, Bytes& content) { kind == chosen ? edit(content) : void(); }),
        small_def()));
  };
  const auto empty = [](Bytes& bytes) { bytes.clear(); };
  EXPECT_THAT(reason(BlockKind::world, empty), HasSubstr("rate runs past the end"));
  EXPECT_THAT(reason(BlockKind::shapes, empty), HasSubstr("object 1: shape does not exist"));
  EXPECT_THAT(reason(BlockKind::ids, empty), HasSubstr("more objects than ids"));
  EXPECT_THAT(reason(BlockKind::objects, empty), HasSubstr("more ids than objects"));
  EXPECT_THAT(reason(BlockKind::ids, [](Bytes& bytes) { bytes[0] = 2; }), HasSubstr("ascending"));
  EXPECT_THAT(reason(BlockKind::objects, [](Bytes& bytes) { bytes[0] = 2; }),
              HasSubstr("another id"));
  EXPECT_THAT(reason(BlockKind::shapes, [](Bytes& bytes) { bytes[19] = 0xFF; }),
              HasSubstr("shape 0: spheres has more items than its block has bytes"));
  EXPECT_THAT(reason(BlockKind::events, [](Bytes& bytes) { bytes[4] = 0; }),
              HasSubstr("no known kind"));
}

}  // namespace
}  // namespace cellstep::test
