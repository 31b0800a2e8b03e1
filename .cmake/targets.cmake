# What every target of the project has in common.

# Gives `target` the language level, the float rules and the warnings.
function(cellstep_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "EXECUTABLE")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(MSVC)
    # From Visual Studio 2022 on, /fp:precise fuses nothing.
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj /Zc:preprocessor)
  else()
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
      -Woverloaded-virtual -Wimplicit-fallthrough
      -Wno-missing-field-initializers # a Def names only the fields that differ from its defaults
      $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # takes a unity group's files for headers
      $<$<BOOL:${CELLSTEP_WERROR}>:-Werror>)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE
      NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ spills AVX registers with aligned moves, to a stack that Windows aligns to only 16 bytes.
    target_compile_options(${target} PRIVATE
      $<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
  endif()
endfunction()

# Optimizes `target` less in a release build, so that it compiles sooner.
function(cellstep_optimize target level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  endif()
endfunction()

# Adds every source below `folder` to `target`, compiled in groups of `group_size` (0: one group).
# A *_simd.cpp includes itself once for each vector target, so it is always compiled alone. So
# is a *_windows.cpp, for the macros of <windows.h>. On other systems a *_posix.cpp takes its place.
function(cellstep_sources target folder group_size)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES
    LINKER_LANGUAGE CXX
    UNITY_BUILD ${CELLSTEP_UNITY}
    UNITY_BUILD_BATCH_SIZE ${group_size})
  list(FILTER sources INCLUDE REGEX "_(simd|windows)\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Declares a part of the shared library.
function(cellstep_library_part target folder)
  add_library(${target} OBJECT)
  cellstep_configure(${target})
  cellstep_sources(${target} ${folder} 0)
  target_compile_definitions(${target} PRIVATE $<$<PLATFORM_ID:Windows>:CELLSTEP_BUILDING_DLL>)
  if(PROJECT_IS_TOP_LEVEL AND NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-g")
    # Functions and lines, for a backtrace. Variables too would slow the build by far more.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-g1>)
  endif()
endfunction()

# Declares a part whose float results must never depend on the compiler.
function(cellstep_exact_library target folder)
  cellstep_library_part(${target} ${folder})
  # Where FMA is available, g++'s vectorizer fuses in spite of -ffp-contract=off.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endfunction()
