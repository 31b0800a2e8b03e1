cellstep_test(storage_tests suite LINK cellstep_formats cellstep_internal)
target_sources(storage_tests PRIVATE samples/sample.cpp)
add_dependencies(storage_tests cellstep_cli)
target_compile_definitions(storage_tests PRIVATE
  CELLSTEP_PROGRAM="$<TARGET_FILE:cellstep_cli>"
  CELLSTEP_CASES="${PROJECT_SOURCE_DIR}/tests/conformance/cases"
  CELLSTEP_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

# Run once for each new version of the formats: docs/snapshots.md.
add_executable(make_samples EXCLUDE_FROM_ALL samples/make_samples.cpp samples/sample.cpp)
target_link_libraries(make_samples PRIVATE cellstep_test_support cellstep_formats cellstep)
cellstep_configure_test(make_samples)
