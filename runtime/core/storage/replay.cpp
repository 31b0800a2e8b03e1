#include <cmath>

#include "cellstep/limits.hpp"
#include "cellstep/storage.hpp"
#include "core/state/hash.hpp"
#include "core/storage/decoder.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/recorder.hpp"
#include "core/storage/snapshot.hpp"

namespace cellstep {
namespace detail {

class Replayer {
 public:
  Replayer(const std::string& path, World empty)
      : world(std::move(empty)), path_(path), reader_(ByteSource(path), FileKind::recording) {
    Scene& scene = Access::engine(world).scene;
    scene.version = reader_.version();
    shared_ = read_snapshot(reader_, scene);
  }

  [[nodiscard]] const std::string& release() const { return reader_.release(); }

  Result<bool> step() {
    return guarded([&] {
      if (!last_ || !*last_) return last_;
      last_ = out_of_memory();  // in case it does
      return last_ = guarded_at(path_, [&]() -> Result<bool> {
               bool ticked = false;
               within("tick", world.tick() + 1, [&] { ticked = play_tick(); });
               return ticked;
             });
    });
  }

  World world;
  std::optional<std::uint64_t> first_difference;
  bool cut_short = false;
  bool is_sampled = false;
  bool keeps_selection = false;  ///< of events, against the recorded ones
  std::optional<std::array<float, phase_count>> phase_ms;
  std::vector<std::vector<char>> shape_names;

 private:
  using Ids = std::vector<ObjectId>;

  /// Nothing is repeated until the whole tick has been read.
  bool play_tick() {
    reader_.renew_limit();
    std::vector<Block> calls;
    std::optional<Block> block;
    while ((block = reader_.next()) && block->kind == BlockKind::calls) {
      if (block->size > 0) calls.push_back(*std::move(block));
    }
    cut_short = !block;
    if (cut_short) return false;
    const bool sampled = block->kind == BlockKind::sampled_tick;
    const bool ticks = sampled || block->kind == BlockKind::tick;
    if (!ticks && block->kind != BlockKind::end_of_recording) refuse_misplaced(*block);
    if (!ticks) reader_.expect_end();

    Decoder decoder(block->content(), reader_.version());
    const auto elapsed = ticks ? decoder.take<std::optional<double>>("elapsed") : std::nullopt;
    const auto sample = sampled ? decoder.take<Ids>("sample") : Ids();
    refuse_if(physics::check_count("objects in a sample", sample.size(), limits::max_sample_size));
    const bool hashed = ticks || !decoder.at_end();  // a flight recording ends without one
    const auto hash = hashed ? decoder.take<std::uint64_t>("hash") : 0;
    decoder.expect_end();
    if (ticks) phase_ms.reset();
    for (const Block& some : calls) {
      Decoder next(some.content(), reader_.version(), nullptr, &shared_);
      while (!next.at_end()) repeat_call(next);
    }
    const std::uint64_t tick = world.tick() + 1;
    if (ticks) must_read(elapsed ? world.advance(*elapsed) : world.step());
    if (world.failed()) throw std::bad_alloc();
    is_sampled |= sampled;
    if (!hashed || first_difference) return ticks;
    const Scene& scene = Access::engine(world).scene;
    if ((sampled ? hash_sample(scene, sample) : world.hash()) != hash) first_difference = tick;
    return ticks;
  }

  /// A call that the world turned down was recorded too, and is turned down again.
  void repeat_call(Decoder& decoder) {
    switch (decoder.take<Call>("call")) {
      case Call::publish:
        world.publish(must_read(Landblock::build(decoder.take<LandblockDef>("landblock"))));
        return;
      case Call::withdraw_landblock:
        world.withdraw_landblock(decoder.take<LandblockId>("landblock"));
        return;
      case Call::withdraw_cell: world.withdraw_cell(decoder.take<CellId>("cell")); return;
      case Call::define_shape: world.define_shape(decoder.take<ShapeDef>("shape")); return;
      case Call::define_motion_table:
        world.define_motion_table(
            must_read(MotionTable::build(decoder.take<MotionTableDef>("table"))));
        return;
      case Call::apply: world.apply(decoder.take<Command>("command")); return;
      case Call::apply_all: world.apply_all(decoder.take<std::vector<Command>>("commands")); return;
      case Call::share_shape: return take_shared_shape(decoder, shared_);
      case Call::select_events: return take_selection(decoder);
      case Call::name_shapes: shape_names = decoder.take<decltype(shape_names)>("names"); return;
      case Call::phase_ms: return take_phase_ms(decoder);
    }
    refuse("a call is of no known kind");
  }

  void take_selection(Decoder& decoder) {
    const auto kinds = decoder.take<EventKinds>("events");
    if (!keeps_selection) world.select_events(kinds);
  }

  void take_phase_ms(Decoder& decoder) {
    const auto times = decoder.take<std::array<float, phase_count>>("phase_ms");
    for (const float ms : times) {
      if (!std::isfinite(ms) || ms < 0) refuse("phase_ms is negative or not finite");
    }
    phase_ms = times;
  }

  std::string path_;
  BlockReader reader_;
  SharedShapes shared_;
  Result<bool> last_ = true;
};

}  // namespace detail

Result<Replay> Replay::open(const std::string& path, const WorldDef& def) {
  return detail::guarded_at(path, [&]() -> Result<Replay> {
    Result<World> world = World::create(def);
    if (!world) return world.error();
    return Replay(std::make_unique<detail::Replayer>(path, *std::move(world)));
  });
}

Replay::Replay(std::unique_ptr<detail::Replayer> replayer) : replayer_(std::move(replayer)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

Result<bool> Replay::step() { return replayer_->step(); }
const World& Replay::world() const { return replayer_->world; }
std::optional<std::uint64_t> Replay::first_difference() const {
  return replayer_->first_difference;
}
bool Replay::cut_short() const { return replayer_->cut_short; }
bool Replay::is_sampled() const { return replayer_->is_sampled; }
const std::string& Replay::release() const { return replayer_->release(); }

void Replay::select_events(EventKinds kinds) {
  replayer_->keeps_selection = true;
  replayer_->world.select_events(kinds);
}

std::optional<std::array<float, phase_count>> Replay::recorded_phase_ms() const {
  return replayer_->phase_ms;
}

std::vector<RecordedShape> Replay::shapes() const {
  const auto& defined = detail::Access::engine(replayer_->world).scene.shapes;
  const auto& names = replayer_->shape_names;
  std::vector<RecordedShape> all(defined.size());
  for (std::size_t id = 0; id < all.size(); ++id) {
    all[id].def = defined[id].def;
    if (id < names.size()) all[id].name.assign(names[id].begin(), names[id].end());
  }
  return all;
}

}  // namespace cellstep
