cellstep_test(formats_tests . LINK cellstep_formats cellstep)

# The real spawn data has a licence of its own, so it is kept beside the checkout, if anywhere.
set(CELLSTEP_SPAWN_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "The folder of dereth-spawns.csv.gz, ace-sql/ and holtburg/; tests that need it skip without it")
target_compile_definitions(formats_tests PRIVATE
  CELLSTEP_SPAWN_DATA="${CELLSTEP_SPAWN_DATA}"
  CELLSTEP_SOURCE="${PROJECT_SOURCE_DIR}")
