#include "formats/workloads/python_random.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <span>

namespace cellstep::formats {
namespace {

/// Matsumoto and Nishimura's seeding by an array (2002), of the seed's one or two words.
struct ArraySeeding {
  using result_type = std::uint32_t;

  template <class Word>
  void generate(Word* first, Word* last) const {
    const std::span state(first, last);
    const auto size = static_cast<std::uint32_t>(state.size());
    const auto folded = [&](std::uint32_t at) {
      return static_cast<std::uint32_t>(state[at] ^ state[at] >> 30U);
    };
    state[0] = 19650218;
    for (std::uint32_t at = 1; at < size; ++at) state[at] = 1812433253U * folded(at - 1) + at;

    std::uint32_t at = 1;
    const auto stir = [&](std::uint32_t factor, std::uint32_t addend) {
      state[at] = static_cast<std::uint32_t>((state[at] ^ folded(at - 1) * factor) + addend);
      if (++at < size) return;
      state[0] = state.back();
      at = 1;
    };
    for (std::uint32_t round = 0; round < size; ++round) {
      const std::uint32_t word = seed >> 32U == 0 ? 0 : round % 2;
      stir(1664525, static_cast<std::uint32_t>(seed >> (32 * word)) + word);
    }
    for (std::uint32_t round = 1; round < size; ++round) stir(1566083941, 0U - at);
    state[0] = 0x80000000;
  }

  std::uint64_t seed;
};

}  // namespace

PythonRandom::PythonRandom(std::uint64_t seed) {
  ArraySeeding seeding{seed};
  twister_.seed(seeding);
}

std::uint32_t PythonRandom::whole(std::uint32_t least, std::uint32_t most) {
  const std::uint32_t choices = most - least + 1;
  for (;;) {
    const auto draw = static_cast<std::uint32_t>(twister_() >> std::countl_zero(choices));
    if (draw < choices) return least + draw;
  }
}

double PythonRandom::within(double reach) {
  const auto high = static_cast<double>(twister_() >> 5U);
  const auto low = static_cast<double>(twister_() >> 6U);
  return -reach + 2 * reach * ((high * 0x1p26 + low) * 0x1p-53);
}

double python_round(double value, int digits) {
  std::array<char, 64> text{};
  const auto written = std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::fixed, digits);
  std::from_chars(text.data(), written.ptr, value);
  return value;
}

}  // namespace cellstep::formats
