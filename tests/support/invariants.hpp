// What must hold of any world between ticks, whatever it was asked to do.
#pragma once

#include <map>
#include <span>
#include <string>

#include "cellstep/world.hpp"

namespace cellstep::test {

/// Names an object whose state contradicts itself, another's or the index, or is empty.
std::string broken_invariant(const World& world);

/// Checks what each tick reports against the states before and after it.
class Auditor {
 public:
  /// The world must track changes, raise every kind of event, and have run no tick.
  explicit Auditor(const World& world);

  /// Call it after each tick, with that tick's commands. It names a fault, or is empty.
  [[nodiscard]] std::string audit(std::span<const Command> commands);

 private:
  using States = std::map<ObjectId, ObjectState>;

  [[nodiscard]] States read_states() const;
  [[nodiscard]] std::string audit_moves(std::span<const Command> commands, const States& now) const;
  [[nodiscard]] std::string audit_changes(const States& now) const;

  const World& world_;
  States before_;
};

}  // namespace cellstep::test
