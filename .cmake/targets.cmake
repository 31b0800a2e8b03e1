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
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    -Woverloaded-virtual -Wimplicit-fallthrough
    -Wno-missing-field-initializers # a Def names only the fields that differ from its defaults
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # takes each file of a unity group for a header
    $<$<BOOL:${CELLSTEP_WERROR}>:-Werror>)
endfunction()

# Adds every source below `folder` to `target`, compiled in groups of `group_size` (0: one group).
# A *_simd.cpp includes itself once for each vector target, so it is always compiled alone.
function(cellstep_sources target folder group_size)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES
    LINKER_LANGUAGE CXX
    UNITY_BUILD ${CELLSTEP_UNITY}
    UNITY_BUILD_BATCH_SIZE ${group_size})
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Declares a part of the library whose float results must never depend on the compiler.
function(cellstep_exact_library target folder)
  add_library(${target} OBJECT)
  cellstep_configure(${target})
  cellstep_sources(${target} ${folder} 0)
  # Where FMA is available, g++'s vectorizer fuses in spite of -ffp-contract=off.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endfunction()
