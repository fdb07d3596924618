option(SUDOKU_FETCH_CATCH2 "Download Catch2 if it is not installed" OFF)
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_BINARY_DIR}/packages/usr) # tools/configure unpacks Catch2 here
find_package(Catch2 QUIET)
if(NOT Catch2_FOUND AND SUDOKU_FETCH_CATCH2)
  include(FetchContent)
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG 08092139210881f01a34e60c5f2fd6afa0ea4024 # v3.16.1
                       SYSTEM EXCLUDE_FROM_ALL)
  FetchContent_MakeAvailable(Catch2)
  set_target_properties(Catch2 Catch2WithMain PROPERTIES COMPILE_OPTIONS "-w;-O0" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
elseif(NOT Catch2_FOUND)
  message(STATUS "Catch2 was not found, so the tests are not built. Run tools/test to download Catch2.")
  add_test(NAME "Catch2 is missing: run tools/test" COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

# Each file is one ctest suite, named by its path without `_test.cpp`.
set(test_sources
  statement_test.cpp
  architecture_test.cpp

  command/cases_test.cpp
  command/damage_test.cpp
  command/docs_test.cpp
  command/large_input_test.cpp
  command/reference_test.cpp
  command/unchecked_answer_test.cpp

  command/puzzle_collections_test.cpp
  command/explanations_test.cpp
  command/options_test.cpp
  command/system_test.cpp
  command/terminal_test.cpp

  fast_path/fast_path_test.cpp
  grading/attempts_test.cpp
  io/escape_test.cpp
  pipeline/blocking_read_test.cpp
  pipeline/threads_test.cpp

  output/console_test.cpp
  output/evaluation_test.cpp
  output/report_test.cpp

  library/check_many_test.cpp
  library/faults_test.cpp
  library/judge_test.cpp
  library/reader_test.cpp
  library/solver_test.cpp
  library/validator_test.cpp

  library/logic/logic_test.cpp

  output/steps_test.cpp
)
set(SUDOKU_SUITES "." CACHE STRING "Build only the test files whose paths match this regular expression")
list(FILTER test_sources INCLUDE REGEX "${SUDOKU_SUITES}")

add_executable(sudoku-tests
  support/cases.cpp
  support/step_checker.cpp
  support/shell.cpp
  ${test_sources}
)
target_include_directories(sudoku-tests PRIVATE support)
target_precompile_headers(sudoku-tests PRIVATE support/catch.hpp <filesystem> <format> <ranges>)
target_link_libraries(sudoku-tests PRIVATE cli)
# Optimising the tests further takes longer than running them.
target_compile_options(sudoku-tests PRIVATE $<$<CONFIG:Release>:-O1>)
# Catch2's macros use __COUNTER__.
target_compile_options(sudoku-tests PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  target_compile_definitions(sudoku-tests PRIVATE SUDOKU_CATCH2_V2)
endif()
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3 AND (CMAKE_CROSSCOMPILING OR NOT TARGET Catch2::Catch2WithMain))
  # Catch2 2 is header-only, so its `main` can be compiled if no prebuilt library is usable.
  target_sources(sudoku-tests PRIVATE support/main.cpp)
  set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -O0)
  target_link_libraries(sudoku-tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(sudoku-tests PRIVATE Catch2::Catch2WithMain)
endif()
add_dependencies(sudoku-tests sudoku-validator sudoku-judge)

# Tests put `program_dir` on PATH. In a cross build it holds wrapper scripts that start the emulator.
set(program_dir ${PROJECT_BINARY_DIR})
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(program_dir ${CMAKE_CURRENT_BINARY_DIR}/emulated)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  foreach(program sudoku-validator sudoku-judge)
    file(GENERATE OUTPUT ${program_dir}/${program}
         CONTENT "#!/bin/sh\nexec ${emulator} '${PROJECT_BINARY_DIR}/${program}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
endif()
# A native build has no emulator, sanitizer or profiling. Only native builds test memory limits.
set(native_build OFF)
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|-fprofile")
  set(native_build ON)
endif()
target_compile_definitions(sudoku-tests PRIVATE SUDOKU_ROOT="${PROJECT_SOURCE_DIR}"
  SUDOKU_PROGRAM_DIR="${program_dir}" SUDOKU_NO_SANITIZER_OR_EMULATOR=$<BOOL:${native_build}>)

function(add_catch_test name file_stem)
  add_test(NAME ${name} COMMAND sudoku-tests --filenames-as-tags --warn NoAssertions "[#${file_stem}]" ${ARGN})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched" TIMEOUT 900)
endfunction()

foreach(source IN LISTS test_sources)
  # Catch2 tags each test case with the stem of its file name, so the stems must be unique.
  cmake_path(GET source STEM stem)
  if(stem IN_LIST stems)
    message(FATAL_ERROR "Rename ${source}: another test file is named ${stem}.cpp")
  endif()
  list(APPEND stems ${stem})
  string(REGEX REPLACE "_test\\.cpp$" "" suite ${source})
  if(stem STREQUAL cases_test)
    # One test for each directory or file of command cases.
    file(GLOB paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/data/*/cases.tsv command/cases/*.txt)
    list(TRANSFORM paths REPLACE "/cases\\.tsv$" "")
    foreach(path IN LISTS paths)
      add_catch_test(${path} ${stem} --section ${path})
    endforeach()
  else()
    add_catch_test(${suite} ${stem})
  endif()
endforeach()

foreach(file sudoku-judge.cpp sudoku-leetcode.cpp)
  add_test(NAME "docs/${file} is a copy of build/${file}"
    COMMAND ${CMAKE_COMMAND} -E compare_files ${PROJECT_SOURCE_DIR}/docs/${file} ${PROJECT_BINARY_DIR}/${file})
endforeach()

if(native_build AND SUDOKU_INSTALL)
  foreach(check readme program find_package fetch_content pkg_config windows_macros pages links archive deb lintian older_processors)
    add_test(NAME delivery.${check} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/delivery.sh ${check}
             ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
    set_tests_properties(delivery.${check} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK install)
  endforeach()
endif()
