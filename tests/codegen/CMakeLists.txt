find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(codegen ${PROJECT_SOURCE_DIR}/runtime/codegen)
add_test(NAME codegen.messages_are_up_to_date
  COMMAND Python3::Interpreter ${codegen}/generate_messages.py --check)
add_test(NAME codegen.follows_or_refuses_each_edit
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py)
set_tests_properties(codegen.follows_or_refuses_each_edit PROPERTIES
  ENVIRONMENT "PYTHONPATH=${codegen};CXX=${CMAKE_CXX_COMPILER}")
