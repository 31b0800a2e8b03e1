# Writes data files, for the tests and the benchmarks. Whoever links it also links the library.
add_library(cellstep_dat_writer STATIC)
cellstep_configure(cellstep_dat_writer)
cellstep_sources(cellstep_dat_writer . 0)
target_compile_options(cellstep_dat_writer PRIVATE $<$<CONFIG:Release>:-O1>) # compiles much sooner
target_include_directories(cellstep_dat_writer PUBLIC
  ${PROJECT_SOURCE_DIR}/tests
  $<TARGET_PROPERTY:cellstep_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(cellstep_dat_writer PUBLIC cellstep_formats)
