# Runs at install time. Where a page of the manual links to a source file that is not installed, the
# link becomes its text and the file's path.
cmake_path(ABSOLUTE_PATH docs BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
cmake_path(ABSOLUTE_PATH docs NORMALIZE) # the prefix may be relative too
set(docs "$ENV{DESTDIR}${docs}")
file(GLOB_RECURSE pages "${docs}/docs/*.md")
foreach(page IN LISTS pages)
  file(READ "${page}" text)
  cmake_path(GET page PARENT_PATH folder)
  string(REGEX MATCHALL "\\(\\.\\./[^)#]*\\)" links "${text}")
  foreach(link IN LISTS links)
    string(REGEX REPLACE "[()]" "" target "${link}")
    cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE file)
    if(NOT EXISTS "${file}")
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${docs}")
      string(REGEX REPLACE "\\[([^][]*)\\]\\(${target}\\)" "\\1 (`${file}` in the source)"
        text "${text}")
    endif()
  endforeach()
  file(WRITE "${page}" "${text}")
endforeach()
