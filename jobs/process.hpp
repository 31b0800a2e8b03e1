// What the executor needs to know of its process, and the standard library cannot tell it.
#pragma once

namespace cellstep::jobs {

/// How many CPUs the process may use. That is its main thread's affinity, whichever thread asks.
[[nodiscard]] unsigned process_cpu_count();

/// Gives the calling thread all those CPUs. A new thread has only those of the one that started it.
void use_process_cpus();

/// Call this before starting a thread that never ends.
void prepare_for_lasting_threads();

/// Whether this process was forked after that call, and so lacks those threads.
[[nodiscard]] bool lost_threads_to_fork();

}  // namespace cellstep::jobs
