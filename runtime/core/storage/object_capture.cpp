#include "core/storage/object_capture.hpp"

#include <algorithm>

#include "core/state/encoder.hpp"
#include "core/storage/snapshot.hpp"
#include "jobs/sort_by_id.hpp"

namespace cellstep::detail {
namespace {

constexpr Slot slots_per_run = 1024;
/// More than all the fields of an object that are not in lists, so those need no check for room.
constexpr std::size_t object_room = 8192;
static_assert(2 * (sizeof(Object) + sizeof(physics::Agent) + sizeof(physics::Animator) +
                   sizeof(physics::Extras) + sizeof(physics::Claims)) <=
              object_room);

void resize_exactly(jobs::Vector<std::uint8_t>& bytes, std::size_t size) {
  bytes.reserve(size);
  bytes.resize(size);
}

CELLSTEP_OUT_OF_LINE void grow_buffer(jobs::Vector<std::uint8_t>& bytes) {
  resize_exactly(bytes, bytes.size() + bytes.size() / 2 + 2 * object_room);
}

}  // namespace

/// Writes the bytes that `Encoder` does, several times as fast. Its address must not escape, so
/// that the cursor stays in a register.
class ObjectCapture::RunEncoder : public BasicEncoder<RunEncoder> {
 public:
  explicit RunEncoder(Run& run) : run_(run) { grow_at(0, run.bytes.empty()); }

  [[nodiscard]] std::size_t offset() const { return cursor_ - run_.bytes.data(); }

  CELLSTEP_INLINE void make_room() {
    if (cursor_ > last_with_room_) [[unlikely]] {
      grow_at(offset(), true);
    }
  }
  template <class T>
  CELLSTEP_INLINE void put_number(T value) {
    store_little_endian(cursor_, value);
    cursor_ += sizeof value;
  }
  CELLSTEP_INLINE void put_exists(physics::Handle handle) {
    if (handle) run_.references.push_back({handle, offset()});
    put_number(false);
  }
  [[nodiscard]] std::vector<physics::Voyeur>& sorted_voyeurs() const { return run_.voyeurs; }

 private:
  CELLSTEP_INLINE void grow_at(std::size_t used, bool is_full) {
    if (is_full) grow_buffer(run_.bytes);
    cursor_ = run_.bytes.data() + used;
    last_with_room_ = run_.bytes.data() + run_.bytes.size() - object_room;
  }

  Run& run_;
  std::uint8_t* cursor_ = nullptr;
  std::uint8_t* last_with_room_ = nullptr;
};

CELLSTEP_FLATTEN std::size_t ObjectCapture::encode_run(const Scene& scene, std::size_t number) {
  const ObjectStore& objects = scene.objects;
  const auto first = static_cast<Slot>(number * slots_per_run);
  const Slot end = std::min(objects.slots(), first + slots_per_run);
  runs_[number].references.clear();
  RunEncoder encoder(runs_[number]);
  for (Slot slot = first; slot < end; ++slot) {
    objects.prefetch_object(std::min(slot + 8, end - 1));
    prefetch_parts_to_encode(objects, std::min(slot + 4, end - 1));
    const Object& object = objects[slot];
    encoder.make_room();
    const std::size_t offset = encoder.offset();
    if (object.id() != 0) encoder.put(object);
    records_[slot] = {object.id(), object.handle.generation, static_cast<std::uint32_t>(number),
                      static_cast<std::uint32_t>(encoder.offset() - offset), offset};
  }
  return encoder.offset();
}

void ObjectCapture::fit_to(const Scene& scene) {
  records_.resize(scene.objects.slots());
  runs_.resize((records_.size() + slots_per_run - 1) / slots_per_run);
}

bool ObjectCapture::prepare_some(const Scene& scene) {
  fit_to(scene);
  if (prepared_ == runs_.size()) return true;
  // A trial run is the surest measure, and touches the pages too.
  const std::size_t used = encode_run(scene, prepared_);
  jobs::Vector<std::uint8_t>& bytes = runs_[prepared_++].bytes;
  if (bytes.size() < used + used / 32 + 2 * object_room ||
      bytes.size() > used + used / 4 + 2 * object_room) {
    bytes = jobs::Vector<std::uint8_t>(used + used / 8 + 2 * object_room);
  }
  return false;
}

void ObjectCapture::capture(const Scene& scene, jobs::Executor& executor) {
  fit_to(scene);
  executor.run(runs_.size(), [&](std::size_t job, unsigned /*worker*/) { encode_run(scene, job); });
  free_slots_ = records_.size() - scene.objects.size();
  prepared_ = 0;
  begin(scene.objects.size() > 0 ? Stage::sort : Stage::done, 0);
}

void ObjectCapture::begin(Stage stage, std::size_t next) {
  stage_ = stage;
  next_ = next;
}

std::optional<PackedBlock> ObjectCapture::pack_some(BlockPacker& packer) {
  switch (stage_) {
    case Stage::sort:
      jobs::sort_by_id(records_, spare_records_, [](const auto&, const auto&) { return false; });
      begin(Stage::references, 0);
      break;
    case Stage::references: resolve_some(); break;
    case Stage::ids: return pack_ids(packer);
    case Stage::objects: return pack_objects(packer);
    case Stage::done: break;
  }
  return std::nullopt;
}

void ObjectCapture::resolve_some() {
  for (int left = 4096; left > 0 && next_ < runs_.size(); --left) {
    Run& run = runs_[next_];
    if (run.references.empty()) {
      ++next_;
      continue;
    }
    const auto [handle, offset] = run.references.back();
    run.references.pop_back();
    const auto found = std::ranges::lower_bound(records_, handle.id, {}, &Record::id);
    const bool exists =
        found != records_.end() && physics::Handle{found->id, found->generation} == handle;
    run.bytes[offset] = exists ? 1 : 0;
  }
  if (next_ == runs_.size()) begin(Stage::ids, free_slots_);
}

PackedBlock ObjectCapture::pack_ids(BlockPacker& packer) {
  Encoder encoder;
  for (const std::size_t end = std::min(records_.size(), next_ + 65'536); next_ < end; ++next_) {
    encoder.put(records_[next_].id);
  }
  if (next_ == records_.size()) begin(Stage::objects, free_slots_);
  return packer.pack(BlockKind::ids, encoder.bytes());
}

PackedBlock ObjectCapture::pack_objects(BlockPacker& packer) {
  constexpr std::size_t full_block = 256U << 10U;  // bytes
  block_.clear();
  for (; next_ < records_.size() && block_.size() < full_block; ++next_) {
    const Record& record = records_[next_];
    const std::uint8_t* const first = runs_[record.run].bytes.data() + record.offset;
    block_.insert(block_.end(), first, first + record.size);
  }
  if (next_ == records_.size()) begin(Stage::done, 0);
  return packer.pack(BlockKind::objects, block_);
}

std::size_t ObjectCapture::bytes() const {
  std::size_t bytes = jobs::capacity_bytes(runs_, records_, spare_records_, block_);
  for (const Run& run : runs_)
    bytes += jobs::capacity_bytes(run.bytes, run.references, run.voyeurs);
  return bytes;
}

}  // namespace cellstep::detail
