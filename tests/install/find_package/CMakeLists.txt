cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

find_package(cellstep 0.2 REQUIRED)

add_executable(first_program first_program.cpp)
target_link_libraries(first_program PRIVATE cellstep::cellstep)
