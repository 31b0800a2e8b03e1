// `cellstep replay`.
#include <fmt/format.h>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "console.hpp"
#include "formats/text/json_writer.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {
namespace {

std::string replay_json(const Replay& replay, std::uint64_t first_tick) {
  formats::JsonWriter json;
  json.open('{').key("from_tick").whole(first_tick).key("to_tick").whole(replay.world().tick());
  json.key("objects").whole(replay.world().object_count());
  json.key("hash").string(fmt::format("{:016x}", replay.world().hash()));
  json.key("same").boolean(!replay.first_difference());
  if (const auto tick = replay.first_difference()) json.key("first_difference").whole(*tick);
  json.key("cut_short").boolean(replay.cut_short());
  json.key("sampled").boolean(replay.is_sampled()).key("release").string(replay.release());
  formats::TextOutput output;
  json.close('}').end_line().flush(output);
  return output.text();
}

std::string replay_summary(const Replay& replay, std::uint64_t first_tick) {
  const World& world = replay.world();
  const auto difference = replay.first_difference();
  return fmt::format(
      "release  {}\nobjects  {}\nticks    from {} to {}\nresult   {}{}\nhash     {:016x}\n",
      replay.release(), world.object_count(), first_tick, world.tick(),
      difference ? fmt::format("tick {} differs from the recording", *difference)
                 : "every tick is as recorded",
      replay.is_sampled() ? ", by a sample of its objects" : "", world.hash());
}

}  // namespace

int execute(const ReplayOptions& options) {
  Replay replay = must_read(Replay::open(options.file, {.threads = options.threads.value_or(0)}));
  const std::uint64_t first_tick = replay.world().tick();
  while (must_read(replay.step()) && !replay.first_difference()) {
  }
  if (replay.cut_short()) {
    note(fmt::format("{}: it is cut short; its last whole tick is {}", options.file,
                     replay.world().tick()));
  }
  print(options.json ? replay_json(replay, first_tick) : replay_summary(replay, first_tick));
  return replay.first_difference() ? exit_differs : 0;
}

}  // namespace cellstep::cli
