#include "common/os_files.hpp"

#include <cerrno>
#include <system_error>

#include "common/failure.hpp"

namespace cellstep {

void fail_to(const char* verb) {
  const std::string cause = std::generic_category().message(errno);
  throw Failure(ErrorCode::io, std::string("cannot ") + verb + ": " + cause);
}

}  // namespace cellstep
