// Builds a landblock from its draft, without the parts that `Landblock::build` refuses.
#include <map>

#include "cellstep/limits.hpp"
#include "dat/landblocks.hpp"
#include "space/cell.hpp"
#include "space/shared_shapes.hpp"

namespace cellstep::dat {
namespace {

using namespace physics;

StaticDef static_of(const Placed& placed) {
  return {placed.model->shape, placed.pose, placed.scale};
}

bool blocks(const Placed& placed) { return placed.model->collides_as != CollidesAs::nothing; }

LandblockDef definition_of(LandblockDraft draft, ProblemLog& log) {
  std::vector<StaticDef>& statics = draft.def.statics;
  statics.reserve(draft.statics.size() + draft.scenery.size());
  for (const std::vector<Placed>* list : {&draft.statics, &draft.scenery}) {
    for (const Placed& placed : *list) {
      if (blocks(placed)) statics.push_back(static_of(placed));
    }
  }
  if (const Fault fault = check_count("statics", statics.size(), limits::max_statics)) {
    log.add(DataProblemKind::over_limit, {DataFile::cell, cell_in(draft.def.id, ground_record)},
            fault->message + "; the rest are left out");
    statics.resize(limits::max_statics);
  }
  return std::move(draft.def);
}

/// Builds each part alone to find those at fault, so that no rule of `Landblock::build` is
/// repeated here.
void drop_refused_parts(LandblockDraft& draft, ProblemLog& log) {
  LandblockDef& def = draft.def;
  const auto is_refused = [&](CellId record, const std::string& part, LandblockDef alone) {
    alone.id = def.id;
    const Result<Landblock> built = Landblock::build(std::move(alone));
    if (built) return false;
    throw_if_transient(built.error());
    log.add_dropped({DataFile::cell, record}, part, built.error());
    return true;
  };
  std::erase_if(def.cells, [&](const CellDef& cell) {
    return is_refused(cell.id, "the cell", {.cells = {cell}});
  });
  std::erase_if(def.buildings, [&](const BuildingDef& building) {
    return is_refused(cell_in(def.id, info_record), "a building", {.buildings = {building}});
  });
  std::map<CellId, const CellDef*> cells;
  for (const CellDef& cell : def.cells) cells[cell.id] = &cell;
  const auto is_gone = [&](CellId cell) { return !is_outdoor(cell) && !cells.contains(cell); };
  std::erase_if(def.restrictions, [&](const RestrictionDef& item) { return is_gone(item.cell); });
  const auto drop_statics = [&](std::vector<Placed>& list, unsigned outdoor_record) {
    std::erase_if(list, [&](const Placed& placed) {
      const CellId cell = placed.pose.cell;
      if (is_gone(cell) || !blocks(placed)) return true;
      const CellId record = is_outdoor(cell) ? cell_in(def.id, outdoor_record) : cell;
      const std::string name = "model " + hex(placed.model_id);
      // `build` would refuse this too, but not as being over a limit.
      if (const Fault fault = SharedAccess::built(placed.model->shape)->check_scale(placed.scale)) {
        log.add_dropped({DataFile::cell, record}, name, {ErrorCode::over_limit, fault->message});
        return true;
      }
      LandblockDef alone{.statics = {static_of(placed)}};
      if (!is_outdoor(cell)) alone.cells = {*cells.at(cell)};
      return is_refused(record, name, std::move(alone));
    });
  };
  drop_statics(draft.statics, info_record);
  drop_statics(draft.scenery, ground_record);
}

}  // namespace

Landblock load_landblock(Reader& reader, LandblockId id, DataCounts& counts) {
  ProblemLog& log = reader.log();
  Result<Landblock> built =
      Landblock::build(definition_of(draft_landblock(reader, id, counts), log));
  if (built) return *std::move(built);
  throw_if_transient(built.error());
  // The first draft was moved, not copied, since nearly every landblock builds at once.
  DataCounts counted_already;
  LandblockDraft draft = draft_landblock(reader, id, counted_already);
  drop_refused_parts(draft, log);
  return in_record({DataFile::cell, cell_in(id, ground_record)},
                   [&] { return must(Landblock::build(definition_of(std::move(draft), log))); });
}

}  // namespace cellstep::dat
