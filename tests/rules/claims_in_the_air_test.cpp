// docs/rules/client-moves.md: what a claim in the air lets the next one do.
#include "sandbox.hpp"

namespace cellstep {
namespace {

ClientMoved claim(Sandbox& box, const Pose& pose, ClientVerdict verdict) {
  return box.order(1, ClientMove{pose, verdict, 0.1F, 8, 3}).client_move.value();
}

TEST(ClaimsInTheAir, LeaveNoWayThroughADoorThatShutsLater) {
  for (const Rules rules : both_rules) {
    Sandbox box(16, 0, rules);
    box.spawn(9, at(0, 0), {.mesh = scenes::solid_box({-9, -0.05F, 0}, {9, 0.05F, 9})},
              {.kind = Kind::item, .with = {Flag::ethereal}, .without = {Flag::gravity}});
    box.spawn(1, at(0, 0.7F), {.kind = Kind::player});
    box.run(16);
    ASSERT_TRUE(claim(box, at(0, 0.7F, 0.2F), ClientVerdict::refuse).arrived);
    box.run(6);
    box.order(1, Launch{{0, -5, 2}});
    box.run(13);
    box.order(9, SetFlags{.without = {Flag::ethereal}});
    box.run(4);
    ASSERT_LT(box.where(1).y, -1);
    EXPECT_FALSE(claim(box, at(0, 3), ClientVerdict::refuse).arrived);
    EXPECT_LT(box.where(1).y, -1);
  }
}

TEST(ClaimsInTheAir, GiveNoSupportWhenForced) {
  Sandbox box;
  box.spawn(1, at(0, 0), {.kind = Kind::player});
  box.run(16);
  for (const float height : {20.0F, 22.0F, 22.0F, 22.0F}) {
    EXPECT_EQ(claim(box, at(0, 0, height), ClientVerdict::force).fault, ClaimFault::too_high);
    box.run(3);
  }
}

}  // namespace
}  // namespace cellstep
