// GDLE's spawn map: JSON with a list of weenies for each landblock.
#include <array>
#include <limits>

#include "formats/import/spawn_readers.hpp"
#include "formats/text/json_reader.hpp"
#include "formats/text/text.hpp"

namespace cellstep::formats {
namespace {

// ACE's guid for a static object is 0x7LLLLNNN: its landblock, and its number there.
constexpr ObjectId first_static_guid = 0x70000000;
constexpr unsigned static_number_bits = 12;

class SpawnMapReader {
 public:
  explicit SpawnMapReader(ImportState& state) : state_(state) {}

  void read_landblock(JsonValue entry) {
    const JsonValue value = member(entry, "value");
    const std::optional<JsonValue> weenies = optional_member(value, "weenies");
    if (!weenies) {
      // An empty list may be left out, but a misspelled one must not pass for that.
      for (const JsonValue other : value) {
        if (other.key() != "links" && other.key() != "desc") value.fail(R"(missing key "weenies")");
      }
      return;
    }
    weenies->expect(JsonType::array);
    for (const JsonValue weenie : *weenies) read_weenie(weenie);
  }

  void read_document(JsonValue document) {
    if (const auto landblocks = optional_member(document, "landblocks")) {
      landblocks->expect(JsonType::array);
      if (!document.find("value")) return;
    }
    if (!document.find("value")) {
      document.fail(R"(is not a spawn map: it has neither "landblocks" nor a landblock's "value")");
    }
    read_landblock(document);
  }

  [[nodiscard]] bool found_rows() const { return found_rows_; }

 private:
  /// Other keys are allowed, since editors add their own.
  static std::optional<JsonValue> optional_member(JsonValue object, std::string_view key) {
    object.expect(JsonType::object);
    std::optional<JsonValue> found;
    for (const JsonValue value : object) {
      if (value.key() != key) continue;
      if (found) value.fail("the key comes twice");
      found = value;
    }
    return found;
  }

  static JsonValue member(JsonValue object, std::string_view key) {
    if (const auto found = optional_member(object, key)) return *found;
    object.fail("missing key " + in_quotes(key));
  }

  static std::uint32_t id_in(JsonValue value) {
    return static_cast<std::uint32_t>(value.whole(0, std::numeric_limits<std::uint32_t>::max()));
  }

  static Pose pose_in(JsonValue position) {
    const JsonValue frame = member(position, "frame");
    const JsonValue origin = member(frame, "origin");
    const JsonValue angles = member(frame, "angles");
    const auto number = [](JsonValue object, const char* key) {
      return member(object, key).real();
    };
    return {id_in(member(position, "objcell_id")),
            {number(origin, "x"), number(origin, "y"), number(origin, "z")},
            {number(angles, "w"), number(angles, "x"), number(angles, "y"), number(angles, "z")}};
  }

  /// 0 if the id gives no guid, or gives one that an earlier weenie of this file has.
  [[nodiscard]] ObjectId guid_for(std::uint32_t id, const TableRow& row) const {
    ObjectId guid = id;
    if (id < first_static_guid) {
      if (id >> static_number_bits != 0) return 0;
      guid |= first_static_guid | ObjectId{landblock_of(row.spawn.pose.cell)} << static_number_bits;
    }
    const std::optional<SpawnTable::Slot> holder = state_.table.find(guid);
    return holder && state_.table[*holder].source.file == row.source.file ? 0 : guid;
  }

  void read_weenie(JsonValue weenie) {
    TableRow row{.spawn = {.pose = pose_in(member(weenie, "pos"))},
                 .source = state_.log.at(weenie.line())};
    if (const auto wcid = optional_member(weenie, "wcid")) row.wcid = id_in(*wcid);
    if (const auto id = optional_member(weenie, "id")) row.spawn.guid = guid_for(id_in(*id), row);
    state_.table.insert(row);
    found_rows_ = true;
  }

  ImportState& state_;
  bool found_rows_ = false;
};

}  // namespace

bool read_spawn_map(Input& input, ImportState& state) {
  static constexpr std::array<std::string_view, 1> streamed{"landblocks"};
  SpawnMapReader reader(state);
  read_json(
      input, [&](JsonValue document) { reader.read_document(document); }, streamed,
      [&](std::string_view /*list*/, JsonValue entry) { reader.read_landblock(entry); });
  return reader.found_rows();
}

}  // namespace cellstep::formats
