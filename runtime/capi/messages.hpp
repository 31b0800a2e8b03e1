// Commands and events: a C kind is the index of the C++ alternative.
#pragma once

#include <array>
#include <cstddef>

#include "cellstep/cellstep.h"
#include "cellstep/commands.hpp"
#include "sized.hpp"

namespace cellstep::capi {

/// The size of `cellstep_command` as it was last released with each storage version, from 1 on.
inline constexpr std::array released_command_sizes{first_size<cellstep_command>};

/// Whether a command of this size comes from a program that was built before a storage version.
template <std::size_t Version>
constexpr bool predates(std::size_t size) {
  static_assert(Version - 1 <= released_command_sizes.size(),
                "add the last release's size to released_command_sizes");
  constexpr std::size_t before = released_command_sizes[Version - 2];
  static_assert(sizeof(cellstep_command) > before,
                "only its size tells an older program's command from a newer one's, so add a "
                "reserved uint64_t at the end of cellstep_command");
  return size <= before;
}

[[nodiscard]] Command from_c(const cellstep_command& command);
[[nodiscard]] cellstep_event to_c(const Event& event);

/// A caller's array of commands.
class CommandArray {
 public:
  CommandArray(const cellstep_command* first, std::size_t count, std::size_t stride);

  /// An error names the index.
  [[nodiscard]] Command at(std::size_t index) const;

 private:
  const cellstep_command* first_;
  std::size_t stride_;
};

}  // namespace cellstep::capi
