cmake_minimum_required(VERSION 4.4)
project(sudoku-validator VERSION 4.0.0 LANGUAGES CXX
        DESCRIPTION "Checks 9x9 Sudoku grids, answers and puzzles")
set(release_date 2027-01-09) # for the man page

include(GNUInstallDirs)

option(SUDOKU_PROGRAMS "Build the filter and the judge program" ${PROJECT_IS_TOP_LEVEL})
option(SUDOKU_INSTALL "Install the library, and the programs if they are built" ${PROJECT_IS_TOP_LEVEL})
option(SUDOKU_STATIC "Link the filter statically where that works, for a faster start" ON)
option(SUDOKU_UNITY "Compile the filter as a unity build, for a faster first build" ON)
option(SUDOKU_WERROR "Treat warnings as errors" OFF)

add_library(sudoku_validator INTERFACE)
add_library(sudoku::validator ALIAS sudoku_validator)
set_target_properties(sudoku_validator PROPERTIES EXPORT_NAME validator)
target_compile_features(sudoku_validator INTERFACE cxx_std_17)
target_sources(sudoku_validator INTERFACE FILE_SET HEADERS BASE_DIRS include FILES
  include/sudoku/cells.hpp
  include/sudoku/check_many.hpp
  include/sudoku/clues.hpp
  include/sudoku/faults.hpp
  include/sudoku/grid.hpp
  include/sudoku/lanes.hpp
  include/sudoku/logic.hpp
  include/sudoku/reader.hpp
  include/sudoku/inplace_vector.hpp
  include/sudoku/solutions.hpp
  include/sudoku/solver.hpp
  include/sudoku/steps.hpp
  include/sudoku/techniques.hpp
  include/sudoku/validator.hpp
  include/sudoku/detail/bits.hpp
  include/sudoku/detail/byte_lanes.hpp
  include/sudoku/detail/cpu_features.hpp
  include/sudoku/detail/inline.hpp
  include/sudoku/detail/logic/advanced.hpp
  include/sudoku/detail/logic/aligned_exclusion.hpp
  include/sudoku/detail/logic/basic.hpp
  include/sudoku/detail/logic/board.hpp
  include/sudoku/detail/logic/branching_chains.hpp
  include/sudoku/detail/logic/bug.hpp
  include/sudoku/detail/logic/candidate_grid.hpp
  include/sudoku/detail/logic/extras.hpp
  include/sudoku/detail/logic/hint.hpp
  include/sudoku/detail/logic/implications.hpp
  include/sudoku/detail/logic/linear_chains.hpp
  include/sudoku/detail/logic/link_graph.hpp
  include/sudoku/detail/logic/locked.hpp
  include/sudoku/detail/logic/masks.hpp
  include/sudoku/detail/logic/path.hpp
  include/sudoku/detail/logic/rating.hpp
  include/sudoku/detail/logic/singles.hpp
  include/sudoku/detail/logic/subsets.hpp
  include/sudoku/detail/logic/unique_loops.hpp
  include/sudoku/detail/logic/wings.hpp
  include/sudoku/detail/solver/board.hpp
  include/sudoku/detail/solver/branching.hpp
  include/sudoku/detail/solver/candidates.hpp
  include/sudoku/detail/solver/lane_search.hpp
  include/sudoku/detail/solver/restarts.hpp
  include/sudoku/detail/solver/search.hpp
)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# -Wpsabi reports a wide vector that is passed by value, which gives wrong results.
# GCC 16 reports -Wmismatched-new-delete wrongly for every std::generator coroutine.
add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wcast-qual
  -Wimplicit-fallthrough -Wnon-virtual-dtor -Woverloaded-virtual -Werror=psabi
  -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>
)
# Reports vector code that GCC scalarises; see include/sudoku/lanes.hpp.
add_compile_options($<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-Wvector-operation-performance>)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SUDOKU_WERROR})

if(SUDOKU_PROGRAMS)
  # Cross builds are exempt, since the arm64 preset's compiler is GCC 15.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
     AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "The programs need GCC 16 or later, but ${CMAKE_CXX_COMPILER} is "
      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX, or pass -DSUDOKU_PROGRAMS=OFF for the library alone.")
  endif()
  set(CMAKE_CXX_STANDARD 23)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_subdirectory(src)
endif()

if(SUDOKU_INSTALL)
  include(tools/cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND SUDOKU_PROGRAMS)
  option(BUILD_TESTING "Build the tests, if Catch2 is found" ON)
  option(SUDOKU_FUZZERS "Build the libFuzzer targets" OFF)
  option(SUDOKU_BENCHMARKS "Build the programs that tools/bench runs" OFF)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(SUDOKU_FUZZERS)
    add_subdirectory(tests/fuzz)
  endif()
  if(SUDOKU_BENCHMARKS)
    add_subdirectory(tools/benchmark)
  endif()
endif()
