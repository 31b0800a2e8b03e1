#include "dat/motion_tables.hpp"

#include <algorithm>

#include "animation/motion_table.hpp"
#include "common/named_animations.hpp"
#include "core/tick/access.hpp"
#include "dat/models.hpp"
#include "dat/motion_records.hpp"

namespace cellstep::dat {
namespace {

/// Gives a record of the portal file to `parse`, once it has the id that it is filed under.
template <class Parse>
auto parse_whole(const Reader& reader, std::uint32_t id, const Parse& parse) {
  const Bytes bytes = reader.portal_record(id);
  return in_record({DataFile::portal, id}, [&] {
    Cursor(bytes).expect_id(id);
    return parse(bytes);
  });
}

/// The pose of each part when an object with this table is new.
std::vector<Frame> first_part_frames(const Reader& reader, const MotionTable& table) {
  const physics::BuiltMotionTable& built = *detail::Access::built(table);
  const MotionId style = built.def.default_style;
  const physics::Clip& clip = built.clips[built.cycle(style, built.default_of(style))->clips[0]];
  const auto frame = static_cast<std::uint32_t>(clip.rate < 0 ? clip.high : clip.low);
  return parse_whole(reader, clip.animation->id,
                     [&](ByteSpan record) { return parse_part_frames(record, frame); });
}

}  // namespace

AnimationDef load_animation(const Reader& reader, std::uint32_t id) {
  if (!is_animation_id(id)) {
    throw Failure(ErrorCode::invalid_argument, hex(id) + " is not an animation's id (0x03......)");
  }
  return parse_whole(reader, id, parse_animation);
}

MotionTable load_motion_table(Reader& reader, std::uint32_t id) {
  if (!is_motion_table_id(id)) {
    throw Failure(ErrorCode::invalid_argument,
                  hex(id) + " is not a motion table's id (0x09......)");
  }
  const RecordId record{DataFile::portal, id};
  MotionTableDef def = parse_whole(reader, id, parse_motion_table);
  for (const std::uint32_t named : animations_named_by(def)) {
    if (const Result<AnimationDef>& animation = reader.animation(named)) {
      def.animations.push_back(*animation);
    } else {
      reader.log().add_dropped(record, "animation " + hex(named), animation.error());
    }
  }
  Result<MotionTable> table = MotionTable::build(std::move(def));
  if (table) return *std::move(table);
  throw_if_transient(table.error());
  refuse(name_of(record) + ": " + table.error().message);
}

SharedShape posed_shape(Reader& reader, std::uint32_t model, const MotionTable& table) {
  const Model& at_rest = must(reader.model(model));
  if (at_rest.collides_as != CollidesAs::mesh) return at_rest.shape;
  Setup setup = setup_of(reader, model);
  const std::vector<Frame> frames = first_part_frames(reader, table);
  for (std::size_t part = 0; part < std::min(frames.size(), setup.parts.size()); ++part) {
    setup.parts[part].frame = frames[part];
  }
  return build_model(reader, model, std::move(setup)).shape;
}

SharedShape default_shape(Reader& reader, std::uint32_t model) {
  const Model& at_rest = must(reader.model(model));
  if (at_rest.motion_table == 0 || at_rest.collides_as != CollidesAs::mesh) return at_rest.shape;
  const Result<SharedShape> posed = attempt(
      [&] { return posed_shape(reader, model, must(reader.motion_table(at_rest.motion_table))); });
  if (posed) return *posed;
  reader.log().add_dropped({DataFile::portal, model}, "its motion table's pose", posed.error());
  return at_rest.shape;
}

}  // namespace cellstep::dat
