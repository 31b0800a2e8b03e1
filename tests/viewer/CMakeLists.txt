# The command and the reads behind it. The page itself is tested by browser_test.py, in .ci/run.
cellstep_test(viewer_tests . LINK cellstep_formats cellstep)
add_dependencies(viewer_tests cellstep_cli)
target_compile_definitions(viewer_tests PRIVATE CELLSTEP_PROGRAM="$<TARGET_FILE:cellstep_cli>")
