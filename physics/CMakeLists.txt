find_package(absl REQUIRED GLOBAL)
find_package(hwy REQUIRED GLOBAL)

cellstep_exact_library(cellstep_physics .)
# g++ 12 warns, wrongly, about the unused part of an absl::InlinedVector.
target_compile_options(cellstep_physics PUBLIC
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-stringop-overflow>)
target_include_directories(cellstep_physics PUBLIC include .)
target_link_libraries(cellstep_physics PUBLIC hwy::hwy absl::inlined_vector absl::int128)
