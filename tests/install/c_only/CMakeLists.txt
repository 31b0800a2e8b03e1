cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 11)

find_package(cellstep 0.2 REQUIRED)

add_executable(first_program first_program.c old_cpp.cpp)
target_link_libraries(first_program PRIVATE cellstep::c)
