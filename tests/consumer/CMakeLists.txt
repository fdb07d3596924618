# A downstream C++17 project. If REPOSITORY is set, fetches the library from there at COMMIT.
# Otherwise finds the installed package with REQUESTED_VERSION.
cmake_minimum_required(VERSION 4.4)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 17)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(sudoku-validator GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(sudoku-validator)
else()
  find_package(sudoku-validator ${REQUESTED_VERSION} REQUIRED)
endif()

add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE sudoku::validator)
