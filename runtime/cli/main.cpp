#include <csignal>

#include "console.hpp"
#include "formats/failure.hpp"
#include "subcommands.hpp"

void cellstep::cli::execute(const PrintOptions& options) { print(options.text); }

int main(int argc, char** argv) {
  using namespace cellstep;
  std::signal(SIGXFSZ, SIG_IGN);  // a file over its size limit is a failed write like any other
  const Result<> result = formats::caught([&] {
    std::visit([](const auto& options) { cli::execute(options); },
               cli::parse_arguments(argc, argv));
  });
  cli::raise_deferred_signal();
  if (result) return 0;
  cli::note(result.error().message);
  const ErrorCode code = result.error().code;
  return code == ErrorCode::io || code == ErrorCode::out_of_memory ? cli::exit_failure
                                                                   : cli::exit_bad_input;
}
