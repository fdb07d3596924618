# Defines the install rules and the CPack packages.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/sudoku-validator)
install(TARGETS sudoku_validator EXPORT library FILE_SET HEADERS)
install(EXPORT library NAMESPACE sudoku:: FILE sudoku-validator-config.cmake DESTINATION ${package_dir})
# The library is source-compatible with every earlier version.
write_basic_package_version_file(sudoku-validator-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/sudoku-validator-config-version.cmake DESTINATION ${package_dir})

# The pkg-config file locates the headers by a relative path, which is valid under any install prefix.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/sudoku-validator.pc.in sudoku-validator.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sudoku-validator.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(NOT SUDOKU_PROGRAMS)
  return()
endif()

install(TARGETS sudoku-validator)
install(FILES ${PROJECT_BINARY_DIR}/sudoku-judge.cpp ${PROJECT_BINARY_DIR}/sudoku-leetcode.cpp
        DESTINATION ${CMAKE_INSTALL_DATADIR}/sudoku-validator)
install(FILES README.md LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs data TYPE DOC) # links and examples in docs/ refer to data/

# `option-pages` generates the man page and the Bash completion script from `option_table`.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "Without CMAKE_CROSSCOMPILING_EMULATOR, the man page and completion are not built.")
else()
  add_executable(option-pages ${CMAKE_CURRENT_LIST_DIR}/option_pages.cpp)
  target_include_directories(option-pages PRIVATE src/cli)
  target_link_libraries(option-pages PRIVATE sudoku::validator)
  foreach(page sudoku-validator.1 sudoku-validator.bash)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${page}.in ${page}.in @ONLY)
    add_custom_command(OUTPUT ${page} COMMAND option-pages ${page}.in ${page}
                       DEPENDS option-pages ${PROJECT_BINARY_DIR}/${page}.in VERBATIM)
  endforeach()
  add_custom_target(pages ALL DEPENDS sudoku-validator.1 sudoku-validator.bash)
  install(FILES ${PROJECT_BINARY_DIR}/sudoku-validator.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/sudoku-validator.bash RENAME sudoku-validator
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The sudoku-validator contributors <sudoku-validator@example.org>")
  set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION utils)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A filter that reads grids as text, CSV or JSON, and a C++ library.")
  if(NOT (SUDOKU_STATIC AND SUDOKU_LINKS_STATICALLY))
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  endif()
  include(CPack)
endif()
