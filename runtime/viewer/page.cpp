#include "viewer/page.hpp"

#include <fmt/format.h>

#include <set>

#include "cellstep/limits.hpp"
#include "common/failure.hpp"
#include "formats/scenario/scenario.hpp"
#include "formats/text/names.hpp"
#include "ground.hpp"
#include "region.hpp"
#include "tracks.hpp"

namespace cellstep::viewer {
namespace {

constexpr char page_bytes[] = {
#include "page_text.inl"
};
constexpr std::string_view page_text(page_bytes, sizeof page_bytes);
constexpr std::string_view data_mark = "RUN_DATA";

/// JSON inside a script element. Without `<`, no string in it can end the element.
class ScriptOutput final : public formats::Output {
 public:
  explicit ScriptOutput(Output& page) : page_(page) {}

  void write(std::string_view text) override {
    for (std::size_t at = 0; (at = text.find('<')) != std::string_view::npos;) {
      page_.write(text.substr(0, at));
      page_.write("\\u003c");
      text.remove_prefix(at + 1);
    }
    page_.write(text);
  }

 private:
  Output& page_;
};

void write_strings(const std::vector<std::string>& strings, formats::JsonWriter& json) {
  json.open('[');
  for (const std::string& text : strings) json.string(text);
  json.close(']');
}

void write_shapes(std::span<const formats::NamedShape> shapes, const std::set<ShapeId>& shown,
                  formats::JsonWriter& json) {
  json.open('{');
  for (const ShapeId id : shown) {
    const auto index = static_cast<std::size_t>(id);
    if (index >= shapes.size()) continue;
    json.key(std::to_string(index)).open('{').key("name").string(shapes[index].name);
    write_collision_shape(shapes[index].def, json);
    json.close('}');
  }
  json.close('}');
}

}  // namespace

struct Page::Parts {
  Caption caption;
  RegionChoice choice;
  std::optional<Region> region{};
  std::vector<std::string> remarks{};
  Tracks tracks{};
  GroundWatch ground{};
  std::set<ShapeId> shapes_shown{};
  formats::JsonWriter json{};
  formats::TextOutput frames{};
  std::size_t max_shown = 0;
  std::size_t max_existing = 0;

  /// A region cuts only objects, so a world without any has none to speak of.
  [[nodiscard]] std::optional<Region> cut() const {
    return max_existing > 0 ? region : std::nullopt;
  }

  std::vector<ObjectState> objects_to_show(const World& world) const {
    std::vector<ObjectState> shown;
    for (const ObjectId id : world.object_ids()) {
      const ObjectState object = world.object(id).value();
      // One that leaves the world from the region is kept, to show what became of it.
      const bool is_kept = !region || (is_on_map(object) ? region->holds(object.pose.position())
                                                         : tracks.follows(id));
      if (!is_kept) continue;
      if (shown.size() == limits::max_view_objects) {
        throw Failure(
            ErrorCode::over_limit,
            fmt::format("the region holds over {} objects at tick {}; give a smaller --radius",
                        limits::max_view_objects, world.tick()));
      }
      shown.push_back(object);
    }
    return shown;
  }
};

Page::Page(Caption caption, const RegionChoice& choice) : parts_(std::make_unique<Parts>()) {
  parts_->caption = std::move(caption);
  parts_->choice = choice;
}

Page::~Page() = default;

bool Page::add_tick(const World& world, const PhaseTimes& phase_ms) {
  Parts& parts = *parts_;
  if (!parts.region) parts.region = choose_region(world, parts.choice);
  const std::vector<ObjectState> shown = parts.objects_to_show(world);
  parts.max_shown = std::max(parts.max_shown, shown.size());
  parts.max_existing = std::max(parts.max_existing, world.object_count());
  if (parts.region) parts.ground.watch_about(parts.region->landblock);
  for (const ObjectState& object : shown) {
    parts.shapes_shown.insert(object.shape);
    if (is_on_map(object)) parts.ground.watch_about(formats::landblock_of(object.pose.cell));
  }

  formats::JsonWriter& json = parts.json;
  json.wrap().open('{').key("tick").whole(world.tick()).key("time").rounded(world.time(), 4);
  json.key("objects").whole(world.object_count()).key("phase_ms").open('[');
  for (const double ms : phase_ms) json.rounded(ms, 4);
  json.close(']');
  parts.ground.write_frame(world, json);
  parts.tracks.write_frame(world, shown, json);
  json.close('}').flush(parts.frames);
  return parts.frames.text().size() < limits::max_view_bytes;
}

void Page::remark(std::string sentence) { parts_->remarks.push_back(std::move(sentence)); }

std::vector<std::string> Page::remarks() const {
  std::vector<std::string> all = parts_->remarks;
  if (const std::optional<Region> region = parts_->cut()) {
    all.push_back(fmt::format(
        "Cut to a square of {:.0f} m about landblock 0x{:04X}: up to {} of {} objects.",
        2 * region->radius, region->landblock, parts_->max_shown, parts_->max_existing));
  }
  return all;
}

void Page::write(std::span<const formats::NamedShape> shapes, formats::Output& output) const {
  const Caption& caption = parts_->caption;
  formats::JsonWriter json;
  json.open('{').key("title").string(caption.title).key("about").string(caption.about);
  write_shapes(shapes, parts_->shapes_shown, json.key("shapes"));
  write_strings(remarks(), json.key("remarks"));
  json.key("phases").open('[');
  for (const formats::Name& phase : formats::names_of(Phase{})) json.string(phase.text);
  json.close(']');
  if (const std::optional<Region> region = parts_->cut()) {
    json.key("region").open('{').key("x").rounded(region->middle.x, 2);
    json.key("y").rounded(region->middle.y, 2).key("radius").number(region->radius).close('}');
  }

  const std::size_t mark = page_text.find(data_mark);
  output.write(page_text.substr(0, mark));
  ScriptOutput script(output);
  json.key("frames").open('[').flush(script);
  script.write(parts_->frames.text());
  json.close(']').close('}').flush(script);
  output.write(page_text.substr(mark + data_mark.size()));
}

}  // namespace cellstep::viewer
