// `cellstep diff`.
#include <fmt/format.h>

#include "cellstep/storage.hpp"
#include "common/failure.hpp"
#include "console.hpp"
#include "subcommands.hpp"

namespace cellstep::cli {

int execute(const DiffOptions& options) {
  const std::size_t most = options.most.value_or(100);
  const World a = must_read(World::restore(options.a, {.threads = 1}));
  const World b = must_read(World::restore(options.b, {.threads = 1}));
  std::vector<Difference> differences = must(diff(a, b, most + 1));
  const bool more = differences.size() > most;
  if (more) differences.pop_back();
  std::string text;
  for (const auto& [object, field, in_a, in_b] : differences) {
    text +=
        fmt::format("{}: {}: {} -> {}\n", object == 0 ? "world" : fmt::format("object {}", object),
                    field, in_a, in_b);
  }
  print(text);
  if (more) note(fmt::format("there are more than these {} differences; see --most", most));
  return differences.empty() ? 0 : exit_differs;
}

}  // namespace cellstep::cli
