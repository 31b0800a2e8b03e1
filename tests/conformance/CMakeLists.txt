cellstep_test(conformance_tests . LINK cellstep_formats cellstep)
target_compile_definitions(conformance_tests PRIVATE
  CELLSTEP_SPAWN_DATA="${CELLSTEP_SPAWN_DATA}"
  CELLSTEP_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
