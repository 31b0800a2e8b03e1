#pragma once

#include "jobs/batches.hpp"

namespace cellstep::detail {

/// How the discs of a batch lie against a larger one.
struct RingTest {
  jobs::MemberBits inside{};    ///< wholly
  jobs::MemberBits touching{};  ///< wholly or partly
  jobs::MemberBits indoors{};   ///< anywhere, by their tags
};

RingTest test_ring(const jobs::Batch& batch, std::uint32_t size, const jobs::Disc& ring);

}  // namespace cellstep::detail
