# `cmake --install`, the CMake and pkg-config packages, and CPack's .deb. All can be moved after
# they are installed. docs/embedding.md says what each version number promises.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cellstep)
install(TARGETS cellstep cellstep_c EXPORT cellstep)
install(DIRECTORY physics/include/ runtime/include/ TYPE INCLUDE)
install(EXPORT cellstep NAMESPACE cellstep:: FILE cellstep-config.cmake
  DESTINATION ${package_folder})
# find_package comes before compiling, so source compatibility is all that it asks about.
write_basic_package_version_file(cellstep-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/cellstep-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_library
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/cellstep.pc.in cellstep.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cellstep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET cellstep_cli)
  file(RELATIVE_PATH library_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(cellstep_cli PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${library_from_program}")
  install(TARGETS cellstep_cli)
endif()
install(FILES LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)  # the name that Debian looks for
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL PATTERN Doxyfile EXCLUDE PATTERN *.dox EXCLUDE)
install(DIRECTORY runtime/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/runtime
  PATTERN CMakeLists.txt EXCLUDE PATTERN *.props EXCLUDE PATTERN *.csproj EXCLUDE)
install(CODE "set(docs [[${CMAKE_INSTALL_DOCDIR}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/unlink_sources.cmake)

if(PROJECT_IS_TOP_LEVEL AND LINUX)
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_DEBUGINFO_PACKAGE ON) # moves the symbols to a package of their own
  set(CPACK_PACKAGE_CONTACT "The cellstep project")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_PACKAGE_DESCRIPTION
    "The shared library, its C and C++ headers, and the cellstep program.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
