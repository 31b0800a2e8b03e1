add_executable(cellstep_soak soak.cpp)
cellstep_configure_test(cellstep_soak)
target_link_libraries(cellstep_soak PRIVATE
  cellstep_test_support cellstep_formats cellstep_internal)
set_target_properties(cellstep_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME Soak.PlaysOneSeed COMMAND cellstep_soak 0 1000)
