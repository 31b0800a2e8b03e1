find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cellstep_bench ${sources})
cellstep_configure(cellstep_bench)
target_link_libraries(cellstep_bench PRIVATE
  cellstep_formats cellstep_internal benchmark::benchmark_main)
