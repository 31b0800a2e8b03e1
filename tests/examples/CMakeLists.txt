find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME examples.first_program COMMAND first_program)
set_tests_properties(examples.first_program PROPERTIES TIMEOUT 60
  PASS_REGULAR_EXPRESSION "^arrived at \\(1[89]\\.[0-9], 1[89]\\.[0-9]\\) after [0-9.]+ s\n$")

set(made_up_world ${PROJECT_SOURCE_DIR}/tests/dat/made-up-world)
add_test(NAME examples.streaming COMMAND streaming ${made_up_world} 8C61)
set_tests_properties(examples.streaming PROPERTIES TIMEOUT 60
  PASS_REGULAR_EXPRESSION "^ran to \\(13[0-9]\\.[0-9], [0-9.]+, [0-9][0-9][0-9]\\.[0-9]\\)\n$")

add_test(NAME examples.docs_quote_running_code
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_excerpts.py)

# The output that docs/guide.md shows.
string(CONCAT story
  "^ 2.6 s: the player is blocked\n 3.0 s: the monster notices the player\n"
  " 6.6 s: the monster strikes\n 7.5 s: the monster strikes\n"
  " 7.5 s: the player wakes in the crypt\n10.0 s: saved and restored\n$")
add_test(NAME examples.guide COMMAND guide guide.snap)
set_tests_properties(examples.guide PROPERTIES TIMEOUT 60 PASS_REGULAR_EXPRESSION "${story}")
add_test(NAME examples.guide_on_data_files
  COMMAND guide guide-dat.snap ${PROJECT_SOURCE_DIR}/tests/dat/made-up-world 8C61)
set_tests_properties(examples.guide_on_data_files PROPERTIES TIMEOUT 60
  PASS_REGULAR_EXPRESSION "notices.*strikes.*strikes.*crypt\n10.0 s: saved and restored\n$")

cellstep_test(shard_tests shard LINK cellstep)
add_dependencies(shard_tests shard)
target_compile_definitions(shard_tests PRIVATE CELLSTEP_SHARD="$<TARGET_FILE:shard>")
