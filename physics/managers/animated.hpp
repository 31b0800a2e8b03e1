// What its animation does to an object: docs/rules/animation.md, "Hooks" and "The queue".
#pragma once

#include "animation/animator.hpp"
#include "state/context.hpp"

namespace cellstep::physics {

/// Gives a new object its table. It has an agent and an animator, and is not yet in the world.
void set_up_animation(Object& object, const BuiltMotionTable& table, const RuleContext& context);
/// Puts another table in an animator, which may be new. The old one's motions must have finished.
void change_table(Object& object, const BuiltMotionTable& table, const RuleContext& context);
/// Ends what an object cannot go on with once its animator is taken.
void end_animation(Object& object, const RuleContext& context);

/// Whether a step would change the sequence, if the object is awake and not hidden.
[[nodiscard]] bool sequence_advances(const Object& object);

/// Advances the sequence. The translation is scaled, or zero off walkable ground.
/// Fast twin: `Walkers::play_sequences`.
Offset animation_offset(Object& object, float quantum, Notes& notes);
/// Carries out what that noted.
void apply_notes(Object& object, const Notes& notes, const RuleContext& context);

/// Removes the finished entries from the front of the queue.
void remove_finished_entries(Object& object, const RuleContext& context);
/// Abandons all but the looping clip, and every entry.
void flush_motions(Object& object, const RuleContext& context);

}  // namespace cellstep::physics
