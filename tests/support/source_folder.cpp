#include "support/source_folder.hpp"

namespace cellstep::test {

std::filesystem::path source_folder() { return CELLSTEP_SOURCE_FOLDER; }

}  // namespace cellstep::test
