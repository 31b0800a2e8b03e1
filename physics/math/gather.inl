// Moving between registers and memory, for simd.inl. Objects stay whole structs, which is what the
// rules want. Their fields arrive sixteen bytes at a time, and are transposed on the way.

using Row = std::array<IntV, 4>;

#if HWY_TARGET == HWY_SCALAR

template <class T>
CELLSTEP_ROW_LOADER Row load_rows(const T* const* each, std::size_t offset) {
  std::array<std::int32_t, 4> words;
  std::memcpy(words.data(), reinterpret_cast<const std::byte*>(each[0]) + offset, sizeof words);
  return {words[0], words[1], words[2], words[3]};
}

template <class T>
HWY_INLINE void store_rows(const Row& row, T* first, std::size_t offset) {
  const std::array words{hn::GetLane(row[0].raw), hn::GetLane(row[1].raw),
                         hn::GetLane(row[2].raw), hn::GetLane(row[3].raw)};
  std::memcpy(reinterpret_cast<std::byte*>(first) + offset, words.data(), sizeof words);
}

#else

/// Transposes each block of four lanes.
HWY_INLINE Row transposed(const Row& row) {
  const IntTag tag;
  const hn::Repartition<std::uint64_t, IntTag> pairs;
  const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(tag, row[0].raw, row[1].raw));
  const auto cd_low = hn::BitCast(pairs, hn::InterleaveLower(tag, row[2].raw, row[3].raw));
  const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(tag, row[0].raw, row[1].raw));
  const auto cd_high = hn::BitCast(pairs, hn::InterleaveUpper(tag, row[2].raw, row[3].raw));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, ab_low, cd_low)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_low, cd_low)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, ab_high, cd_high)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, ab_high, cd_high))};
}

/// A block from the first object, and one from the fifth if there is room.
template <class T, class Wholes = IntTag>
HWY_INLINE IntV load_blocks(const T* const* each, std::size_t offset) {
  const auto words = [](const T* object, std::size_t at) {
    return reinterpret_cast<const std::int32_t*>(reinterpret_cast<const std::byte*>(object) + at);
  };
  if constexpr (hn::MaxLanes(Wholes()) == 4) {
    return hn::LoadU(Wholes(), words(each[0], offset));
  } else {
    const hn::Half<Wholes> half;
    return hn::Combine(Wholes(), hn::LoadU(half, words(each[4], offset)),
                       hn::LoadU(half, words(each[0], offset)));
  }
}

template <class T, class Wholes = IntTag>
HWY_INLINE void store_blocks(const hn::Vec<Wholes>& blocks, T* first, std::size_t offset) {
  const auto words = [](T* object, std::size_t at) {
    return reinterpret_cast<std::int32_t*>(reinterpret_cast<std::byte*>(object) + at);
  };
  if constexpr (hn::MaxLanes(Wholes()) == 4) {
    hn::StoreU(blocks, Wholes(), words(first, offset));
  } else {
    const hn::Half<Wholes> half;
    hn::StoreU(hn::LowerHalf(half, blocks), half, words(first, offset));
    hn::StoreU(hn::UpperHalf(half, blocks), half, words(first + 4, offset));
  }
}

template <class T>
CELLSTEP_ROW_LOADER Row load_rows(const T* const* each, std::size_t offset) {
  return transposed({load_blocks(each, offset), load_blocks(each + 1, offset),
                     load_blocks(each + 2, offset), load_blocks(each + 3, offset)});
}

/// Writes sixteen bytes of each of the consecutive structs from `first`.
template <class T>
HWY_INLINE void store_rows(const Row& row, T* first, std::size_t offset) {
  const Row blocks = transposed(row);
  store_blocks(blocks[0].raw, first, offset);
  store_blocks(blocks[1].raw, first + 1, offset);
  store_blocks(blocks[2].raw, first + 2, offset);
  store_blocks(blocks[3].raw, first + 3, offset);
}

#endif

/// Reads a field of a register's worth of structs, named by that of the first:
///
///     const Gather bodies(pointers);
///     const Vec3 origin = bodies[bodies->pose.origin];
///
/// Offsets fold into constants, and fields of one row that are read with no store between them
/// share its loads.
template <class T>
class Gather {
 public:
  HWY_INLINE explicit Gather(const T* const* each) : each_(each), first_(each[0]) {}

  HWY_INLINE const T* operator->() const { return first_; }

