find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(cellstep_cli)
cellstep_configure(cellstep_cli)
cellstep_sources(cellstep_cli . 0)
set_target_properties(cellstep_cli PROPERTIES OUTPUT_NAME cellstep)
target_link_libraries(cellstep_cli PRIVATE cellstep_viewer cellstep_formats cellstep CLI11::CLI11)

# CLI11 is slow to compile and runs once, so it has one unoptimized file to itself.
set_source_files_properties(arguments.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O0)
