find_package(GTest REQUIRED)
include(GoogleTest)

# Builds the tests that carry the CTest label `threads`.
add_custom_target(threaded_tests)

# No precompiled header: unity groups already share the parsing, and ccache could not share such
# objects between checkouts.
function(cellstep_configure_test target)
  cellstep_configure(${target})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>) # compiles much sooner
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest)
endfunction()

# An archive of separate objects that links none of the project: a test takes only the helpers
# that it calls, and links what those need.
file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(cellstep_test_support STATIC ${support_sources} main.cpp)
cellstep_configure_test(cellstep_test_support)
target_link_libraries(cellstep_test_support PRIVATE TBB::tbb)
target_include_directories(cellstep_test_support PRIVATE
  $<TARGET_PROPERTY:cellstep_core,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:cellstep_formats,INTERFACE_INCLUDE_DIRECTORIES>)
get_source_file_property(library_lacks_it ${PROJECT_SOURCE_DIR}/jobs/thread_executor.cpp
  TARGET_DIRECTORY cellstep_jobs HEADER_FILE_ONLY)
if(library_lacks_it)
  target_sources(cellstep_test_support PRIVATE ${PROJECT_SOURCE_DIR}/jobs/thread_executor.cpp)
endif()
set_source_files_properties(support/source_folder.cpp PROPERTIES
  COMPILE_DEFINITIONS CELLSTEP_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# cellstep_test(name folder [THREADS] [LINK library...])
# Makes one GoogleTest program of the sources below `folder`, and registers its tests with CTest.
# THREADS marks tests that are worth running under ThreadSanitizer.
function(cellstep_test name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg THREADS "" LINK)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE cellstep_test_support ${arg_LINK})
  cellstep_configure_test(${name})
  cellstep_sources(${name} ${folder} 8)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  set(label serial)
  if(arg_THREADS)
    set(label threads)
    add_dependencies(threaded_tests ${name})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()

cellstep_test(jobs_tests jobs THREADS LINK cellstep_jobs TBB::tbb)
if(LINUX AND NOT CELLSTEP_SANITIZE) # a sanitizer needs memory of its own
  add_executable(early_exit exit/early_exit.cpp)
  cellstep_configure(early_exit)
  target_link_libraries(early_exit PRIVATE cellstep_jobs TBB::tbb)
  add_test(NAME jobs.early_exit COMMAND early_exit)
  set_tests_properties(jobs.early_exit PROPERTIES TIMEOUT 60)
endif()
cellstep_test(physics_tests physics LINK cellstep_physics)
cellstep_test(rules_tests rules LINK cellstep)
foreach(target physics_tests rules_tests) # many checks that each run once
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
endforeach()
cellstep_test(runtime_tests runtime THREADS LINK cellstep_dat_writer cellstep_internal)
cellstep_test(queries_tests queries THREADS LINK cellstep_internal)
cellstep_test(clients_tests clients LINK cellstep cellstep_common)
cellstep_test(streamer_tests streamer THREADS LINK cellstep)
foreach(folder formats dat storage conformance cli capi codegen viewer examples fuzz soak faults
    limits)
  add_subdirectory(${folder})
endforeach()
