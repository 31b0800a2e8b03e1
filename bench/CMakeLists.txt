find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cellstep_bench ${sources})
cellstep_configure(cellstep_bench)
target_link_libraries(cellstep_bench PRIVATE
  cellstep_dat_writer cellstep_formats cellstep_internal benchmark::benchmark_main)
set_source_files_properties(data_files.cpp PROPERTIES
  COMPILE_DEFINITIONS CELLSTEP_RETAIL_SIZE_FOLDER="${PROJECT_BINARY_DIR}/retail-size")
