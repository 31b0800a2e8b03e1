find_package(Threads REQUIRED)

function(cellstep_example name)
  add_executable(${name} ${ARGN})
  cellstep_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  target_link_libraries(${name} PRIVATE cellstep::cellstep Threads::Threads)
endfunction()

cellstep_example(first_program first_program.cpp)
cellstep_example(streaming streaming.cpp)
cellstep_example(shard shard/main.cpp)
cellstep_example(guide guide.cpp)

# Like the program, the shard gives an error under a limit that is too low to start it.
target_sources(shard PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/../cli/start_check.cpp)
