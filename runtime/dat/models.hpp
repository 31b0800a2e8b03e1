// From Setups and GfxObjs to shapes: docs/rules/data-files.md, section 7. All throw `Failure`.
#pragma once

#include "dat/reader.hpp"

namespace cellstep::dat {

/// A Setup, or a GfxObj as a Setup with that one part.
Setup setup_of(Reader& reader, std::uint32_t model);

Model build_model(Reader& reader, std::uint32_t id, Setup setup);

/// In the object's own axes, with its parts at rest, by ascending key.
std::vector<HoldingLocation> holding_locations_of(std::uint32_t id, const Setup& setup);

/// Why an id cannot name a model, if it cannot.
physics::Fault check_model_id(std::uint32_t id);

}  // namespace cellstep::dat
