find_path(CELLSTEP_XXHASH_INCLUDE xxhash.h REQUIRED)
find_library(CELLSTEP_XXHASH_LIBRARY xxhash REQUIRED)
find_path(CELLSTEP_ZSTD_INCLUDE zstd.h REQUIRED)
find_library(CELLSTEP_ZSTD_LIBRARY zstd REQUIRED)

add_subdirectory(common)

cellstep_exact_library(cellstep_core core)
target_sources(cellstep_core PRIVATE include/cellstep/cellstep.hpp)
# Storage gains nothing from inlining into the tick, so it is a unity group of its own.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP core)
list(FILTER core_sources INCLUDE REGEX "/core/storage/[^/]*$")
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP storage)
set_target_properties(cellstep_core PROPERTIES UNITY_BUILD_MODE GROUP)
target_include_directories(cellstep_core PUBLIC include .)
target_include_directories(cellstep_core SYSTEM PUBLIC
  ${CELLSTEP_XXHASH_INCLUDE} ${CELLSTEP_ZSTD_INCLUDE})
target_compile_definitions(cellstep_core PRIVATE CELLSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(cellstep_core PUBLIC
  cellstep_common cellstep_physics cellstep_jobs
  ${CELLSTEP_XXHASH_LIBRARY} ${CELLSTEP_ZSTD_LIBRARY})

cellstep_exact_library(cellstep_dat dat)
target_link_libraries(cellstep_dat PRIVATE cellstep_core)

# The whole library with nothing hidden, for tests and benchmarks of its insides.
add_library(cellstep_internal INTERFACE)
target_link_libraries(cellstep_internal INTERFACE
  cellstep_core
  $<TARGET_OBJECTS:cellstep_common>
  $<TARGET_OBJECTS:cellstep_dat>
  $<TARGET_OBJECTS:cellstep_core>
  $<TARGET_OBJECTS:cellstep_physics>
  $<TARGET_OBJECTS:cellstep_jobs>)

add_library(cellstep SHARED)
add_library(cellstep::cellstep ALIAS cellstep)
cellstep_configure(cellstep)
target_link_libraries(cellstep PRIVATE
  cellstep_common cellstep_dat cellstep_core cellstep_physics cellstep_jobs)
target_include_directories(cellstep PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/physics/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(cellstep PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}) # of the C API; C++ symbols carry a version of their own
# On Windows too, where cellstep.dll would be the same name as the C# binding's Cellstep.dll.
set_target_properties(cellstep PROPERTIES PREFIX lib)
if(UNIX AND NOT APPLE)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  configure_file(${PROJECT_SOURCE_DIR}/.cmake/exports.map.in ${exports} @ONLY)
  target_link_options(cellstep PRIVATE LINKER:--version-script=${exports})
  # dlclose must not unmap what the pools' threads run, nor mimalloc's hook for a thread's end.
  target_link_options(cellstep PRIVATE LINKER:-z,nodelete)
  set_target_properties(cellstep PROPERTIES LINK_DEPENDS ${exports})
endif()

# The same library for a host that uses only the C API, and so need not compile as C++20.
add_library(cellstep_c INTERFACE)
add_library(cellstep::c ALIAS cellstep_c)
set_target_properties(cellstep_c PROPERTIES EXPORT_NAME c)
get_target_property(public_headers cellstep INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(cellstep_c INTERFACE ${public_headers})
target_link_libraries(cellstep_c INTERFACE $<LINK_ONLY:cellstep>)

add_subdirectory(streamer)
add_subdirectory(capi)
if(CELLSTEP_PROGRAMS)
  foreach(folder formats viewer cli examples)
    add_subdirectory(${folder})
  endforeach()
endif()
