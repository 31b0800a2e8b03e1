find_package(Python3 REQUIRED COMPONENTS Interpreter)

cellstep_test(capi_tests api THREADS LINK cellstep)

add_executable(print_scene print_scene.cpp)
cellstep_configure(print_scene)
set_target_properties(print_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(print_scene PRIVATE -O0)
target_link_libraries(print_scene PRIVATE cellstep)

set(binding ${PROJECT_SOURCE_DIR}/runtime/csharp)
add_test(NAME capi.csharp_is_up_to_date COMMAND Python3::Interpreter ${binding}/generate.py --check)

add_test(NAME capi.matches_cpp_and_exports_no_more
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_api.py
    $<TARGET_FILE:cellstep> ${CMAKE_CXX_COMPILER} ${CMAKE_NM})
set_tests_properties(capi.matches_cpp_and_exports_no_more PROPERTIES
  ENVIRONMENT PYTHONPATH=${binding})

if(LINUX AND NOT CELLSTEP_SANITIZE) # a sanitizer cannot be loaded late
  add_test(NAME capi.loads_late_into_python
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/late_load.py $<TARGET_FILE:cellstep>)
endif()
