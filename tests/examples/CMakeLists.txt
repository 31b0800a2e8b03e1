find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME examples.first_program COMMAND first_program)
set_tests_properties(examples.first_program PROPERTIES TIMEOUT 60
  PASS_REGULAR_EXPRESSION "^arrived at \\(1[89]\\.[0-9], 1[89]\\.[0-9]\\) after [0-9.]+ s\n$")

add_test(NAME examples.docs_quote_running_code
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_excerpts.py)

cellstep_test(shard_tests shard LINK cellstep)
add_dependencies(shard_tests shard)
target_compile_definitions(shard_tests PRIVATE CELLSTEP_SHARD="$<TARGET_FILE:shard>")
