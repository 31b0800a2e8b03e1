// The parallel phases of a tick. Each says what it reads of other objects; it writes only its own.
#pragma once

#include <span>

#include "cellstep/commands.hpp"
#include "core/tick/job_runner.hpp"
#include "core/tick/plan.hpp"

namespace cellstep::detail {

/// Applies a batch of commands as if one by one. Jobs share its local commands if there are
/// `min_to_share`, and read the handle, presence, size and parent of a target.
void run_commands(Scene& scene, JobRunner& runner, std::span<const Command> commands,
                  std::size_t min_to_share);

/// Works out each busy object's intent and reach. Reads a sticky target's cell and origin.
/// Rotations and reported velocities may change meanwhile, so no job reads those of another.
void steer_all(Scene& scene, Plan& plan, JobRunner& runner);

/// Moves the objects as if one by one in sweep order. Reads the live bodies within reach.
/// `grain` is the fewest movers that are worth a job.
void sweep_all(Scene& scene, Plan& plan, JobRunner& runner, std::size_t grain);

/// Runs the detection and targeting checks that are due. Reads pose, presence, flags and size.
void watch_all(Scene& scene, JobRunner& runner);

/// Runs MoveTo, animation and the position managers. Reads only which objects exist.
void manage_all(Scene& scene, JobRunner& runner);

/// Finds what entered and left each observer's view. Reads pose, presence and flags.
void find_sightings(Scene& scene, JobRunner& runner);

/// Delivers mail in rounds until none is left. Reads only which objects exist.
void drain_mail(Scene& scene, JobRunner& runner);

/// Serial: brings the index up to date with the step, and places interpolation's blips by id.
void finish_step(Scene& scene, JobRunner& runner);

}  // namespace cellstep::detail
