#pragma once

#include <string>

#include "core/storage/failure.hpp"
#include "core/tick/access.hpp"

namespace cellstep::detail {

/// Runs `work` as `guarded` does, and turns a `Failure` into an error that names `place`.
template <class Work>
auto guarded_at(std::string_view place, Work&& work) -> decltype(work()) {
  return guarded([&]() -> decltype(work()) {
    try {
      return work();
    } catch (const Failure& failure) {
      return physics::located(std::string(place), failure.error());
    }
  });
}

}  // namespace cellstep::detail
