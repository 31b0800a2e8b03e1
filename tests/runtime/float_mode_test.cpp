// A host may have changed how floats round. It gets the same bits, and keeps its mode.
#include <gtest/gtest.h>

#include "common/failure.hpp"
#include "support/difference.hpp"
#include "support/lockstep.hpp"
#include "support/random_world.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>

namespace cellstep::test {
namespace {

constexpr unsigned flush_to_zero = 0x8040;  // both results and operands
constexpr unsigned usual_mode = _MM_MASK_MASK;

/// Runs `work` with the vector unit in a mode, and expects it to leave that alone.
template <class Work>
auto in_float_mode(unsigned mode, Work work) {
  _mm_setcsr(mode);
  auto result = work();
  const unsigned left = _mm_getcsr() & ~unsigned{_MM_EXCEPT_MASK};
  _mm_setcsr(usual_mode);
  EXPECT_EQ(left, mode);
  return result;
}

class HostFloatMode : public testing::TestWithParam<unsigned> {};

TEST_P(HostFloatMode, ChangesNoBit) {
  const auto as_host = [](auto work) { return in_float_mode(GetParam(), work); };
  const Rig rig = as_host([] { return Rig{"", jobs::make_executor(3), fine_grained}; });
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const formats::Scenario scenario = random_scenario(seed, 60);
    formats::Scenario rebuilt = scenario;
    for (Landblock& landblock : rebuilt.landblocks)
      landblock = must(as_host([&] { return Landblock::build(landblock.def()); }));
    World world = as_host([&] { return make_world(rebuilt, rig); });
    formats::ScenarioRunner player(rebuilt, world, EventKinds::all());
    Oracle oracle(scenario);
    while (world.tick() < scenario.ticks) {
      oracle.play_tick();
      ASSERT_TRUE(as_host([&] { return player.play_tick(); }));
      ASSERT_EQ(as_host([&] { return world.hash(); }), oracle.hash())
          << state_difference(oracle.scene(), detail::Access::engine(world).scene);
      ASSERT_EQ(event_difference(oracle.events(), world.events()), "");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, HostFloatMode,
                         testing::Values(usual_mode | _MM_ROUND_UP, usual_mode | _MM_ROUND_DOWN,
                                         usual_mode | _MM_ROUND_TOWARD_ZERO | flush_to_zero,
                                         usual_mode & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO |
                                                        _MM_MASK_OVERFLOW)));

}  // namespace
}  // namespace cellstep::test
#endif
