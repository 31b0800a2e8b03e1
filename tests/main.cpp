#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

#include "jobs/executor.hpp"

int main(int argc, char** argv) {
  // A test that asks for more threads than there are CPUs means it.
  const tbb::global_control lifted_limit(tbb::global_control::max_allowed_parallelism,
                                         cellstep::jobs::max_workers);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
