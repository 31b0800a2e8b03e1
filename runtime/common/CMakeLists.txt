# What the library and the programs both need, and hosts do not. Each links its own copy, since the
# library exports only the public API.
add_library(cellstep_common OBJECT)
cellstep_configure(cellstep_common)
cellstep_sources(cellstep_common . 0)
target_include_directories(cellstep_common PUBLIC include ${PROJECT_SOURCE_DIR}/physics/include)
