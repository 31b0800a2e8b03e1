#pragma once

#include <filesystem>

namespace cellstep::test {

/// The root of the repository.
std::filesystem::path source_folder();

}  // namespace cellstep::test