  HWY_INLINE FloatV operator[](const float& field) const { return real(field, 0); }
  HWY_INLINE Vec3 operator[](const cellstep::Vec3& field) const {
    return {real(field, 0), real(field, 1), real(field, 2)};
  }
  HWY_INLINE Quat operator[](const cellstep::Quat& field) const {
    return {real(field, 0), real(field, 1), real(field, 2), real(field, 3)};
  }
  HWY_INLINE Plane operator[](const cellstep::Plane& field) const {
    return {{real(field, 0), real(field, 1), real(field, 2)}, real(field, 3)};
  }
  HWY_INLINE IntV operator[](const std::uint32_t& field) const { return word(field, 0); }
  template <class Enum>
  HWY_INLINE IntV operator[](const EnumSet<Enum>& field) const {
    return word(field, 0);
  }
  HWY_INLINE Mask operator[](const bool& field) const {
    return IntV(0) < ((word(field, 0) >> shift_of(field)) & 1);
  }

 private:
  static constexpr bool is_little_endian = std::endian::native == std::endian::little;

  template <class Field>
  HWY_INLINE std::size_t offset_of(const Field& field) const {
    return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&field) -
                                    reinterpret_cast<const std::byte*>(first_));
  }
  template <class Field>
  HWY_INLINE int shift_of(const Field& field) const {
    const auto byte = static_cast<int>(offset_of(field) % 4);
    return 8 * (is_little_endian ? byte : 3 - byte);
  }
  template <class Field>
  HWY_INLINE IntV word(const Field& field, std::size_t index) const {
    const std::size_t offset = offset_of(field);
    const std::size_t aligned = offset % 16 + sizeof field <= 16 ? offset / 16 * 16 : offset;
    const std::size_t start = aligned < sizeof(T) - 16 ? aligned : sizeof(T) - 16;
    const Row row = load_rows(each_, start);
    switch ((offset - start) / 4 + index) {
      case 0: return row[0];
      case 1: return row[1];
      case 2: return row[2];
      default: return row[3];
    }
  }
  template <class Field>
  HWY_INLINE FloatV real(const Field& field, std::size_t index) const {
    return from_bits(word(field, index));
  }

  const T* const* each_;
  const T* first_;
};

/// One register's worth of the columns of a run.
struct SimdCursor {
  std::size_t size = 0;
  std::size_t at = 0;

  [[nodiscard]] HWY_INLINE bool remain() const { return at < size; }
  HWY_INLINE void advance() { at += simd_width; }

  template <class T>
  [[nodiscard]] HWY_INLINE auto gather(const Column<T*>& from) const {
    return Gather<std::remove_const_t<T>>(&from[at]);
  }

  // clang-format off
  [[nodiscard]] HWY_INLINE FloatV get(const Column<float>& from) const { return hn::Load(Tag(), &from[at]); }
  [[nodiscard]] HWY_INLINE IntV get(const Column<std::int32_t>& from) const { return hn::Load(IntTag(), &from[at]); }
  [[nodiscard]] HWY_INLINE Vec3 get(const VectorColumns& from) const { return {get(from.x), get(from.y), get(from.z)}; }
  [[nodiscard]] HWY_INLINE Quat get(const QuatColumns& from) const { return {get(from.w), get(from.x), get(from.y), get(from.z)}; }
  [[nodiscard]] HWY_INLINE Mask get(const MaskColumn& from) const { return {hn::MaskFromVec(from_bits(get(from.bits)).raw)}; }

  HWY_INLINE void put(Column<float>& to, const FloatV& a) const { hn::Store(a.raw, Tag(), &to[at]); }
  HWY_INLINE void put(Column<std::int32_t>& to, const IntV& a) const { hn::Store(a.raw, IntTag(), &to[at]); }
  HWY_INLINE void put(VectorColumns& to, const Vec3& a) const { put(to.x, a.x); put(to.y, a.y); put(to.z, a.z); }
  HWY_INLINE void put(QuatColumns& to, const Quat& a) const { put(to.w, a.w); put(to.x, a.x); put(to.y, a.y); put(to.z, a.z); }
  HWY_INLINE void put(MaskColumn& to, const Mask& a) const { put(to.bits, bits_of(hn::VecFromMask(Tag(), a.raw))); }
  // clang-format on

  /// Adds the places at which a mask holds to a list.
  HWY_INLINE void pick(IndexList& picks, const Mask& mask) const {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), mask.raw, bits.data());
    picks.add(at, size - at < simd_width ? bits[0] & ((1U << (size - at)) - 1) : bits[0]);
  }
};
