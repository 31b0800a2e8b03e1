#pragma once

#include "collision/transition.hpp"

namespace cellstep::physics {

/// How release 0.1 judged a claim, which its recordings need in order to replay: one straight
/// sweep, tilt and all. Making one changes nothing.
class Version1Claim {
 public:
  Version1Claim(const Object& object, const Pose& claim, float tolerance,
                const WorldGeometry& geometry, const ObjectLookup& others, Scratch& scratch);

  /// How far it got, and what it met. The verdict is the caller's to fill in.
  [[nodiscard]] const ClientMoved& summary() const { return summary_; }

  /// Moves the object as far as the sweep got.
  void commit(Object& object, const RuleContext& context) const;

 private:
  Transition sweep_;
  bool moves_ = false;
  ClientMoved summary_;
};

}  // namespace cellstep::physics
