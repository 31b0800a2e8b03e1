find_package(fmt 9.1 REQUIRED)
find_package(ZLIB REQUIRED)
find_path(CELLSTEP_RAPIDJSON_INCLUDE rapidjson/reader.h REQUIRED)

# Scenarios, traces, workloads and imports. It uses only the public API, and leaves the choice
# between `cellstep` and `cellstep_internal` to whoever links it.
add_library(cellstep_formats STATIC)
cellstep_configure(cellstep_formats)
cellstep_sources(cellstep_formats . 12)
cellstep_optimize(cellstep_formats 2)
target_include_directories(cellstep_formats PUBLIC
  .. $<TARGET_PROPERTY:cellstep,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(cellstep_formats SYSTEM PRIVATE ${CELLSTEP_RAPIDJSON_INCLUDE})
target_link_libraries(cellstep_formats PUBLIC cellstep_common fmt::fmt PRIVATE ZLIB::ZLIB)
