# The C API is a client of the public C++ API, inside the same shared library.
add_library(cellstep_capi OBJECT)
cellstep_configure(cellstep_capi)
cellstep_sources(cellstep_capi . 0)
target_compile_options(cellstep_capi PRIVATE $<$<CONFIG:Release>:-O2>) # compiles sooner
target_include_directories(cellstep_capi PRIVATE
  $<TARGET_PROPERTY:cellstep,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(cellstep_capi PRIVATE cellstep_common)
target_sources(cellstep PRIVATE $<TARGET_OBJECTS:cellstep_capi>)
