#include "save_scenario.hpp"

#include "common/failure.hpp"
#include "console.hpp"

namespace cellstep::cli {

void save_scenario(const formats::Scenario& scenario, const std::string& path,
                   const std::string& dat) {
  defer_signals();
  formats::FileOutput output(path);
  must(formats::write_scenario(scenario, output, dat));
  stop_if_signalled();
  output.commit();
}

}  // namespace cellstep::cli
