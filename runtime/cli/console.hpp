// What the subcommands share: messages, signals, the progress bar, and care for the user's files.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cellstep::cli {

/// Writes to standard output. Throws `Failure` if that fails.
void print(std::string_view text);

/// Writes `cellstep: message` on a line of standard error.
void note(std::string_view message);

/// Throws `Failure` if an output would replace an input or another output.
void check_outputs_apart(const std::vector<std::string>& inputs,
                         const std::vector<std::string>& outputs);

/// From now on, a signal to stop waits for `stop_if_signalled`, so that no draft of a file is left
/// behind. A second one takes effect at once.
void defer_signals();
/// Throws `Failure` if a deferred signal has come.
void stop_if_signalled();
/// Ends the process by the deferred signal, if there was one.
void raise_deferred_signal();

/// Shows how far a run has come, if standard error is a terminal, and clears itself away.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t total, std::string_view unit = "tick");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ProgressBar(ProgressBar&&) = delete;
  ProgressBar& operator=(ProgressBar&&) = delete;
  ~ProgressBar();

  void show(std::uint64_t done);

 private:
  std::uint64_t total_;
  std::string unit_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_drawing_{};
};

}  // namespace cellstep::cli
