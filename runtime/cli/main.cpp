#include <csignal>
#include <type_traits>

#include "common/failure.hpp"
#include "console.hpp"
#include "subcommands.hpp"

void cellstep::cli::execute(const PrintOptions& options) { print(options.text); }

int main(int argc, char** argv) {
  using namespace cellstep;
#if defined(SIGXFSZ)
  std::signal(SIGXFSZ, SIG_IGN);  // a file over its size limit is a failed write like any other
#endif
  const auto exit_code_of = [](const auto& options) {
    if constexpr (std::is_void_v<decltype(cli::execute(options))>) {
      cli::execute(options);
      return 0;
    } else {
      return cli::execute(options);
    }
  };
  const Result<int> result =
      caught([&] { return std::visit(exit_code_of, cli::parse_arguments(argc, argv)); });
  cli::raise_deferred_signal();
  if (result) return *result;
  cli::note(result.error().message);
  const ErrorCode code = result.error().code;
  return code == ErrorCode::io || code == ErrorCode::out_of_memory ? cli::exit_failure
                                                                   : cli::exit_bad_input;
}
