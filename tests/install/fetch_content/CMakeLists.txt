cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(cellstep GIT_REPOSITORY ${CELLSTEP_URL} GIT_TAG ${CELLSTEP_COMMIT})
FetchContent_MakeAvailable(cellstep)

add_executable(first_program first_program.cpp)
target_link_libraries(first_program PRIVATE cellstep::cellstep)
