# The C API is a client of the public C++ API, inside the same shared library.
cellstep_library_part(cellstep_capi .)
cellstep_optimize(cellstep_capi 2)
target_include_directories(cellstep_capi PRIVATE
  $<TARGET_PROPERTY:cellstep,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(cellstep_capi PRIVATE cellstep_common)
target_sources(cellstep PRIVATE $<TARGET_OBJECTS:cellstep_capi>)
