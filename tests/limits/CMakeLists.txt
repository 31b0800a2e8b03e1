find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME Limits.TheTableIsTheHeader
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_table.py
    ${PROJECT_SOURCE_DIR}/physics/include/cellstep/limits.hpp ${PROJECT_SOURCE_DIR}/docs/limits.md)
