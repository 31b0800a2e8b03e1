// The bytes of animations and motion tables, read one record at a time.
#include "support/motion_records.hpp"

#include "cellstep/limits.hpp"
#include "fixture.hpp"
#include "formats/text/json_reader.hpp"

namespace cellstep::dat::writer {
namespace {

using formats::JsonValue;
using test::sample_record;

// Each `expect_sample` compares what was read with its form in records.json.

std::uint32_t id_or_zero(JsonValue json, std::string_view key) {
  const std::optional<JsonValue> found = json.find(key);
  return found ? static_cast<std::uint32_t>(found->whole(0, ~0U)) : 0;
}

float number_or(JsonValue json, std::string_view key, float usual) {
  const std::optional<JsonValue> found = json.find(key);
  return found ? found->real() : usual;
}

/// An array of numbers that stops short leaves the rest at their usual values.
template <class T>
void expect_floats(const T& actual, std::optional<JsonValue> json) {
  using Floats = std::array<float, sizeof(T) / sizeof(float)>;
  auto expected = std::bit_cast<Floats>(T{});
  std::size_t next = 0;
  if (json) {
    for (const JsonValue number : *json) expected.at(next++) = number.real();
  }
  EXPECT_THAT(std::bit_cast<Floats>(actual),
              testing::Pointwise(testing::FloatNear(1e-7F), expected));
}

void expect_sample(const PositionFrame& frame, JsonValue json) { expect_floats(frame, json); }

void expect_sample(const HookDef& hook, JsonValue json) {
  constexpr std::array directions{"both", "forward", "backward"};
  const std::optional<JsonValue> direction = json.find("direction");
  const std::optional<JsonValue> ethereal = json.find("ethereal");
  EXPECT_EQ(hook.frame, id_or_zero(json, "frame"));
  EXPECT_EQ(hook.kind == HookKind::attack ? "attack" : "ethereal",
            json.find("hook").value().string());
  EXPECT_EQ(directions.at(static_cast<std::size_t>(hook.direction)),
            direction ? direction->string() : "both");
  EXPECT_EQ(hook.ethereal, ethereal && ethereal->boolean());
  EXPECT_EQ(hook.attack.part, id_or_zero(json, "part"));
  expect_floats(std::array{hook.attack.left_x, hook.attack.left_y}, json.find("left"));
  expect_floats(std::array{hook.attack.right_x, hook.attack.right_y}, json.find("right"));
  EXPECT_EQ(hook.attack.radius, number_or(json, "radius", 0));
  EXPECT_EQ(hook.attack.height, number_or(json, "height", 0));
}

void expect_sample(const ClipDef& clip, JsonValue json) {
  EXPECT_EQ(clip.animation, id_or_zero(json, "animation"));
  EXPECT_EQ(clip.low, static_cast<int>(number_or(json, "low", 0)));
  EXPECT_EQ(clip.high, static_cast<int>(number_or(json, "high", -1)));
  EXPECT_EQ(clip.rate, number_or(json, "rate", 30));
}

void expect_sample(const StyleDef& style, JsonValue json) {
  EXPECT_EQ(style.style, id_or_zero(json, "style"));
  EXPECT_EQ(style.default_substate, id_or_zero(json, "default"));
}

void expect_sample(const MotionEntryDef& entry, JsonValue json);
void expect_sample(const AnimationDef& animation, JsonValue json);

template <class Item>
void expect_samples(const std::vector<Item>& items, std::optional<JsonValue> list) {
  ASSERT_EQ(items.size(), list ? list->size() : 0);
  if (!list) return;
  auto item = items.begin();
  for (const JsonValue json : *list) {
    SCOPED_TRACE(json.place());
    expect_sample(*item++, json);
  }
}

void expect_sample(const MotionEntryDef& entry, JsonValue json) {
  constexpr MotionId ordinal = 0x00FF'FFFF;
  EXPECT_EQ(entry.style, id_or_zero(json, "style") & ordinal);
  EXPECT_EQ(entry.from, id_or_zero(json, "from") & ordinal);
  EXPECT_EQ(entry.motion, id_or_zero(json, "to") | (id_or_zero(json, "motion") & ordinal));
  expect_samples(entry.clips, json.find("clips"));
  expect_floats(entry.velocity, json.find("velocity"));
  expect_floats(entry.omega, json.find("omega"));
  EXPECT_EQ(entry.no_modifiers, json.find("no_modifiers").has_value());
  EXPECT_EQ(entry.from_default_only, json.find("from_default_only").has_value());
}

void expect_sample(const AnimationDef& animation, JsonValue json) {
  EXPECT_EQ(animation.id, id_or_zero(json, "id"));
  EXPECT_EQ(animation.frames, id_or_zero(json, "frames"));
  expect_samples(animation.position_frames, json.find("position_frames"));
  expect_samples(animation.hooks, json.find("hooks"));
}

TEST(MotionRecords, TheSamplesReadAsTheirJsonSays) {
  std::vector<AnimationDef> animations;
  animations.reserve(test::sample_animations.size());
  for (const std::uint32_t id : test::sample_animations) {
    animations.push_back(must(read_animation(sample_record(id))));
  }
  const MotionTableDef table = must(read_motion_table(sample_record(test::sample_table)));
  formats::Input input = formats::Input::open(test::sample_folder() / "records.json");
  formats::read_json(input, [&](JsonValue document) {
    expect_samples(animations, document.find("animations"));
    const JsonValue json = document.find("motion_tables").value().begin();
    EXPECT_EQ(table.id, id_or_zero(json, "id"));
    EXPECT_EQ(table.default_style, id_or_zero(json, "default_style"));
    expect_samples(table.styles, json.find("styles"));
    expect_samples(table.cycles, json.find("cycles"));
    expect_samples(table.modifiers, json.find("modifiers"));
    expect_samples(table.links, json.find("links"));
  });
  EXPECT_THAT(table.animations, IsEmpty());
}

/// Up to its count of cycles.
Packer table_head() { return Packer().u32(0x09000001).u32(motions::non_combat).u32(0); }

/// Of one frame without parts, up to its hooks.
Packer animation_head(std::size_t hooks) {
  return Packer().u32(0x03000001).u32(2).u32(0).u32(1).u32(hooks);
}

TEST(MotionRecords, TheBytesOfARunCycle) {
  Packer out = table_head().u32(1);
  out.array(Bytes{0x07, 0x00, 0x3D, 0x00, 0x01, 0x00, 0x01, 0x00});
  out.put(ClipDef{0x03000201, 0, -1, 10}).put(Vec3{0, 4, 0}).u32(0).u32(0);
  const MotionEntryDef run = must(read_motion_table(out.bytes)).cycles.at(0);
  EXPECT_EQ(run.style, 0x3DU);
  EXPECT_EQ(run.motion, 7U);
  EXPECT_THAT(run.clips, SizeIs(1));
  EXPECT_FALSE(run.no_modifiers || run.from_default_only);
  EXPECT_EQ(run.velocity, (Vec3{0, 4, 0}));
  EXPECT_EQ(run.omega, Vec3{});
}

TEST(MotionRecords, ALaterGroupOfLinksReplacesOneWithItsKey) {
  Packer out = table_head().u32(0).u32(0).u32(2);
  for (const MotionId to : {motions::walk, motions::run}) out.u32(0x003D0003).u32(1).u32(to).u32(0);
  EXPECT_THAT(must(read_motion_table(out.bytes)).links,
              ElementsAre(testing::Field(&MotionEntryDef::motion, motions::run)));
}

TEST(MotionRecords, HooksThatDoNothingAreSkippedWhole) {
  Packer out = animation_head(4);
  out.u32(5).u32(0).u8(1).u16(0x8001).u16(0x2345).align();  // the long form
  out.u32(0).u32(0);
  out.u32(3).u32(2).put(AttackCone{});  // of no direction
  out.u32(6).u32(1).u32(7);
  const AnimationDef animation = must(read_animation(out.bytes));
  ASSERT_THAT(animation.hooks, SizeIs(1));
  EXPECT_TRUE(animation.hooks[0].ethereal);
}

TEST(MotionRecords, EveryTruncationIsRefused) {
  const auto expect_refusals = [](std::uint32_t id, const auto& read) {
    const Bytes whole = sample_record(id);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const auto result = read(std::span(whole).first(size));
      ASSERT_FALSE(result) << hex(id) << " of " << size << " bytes";
      EXPECT_EQ(result.error().code, ErrorCode::bad_file);
      EXPECT_THAT(result.error().message, HasSubstr(size >= 4 ? hex(id) : "ends too soon"));
    }
  };
  for (const std::uint32_t id : test::sample_animations) expect_refusals(id, read_animation);
  expect_refusals(test::sample_table, read_motion_table);
}

TEST(MotionRecords, AMalformedAnimationIsRefusedWithTheCause) {
  const auto error = [](const Packer& out) { return error_of(read_animation(out.bytes)); };
  const auto head = [](std::size_t flags, std::size_t parts, std::size_t frames) {
    return Packer().u32(0x03000001).u32(flags).u32(parts).u32(frames);
  };
  EXPECT_EQ(error(head(0, 2, 0)), "animation 0x03000001: it has no frames");
  EXPECT_EQ(error(animation_head(1).u32(27).u32(0)),
            "animation 0x03000001: it has a hook of the unknown type 27");
  EXPECT_THAT(error(animation_head(0).u8(0)), HasSubstr("1 bytes are left over"));
  EXPECT_THAT(error(head(0, 0, ~0U).u32(0)), HasSubstr("a count of 4294967295"));
  EXPECT_THAT(error(head(0, ~0U, 1).u32(0)), HasSubstr("more than the record's 20 bytes"));
  EXPECT_THAT(error(head(1, 0, 1).put(Frame{{0, NAN, 0}}).u32(0)),
              AllOf(HasSubstr("position_frames[0]"), HasSubstr("finite")));
  EXPECT_THAT(error(head(0, 1, 1).put(Frame{{INFINITY, 0, 0}}).u32(0)), HasSubstr("finite"));
  EXPECT_THAT(error(animation_head(1).u32(3).u32(0).put(AttackCone{.radius = NAN})),
              AllOf(HasSubstr("radius"), HasSubstr("finite")));
  EXPECT_THAT(error({sample_record(test::sample_table)}), HasSubstr("not an animation's id"));
  constexpr std::size_t too_many = limits::max_animation_frames + 1;
  EXPECT_EQ(read_animation(head(0, 0, too_many).zeros(4 * too_many).bytes).error().code,
            ErrorCode::over_limit);
}

TEST(MotionRecords, AMalformedTableIsRefusedWithTheCause) {
  const auto error = [](const Packer& out) { return error_of(read_motion_table(out.bytes)); };
  EXPECT_EQ(error(table_head().u32(1).u32(0x003D0003).u32(1).put(ClipDef{.rate = NAN}).zeros(8)),
            "motion table 0x09000001: cycles[0]: clips[0]: rate is not a finite number");
  EXPECT_THAT(error(table_head().u32(~0U)), HasSubstr("a count of 4294967295"));
  EXPECT_THAT(error(table_head().zeros(13)), HasSubstr("1 bytes are left over"));
  EXPECT_THAT(error({sample_record(0x03000201)}), HasSubstr("not a motion table's id"));
}

}  // namespace
}  // namespace cellstep::dat::writer
