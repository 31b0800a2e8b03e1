// The scene of ../scene.hpp through the C API, and a fixture that holds it in
// both forms.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "capi/scene.hpp"
#include "cellstep/cellstep.h"

#define EXPECT_OK(call) EXPECT_EQ(call, CELLSTEP_OK) << cellstep_last_error()

namespace cellstep::test {

cellstep_command c_command(cellstep_command_kind kind, std::uint32_t object);
cellstep_world make_c_world(std::uint32_t lane_capacity = 8192);
cellstep_world make_c_scene();

class CApi : public testing::Test {
 protected:
  ~CApi() override { cellstep_world_destroy(world); }

  [[nodiscard]] static std::uint64_t hash_of(cellstep_world of);
  [[nodiscard]] std::vector<cellstep_event> events() const;

  cellstep_world world = make_c_scene();
  World twin = make_cpp_scene();
};

/// For EXPECT_THAT: a call failed with a status, and with some words in its
/// message.
MATCHER_P2(FailsWith, status, words, "") {
  *result_listener << cellstep_last_error();
  return arg == status && std::string(cellstep_last_error()).find(words) != std::string::npos;
}

}  // namespace cellstep::test
