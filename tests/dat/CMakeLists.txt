find_package(ZLIB REQUIRED)

cellstep_test(dat_tests suite THREADS LINK cellstep_dat_writer cellstep_internal ZLIB::ZLIB)
add_dependencies(dat_tests cellstep_cli)
target_compile_definitions(dat_tests PRIVATE CELLSTEP_PROGRAM="$<TARGET_FILE:cellstep_cli>")

add_executable(make_data_files make_data_files.cpp)
cellstep_configure(make_data_files)
target_link_libraries(make_data_files PRIVATE cellstep_test_support cellstep_dat_writer cellstep_internal)
