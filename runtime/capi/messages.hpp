// Commands and events: a C kind is the index of the C++ alternative.
#pragma once

#include <cstddef>

#include "cellstep/cellstep.h"
#include "cellstep/commands.hpp"

namespace cellstep::capi {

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
