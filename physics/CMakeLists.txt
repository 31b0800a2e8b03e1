find_package(absl REQUIRED GLOBAL)
find_package(hwy REQUIRED GLOBAL)

cellstep_exact_library(cellstep_physics .)
target_include_directories(cellstep_physics PUBLIC include .)
target_link_libraries(cellstep_physics PUBLIC hwy::hwy absl::inlined_vector absl::int128)
