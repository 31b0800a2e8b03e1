// The streamer.
#include "cellstep/streamer.hpp"

#include <atomic>
#include <utility>

#include "handles.hpp"
#include "hosted_files.hpp"
#include "sized.hpp"

namespace cellstep::capi {

/// A streamer, with a record of whether a call is using it.
struct HostedStreamer {
  explicit HostedStreamer(Streamer made) : streamer(std::move(made)) {}

  Streamer streamer;
  std::atomic<bool> in_use{false};
};

namespace {

/// The right to use a streamer, for a scope. It is refused, never waited for.
class StreamerUse {
 public:
  explicit StreamerUse(cellstep_streamer handle) : hosted_(handle) {
    if (hosted_->in_use.exchange(true))
      reject("another thread is using the streamer", CELLSTEP_BUSY);
  }
  StreamerUse(const StreamerUse&) = delete;
  StreamerUse& operator=(const StreamerUse&) = delete;
  ~StreamerUse() { hosted_->in_use = false; }

  Streamer* operator->() const { return &hosted_->streamer; }

 private:
  Pinned<HostedStreamer> hosted_;
};

cellstep_stream_event c_stream_event(const StreamEvent& event) {
  const bool failed = event.kind == StreamEventKind::failed;
  return {event.landblock, static_cast<cellstep_stream_event_kind>(event.kind),
          failed ? static_cast<cellstep_status>(event.error.code) : cellstep_status{CELLSTEP_OK},
          event.error.message.c_str()};
}

}  // namespace
}  // namespace cellstep::capi

using namespace cellstep;
using namespace cellstep::capi;

cellstep_status cellstep_streamer_def_init(cellstep_streamer_def* def, size_t size) {
  return guard(__func__, [&] {
    const StreamerDef usual;
    Output(def, "def", size)
        .write({.radius = usual.radius, .withdraw_after = usual.withdraw_after});
  });
}

cellstep_status cellstep_streamer_create(cellstep_data_files files,
                                         const cellstep_streamer_def* def,
                                         cellstep_streamer* streamer) {
  return make_handle<HostedStreamer>(__func__, streamer, [&] {
    const Pinned<HostedFiles> hosted(files);
    const cellstep_streamer_def from = read_sized(def, "def");
    return Streamer::create(hosted->files, {from.radius, from.withdraw_after});
  });
}

cellstep_status cellstep_streamer_destroy(cellstep_streamer streamer) {
  return destroy_handle<HostedStreamer>(__func__, streamer);
}

cellstep_status cellstep_streamer_follow(cellstep_streamer streamer, uint32_t id) {
  return guard(__func__, [&] { must(StreamerUse(streamer)->follow(id)); });
}

cellstep_status cellstep_streamer_unfollow(cellstep_streamer streamer, uint32_t id) {
  return guard(__func__, [&] { StreamerUse(streamer)->unfollow(id); });
}

cellstep_status cellstep_streamer_pin(cellstep_streamer streamer, uint16_t id) {
  return guard(__func__, [&] { must(StreamerUse(streamer)->pin(id)); });
}

cellstep_status cellstep_streamer_unpin(cellstep_streamer streamer, uint16_t id) {
  return guard(__func__, [&] { StreamerUse(streamer)->unpin(id); });
}

cellstep_status cellstep_streamer_adopt(cellstep_streamer streamer, cellstep_world world) {
  return inspect(__func__, world, [&](const World& w) { must(StreamerUse(streamer)->adopt(w)); });
}

cellstep_status cellstep_streamer_update(cellstep_streamer streamer, cellstep_world world) {
  return change(__func__, world, [&](World& w) { must(StreamerUse(streamer)->update(w)); });
}

cellstep_status cellstep_streamer_wait(cellstep_streamer streamer, cellstep_world world) {
  return change(__func__, world, [&](World& w) { must(StreamerUse(streamer)->wait(w)); });
}

cellstep_status cellstep_streamer_events(cellstep_streamer streamer, cellstep_stream_event* events,
                                         size_t capacity, size_t stride, size_t* count) {
  return guard(__func__, [&] {
    const StreamerUse use(streamer);
    OutputArray(events, capacity, stride, count).write(use->events(), c_stream_event);
  });
}
