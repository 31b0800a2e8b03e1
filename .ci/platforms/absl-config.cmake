# The part of Abseil that build_windows.sh builds, for find_package. It goes at the top of the prefix.
foreach(part inlined_vector int128)
  add_library(absl::${part} INTERFACE IMPORTED)
  target_include_directories(absl::${part} INTERFACE ${CMAKE_CURRENT_LIST_DIR}/include)
  target_link_libraries(absl::${part} INTERFACE ${CMAKE_CURRENT_LIST_DIR}/lib/libabsl.a)
endforeach()
