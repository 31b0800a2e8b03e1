# The `field` and `siege` workloads on Jolt Physics. `./dev jolt` fetches Jolt, and `./dev bench`
# builds this. It is a project of its own, because Jolt brings -mavx2 and its own libstdc++.
cmake_minimum_required(VERSION 3.25)
project(cellstep_peers LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CELLSTEP_BUILD ${root}/build/release CACHE PATH "A finished build of cellstep")
include(${root}/.cmake/targets.cmake)

# Under the name Release, Jolt's package turns on a profiler that its library was built without.
set(CMAKE_BUILD_TYPE Distribution)
set(CMAKE_CXX_FLAGS_DISTRIBUTION "-O3 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CELLSTEP_UNITY ON)

find_package(Jolt REQUIRED)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(jolt_peer)
cellstep_configure(jolt_peer)
cellstep_sources(jolt_peer . 0)

# Both engines get their scenes from one generator, and their statistics from one meter.
target_include_directories(jolt_peer PRIVATE
  ${root}/physics/include ${root}/runtime/include ${root}/runtime/common/include ${root}/runtime)
target_link_libraries(jolt_peer PRIVATE
  Jolt::Jolt
  ${CELLSTEP_BUILD}/runtime/formats/libcellstep_formats.a ${CELLSTEP_BUILD}/libcellstep.so
  fmt::fmt ZLIB::ZLIB)
