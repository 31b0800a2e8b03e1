// The working memory of `run_commands`. None of it is state.
#pragma once

#include <cstdint>

#include "core/commands/judged_claim.hpp"
#include "jobs/memory.hpp"

namespace cellstep::detail {

/// A command, by its object and its place in its batch.
struct CommandPlace {
  ObjectId id;
  std::uint32_t index;
};

struct CommandBuffers {
  jobs::Vector<CommandPlace> serial;  ///< those that are not local, by object
  jobs::Vector<CommandPlace> spare;
  jobs::Vector<std::uint8_t> went_ahead;
  jobs::Vector<std::uint32_t> left;    ///< the indexes of those that did not
  jobs::Vector<std::uint32_t> claims;  ///< the indexes of those that are judged ahead
  jobs::Vector<JudgedClaim> judged;
  /// For how many more spans claims are not judged ahead, since that was mostly in vain.
  unsigned judging_pause = 0;

  [[nodiscard]] std::size_t bytes() const {
    return jobs::capacity_bytes(serial, spare, went_ahead, left, claims, judged);
  }
};

}  // namespace cellstep::detail
