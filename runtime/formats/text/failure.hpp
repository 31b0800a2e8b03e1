#pragma once

#include "common/failure.hpp"

namespace cellstep::formats {

using cellstep::caught;
using cellstep::Failure;
using cellstep::must;

}  // namespace cellstep::formats
