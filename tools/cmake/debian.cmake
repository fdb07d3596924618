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
  file(APPEND ${doc_directory}/copyright [[

The program is statically linked with these libraries:

The GNU C Library (glibc). Copyright Free Software Foundation, Inc. and others.
It is licensed under the GNU Lesser General Public License, version 2.1 or later:
see /usr/share/common-licenses/LGPL-2.1.

GCC's libstdc++ and libgcc. Copyright Free Software Foundation, Inc.
They are licensed under the GNU General Public License, version 3 or later, with
the GCC Runtime Library Exception, version 3.1: see /usr/share/common-licenses/GPL-3
and https://www.gnu.org/licenses/gcc-exception-3.1.html.
]])
  file(WRITE ${share_directory}/lintian/overrides/sudoku-validator
    "# Loading shared libraries takes longer than checking a grid.\n"
    "sudoku-validator: statically-linked-binary *\n")
endif()
