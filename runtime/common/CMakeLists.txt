# What the library and the programs both need, and hosts do not. It uses only the public headers.
add_library(cellstep_common INTERFACE)
target_include_directories(cellstep_common INTERFACE include)
