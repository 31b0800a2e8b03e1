#include "jobs/cpu_quota.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

#include "jobs/executor.hpp"
#include "process.hpp"

namespace cellstep::jobs {
namespace {

// No quota is "max" in v2 and -1 in v1.
std::optional<unsigned> quota_of_group(const std::filesystem::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (std::ifstream v2(group / "cpu.max"); v2) {
    v2 >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>(std::min<std::int64_t>((quota - 1) / period + 1, max_workers));
}

}  // namespace

std::optional<unsigned> cpu_quota(const std::filesystem::path& root) {
  std::optional<unsigned> tightest;
  std::ifstream groups(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string name;
  while (std::getline(groups, id, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, name)) {
    const bool v2 = controllers.empty();
    if (!v2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const std::filesystem::path mount = root / (v2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
    // A container may see its own group at the mount point, whatever name it is told.
    for (auto group = std::filesystem::path(name).relative_path();; group = group.parent_path()) {
      if (const auto quota = quota_of_group(mount / group)) {
        tightest = std::min(*quota, tightest.value_or(*quota));
      }
      if (group.empty()) break;
    }
  }
  return tightest;
}

unsigned default_thread_count() {
  return std::clamp(process_cpu_count(), 1U, cpu_quota().value_or(max_workers));
}

}  // namespace cellstep::jobs
