// The arithmetic of steering.inl on plain floats.
#pragma once

#include "cellstep/movement.hpp"
#include "math/rotation.hpp"
#include "space/cell.hpp"

namespace cellstep::physics {

#include "managers/steering.inl"

}  // namespace cellstep::physics
