cmake_minimum_required(VERSION 3.25)
project(cellstep VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "A deterministic, multithreaded movement and collision runtime")

option(CELLSTEP_PROGRAMS "Build the program, file formats and examples" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(CELLSTEP_TESTS "Build the tests (needs CELLSTEP_PROGRAMS)"
  ${PROJECT_IS_TOP_LEVEL} UNIX OFF)
cmake_dependent_option(CELLSTEP_BENCH "Build the benchmarks (needs CELLSTEP_PROGRAMS)"
  ${PROJECT_IS_TOP_LEVEL} UNIX OFF)
option(CELLSTEP_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(CELLSTEP_UNITY "Compile sources in groups, which inlines across files" ON)
option(CELLSTEP_WERROR "Treat warnings as errors" OFF)
set(CELLSTEP_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as thread")

include(GNUInstallDirs)
include(.cmake/targets.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(.cmake/top_level.cmake)
endif()

add_subdirectory(jobs)
add_subdirectory(physics)
add_subdirectory(runtime)

if(CELLSTEP_INSTALL)
  include(.cmake/install.cmake)
endif()
if(CELLSTEP_PROGRAMS AND (CELLSTEP_BENCH OR CELLSTEP_TESTS))
  add_subdirectory(tests/dat/writer)
endif()
if(CELLSTEP_PROGRAMS AND CELLSTEP_BENCH)
  add_subdirectory(bench)
endif()
if(CELLSTEP_PROGRAMS AND CELLSTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
