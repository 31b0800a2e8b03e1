#include "console.hpp"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "common/draft_file.hpp"
#include "common/failure.hpp"
#include "common/os_files.hpp"
#include "formats/text/output.hpp"

namespace cellstep::cli {
namespace {

std::atomic<int> deferred_signal = 0;

void write_error(const std::string& text) { std::fputs(text.c_str(), stderr); }

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (a == "-" || b == "-" || fs::is_other(a, error)) return false;
  const fs::path first = fs::weakly_canonical(fs::absolute(behind_links(a), error), error);
  return !error && first == fs::weakly_canonical(fs::absolute(behind_links(b), error), error);
}

}  // namespace

void print(std::string_view text) {
  formats::FileOutput output("-");
  output.write(text);
  output.commit();
}

void note(std::string_view message) { write_error(fmt::format("cellstep: {}\n", message)); }

void check_outputs_apart(const std::vector<std::string>& inputs,
                         const std::vector<std::string>& outputs) {
  const auto refuse = [](const std::string& message) {
    throw Failure(ErrorCode::invalid_argument, message);
  };
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    for (const std::string& input : inputs) {
      if (is_same_file(*output, input)) refuse(*output + ": is both an input and an output");
    }
    for (auto other = outputs.begin(); other != output; ++other) {
      if (*output == "-" && *other == "-") refuse("only one output can go to standard output");
      if (is_same_file(*output, *other)) refuse(*output + ": is given for two outputs");
    }
  }
}

void defer_signals() {
#if defined(_WIN32)
  // Windows restores the default by itself, so a second Ctrl+C ends the program at once.
  for (const int signal : {SIGINT, SIGBREAK}) {
    std::signal(signal, [](int raised) { deferred_signal = raised; });
  }
#else
  struct sigaction action {};
  action.sa_handler = [](int signal) { deferred_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // Each further write to a closed pipe signals again.
    action.sa_flags = signal == SIGPIPE ? 0 : static_cast<int>(SA_RESETHAND);
    struct sigaction old {};
    sigaction(signal, nullptr, &old);
    if (old.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
#endif
}

void stop_if_signalled() {
  if (deferred_signal != 0) throw Failure(ErrorCode::io, "interrupted");
}

void raise_deferred_signal() {
  if (deferred_signal == 0) return;
  std::signal(deferred_signal, SIG_DFL);
  std::raise(deferred_signal);
}

ProgressBar::ProgressBar(std::uint64_t total, std::string_view unit)
    : total_(total), unit_(unit), on_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::uint64_t done) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now < next_drawing_) return;
  next_drawing_ = now + std::chrono::milliseconds(100);
  constexpr std::size_t width = 40;
  const std::string bar(done * width / total_, '#');
  write_error(fmt::format("\r[{:.<{}}] {} {} of {}", bar, width, unit_, done, total_));
}

}  // namespace cellstep::cli
