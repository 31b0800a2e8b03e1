# Only `./dev fuzz` builds this, in a folder of its own with every source instrumented.
option(CELLSTEP_FUZZ "Build the libFuzzer program (needs clang)" OFF)
if(NOT CELLSTEP_FUZZ)
  return()
endif()

add_executable(cellstep_fuzz)
cellstep_configure(cellstep_fuzz)
cellstep_sources(cellstep_fuzz . 0)
target_link_libraries(cellstep_fuzz PRIVATE cellstep_dat_writer cellstep_formats cellstep_internal)
target_link_options(cellstep_fuzz PRIVATE -fsanitize=fuzzer)
