// A file holds each shared shape once, ahead of the landblocks that refer to it by its hash.
#pragma once

#include <map>
#include <variant>

#include "core/state/encoder.hpp"

namespace cellstep::detail {

class Decoder;

using AnySharedShape = std::variant<SharedShape, RoomShape>;
/// By hash.
using SharedShapes = std::map<std::uint64_t, AnySharedShape>;

/// Adds the shapes that a publication uses.
void collect_shapes(const physics::BuiltLandblock& built, SharedShapes& shapes);
/// Adds those that the resident parts of a landblock use.
void collect_shapes(const physics::WorldGeometry::Block& block, SharedShapes& shapes);

/// A record is the hash, whether it is a room's shape, and the definition.
void put_shared_shape(Encoder& encoder, const SharedShapes::value_type& entry);
void take_shared_shape(Decoder& decoder, SharedShapes& shapes);

}  // namespace cellstep::detail
