# The streamer is a client of the public C++ API, inside the same shared library.
find_package(Threads REQUIRED)
cellstep_library_part(cellstep_streamer .)
target_include_directories(cellstep_streamer PRIVATE
  $<TARGET_PROPERTY:cellstep,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:cellstep_common,INTERFACE_INCLUDE_DIRECTORIES>)
target_sources(cellstep PRIVATE $<TARGET_OBJECTS:cellstep_streamer>)
target_link_libraries(cellstep PRIVATE Threads::Threads)
target_link_libraries(cellstep_internal INTERFACE
  $<TARGET_OBJECTS:cellstep_streamer> Threads::Threads)
