// The shapes that landblocks share.
#include "definitions.hpp"
#include "handles.hpp"
#include "hosted_shape.hpp"
#include "sized.hpp"

using namespace cellstep;
using namespace cellstep::capi;

cellstep_status cellstep_shared_shape_build(const cellstep_shape_def* def,
                                            cellstep_shared_shape* shape) {
  return make_handle<HostedShape>(__func__, shape,
                                  [&] { return SharedShape::build(read_def(def)); });
}

cellstep_status cellstep_shared_shape_get_def(cellstep_shared_shape shape,
                                              cellstep_shape_def* def) {
  return guard(__func__, [&] {
    const Pinned<HostedShape> hosted(shape);
    Output(def, "def").write(hosted->def());
  });
}

cellstep_status cellstep_shared_shape_destroy(cellstep_shared_shape shape) {
  return destroy_handle<HostedShape>(__func__, shape);
}

cellstep_status cellstep_room_shape_build(const cellstep_room_shape_def* def,
                                          cellstep_room_shape* shape) {
  return make_handle<RoomShape>(__func__, shape, [&] { return RoomShape::build(read_def(def)); });
}

cellstep_status cellstep_room_shape_destroy(cellstep_room_shape shape) {
  return destroy_handle<RoomShape>(__func__, shape);
}
