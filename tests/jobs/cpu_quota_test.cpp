#include "jobs/cpu_quota.hpp"

#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "jobs/executor.hpp"
#include "meeting.hpp"

namespace cellstep::jobs {
namespace {

class CpuQuota : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root); }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }

  const std::filesystem::path root =
      testing::TempDir() + "cellstep-cgroup-" + std::to_string(getpid());
};

TEST_F(CpuQuota, IsAbsentWithoutCgroups) { EXPECT_EQ(cpu_quota(root), std::nullopt); }

TEST_F(CpuQuota, IsRoundedUpToWholeCpus) {
  write("proc/self/cgroup", "0::/");
  for (const auto& [text, cpus] :
       {std::pair{"1000 100000", 1U}, {"200000 100000", 2U}, {"250000 100000", 3U}}) {
    write("sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cpu_quota(root), cpus) << text;
  }
}

TEST_F(CpuQuota, IsAbsentWhenUnlimitedOrUnreadable) {
  write("proc/self/cgroup", "0::/");
  for (const char* text : {"max 100000", "", "100000", "100000 0", "-1 100000"}) {
    write("sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cpu_quota(root), std::nullopt) << text;
  }
}

TEST_F(CpuQuota, IsTheTightestOfTheAncestors) {
  write("proc/self/cgroup", "0::/shard/world");
  write("sys/fs/cgroup/cpu.max", "max 100000");
  write("sys/fs/cgroup/shard/cpu.max", "400000 100000");
  write("sys/fs/cgroup/shard/world/cpu.max", "800000 100000");
  EXPECT_EQ(cpu_quota(root), 4U);
}

TEST_F(CpuQuota, ComesFromTheMountPointInAVersion1Container) {
  write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/f00d\n0::/");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "150000");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000");
  write("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "50000");
  write("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000");
  EXPECT_EQ(cpu_quota(root), 3U);
}

void pin_this_thread() {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
}

int cpus_of_this_thread() {
  cpu_set_t allowed;
  sched_getaffinity(0, sizeof allowed, &allowed);
  return CPU_COUNT(&allowed);
}

TEST(DefaultThreadCount, FollowsTheAffinityOfTheProcess) {
  cpu_set_t before;
  ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);
  pin_this_thread();
  EXPECT_EQ(default_thread_count(), 1U);
  sched_setaffinity(0, sizeof before, &before);
}

TEST(DefaultThreadCount, IsTheSameForAPinnedCaller) {
  const unsigned usual = default_thread_count();
  std::thread([&] {
    pin_this_thread();
    EXPECT_EQ(default_thread_count(), usual);
  }).join();
}

TEST(PinnedCaller, DoesNotPinTheThreadsThatItStarts) {
#if defined(CELLSTEP_THREAD_SANITIZER)
  GTEST_SKIP() << "ThreadSanitizer cannot follow oneTBB";
#endif
  constexpr unsigned threads = 5;  // no other test has started those of such a pool
  const int usual = cpus_of_this_thread();
  std::thread([&] {
    pin_this_thread();
    Meeting meeting(threads);
    make_tbb_executor(threads)->run(threads, [&](std::size_t, unsigned worker) {
      meeting.arrive();
      EXPECT_EQ(cpus_of_this_thread(), worker == 0 ? 1 : usual);
    });
    EXPECT_EQ(meeting.threads(), threads);
  }).join();
}

}  // namespace
}  // namespace cellstep::jobs
