# CPack pre-build script: adds the copyright file and compressed documents that Debian requires.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share_directory ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
set(doc_directory ${share_directory}/doc/sudoku-validator)

file(COPY_FILE ${doc_directory}/LICENSE ${doc_directory}/copyright)
file(COPY_FILE ${doc_directory}/CHANGELOG.md ${doc_directory}/changelog)
file(GLOB man_page ${share_directory}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${doc_directory}/changelog ${man_page} COMMAND_ERROR_IS_FATAL ANY)

if(NOT CPACK_DEBIAN_PACKAGE_SHLIBDEPS)
  file(WRITE ${share_directory}/lintian/overrides/sudoku-validator
    "# Loading shared libraries takes longer than checking a grid.\n"
    "sudoku-validator: statically-linked-binary *\n")
endif()
