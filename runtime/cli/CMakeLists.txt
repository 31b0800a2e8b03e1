find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)

add_executable(cellstep_cli)
cellstep_configure(cellstep_cli)
cellstep_sources(cellstep_cli . 0)
set_target_properties(cellstep_cli PROPERTIES OUTPUT_NAME cellstep)
target_link_libraries(cellstep_cli PRIVATE cellstep_viewer cellstep_formats cellstep CLI11::CLI11)

# CLI11 is slow to compile and runs once, so it has one unoptimized file to itself.
set_source_files_properties(arguments.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

# The manifest makes Windows pass the arguments in UTF-8. Only MSVC's linker takes one directly.
if(MSVC)
  target_sources(cellstep_cli PRIVATE cellstep.manifest)
elseif(WIN32)
  target_sources(cellstep_cli PRIVATE cellstep.rc)
endif()
