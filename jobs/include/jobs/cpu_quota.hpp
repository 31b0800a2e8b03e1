#pragma once

#include <filesystem>
#include <optional>

namespace cellstep::jobs {

/// The tightest CPU quota of this process's cgroup (v1 or v2) and its ancestors, rounded up to
/// whole CPUs, if there is one. `root` is the folder that holds `proc` and `sys`.
[[nodiscard]] std::optional<unsigned> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace cellstep::jobs
