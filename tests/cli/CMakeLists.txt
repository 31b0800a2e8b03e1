cellstep_test(cli_tests . LINK cellstep_formats cellstep)
add_dependencies(cli_tests cellstep_cli)
target_compile_definitions(cli_tests PRIVATE CELLSTEP_PROGRAM="$<TARGET_FILE:cellstep_cli>")
