find_package(Threads REQUIRED)

# All of the command but main, so that tests can call it.
add_library(cli STATIC
  evaluation.cpp
  options.cpp
  program.cpp
  fast_path/file_range.cpp
  fast_path/kernel.cpp
  fast_path/layout.cpp
  grading/attempts.cpp
  grading/submission.cpp
  input/csv.cpp
  input/document.cpp
  input/field_list.cpp
  input/field_reader.cpp
  input/format_detection.cpp
  input/inference.cpp
  input/json.cpp
  input/json_reader.cpp
  input/maps.cpp
  input/record_builder.cpp
  input/selector.cpp
  input/table_detection.cpp
  input/text_reader.cpp
  io/escape.cpp
  io/input_buffer.cpp
  io/stream.cpp
  output/diagram.cpp
  output/faults.cpp
  output/json_members.cpp
  output/names.cpp
  output/report.cpp
  output/steps.cpp
  output/totals.cpp
  pipeline/choices.cpp
  pipeline/job.cpp
  pipeline/pipeline.cpp
  text/assembler.cpp
  text/diagnostics.cpp
  text/encoding.cpp
  text/field.cpp
  text/line.cpp
  text/names.cpp
  text/row.cpp
  text/tokens.cpp
)
# Each unity group is one translation unit, which parses the standard library once, so file-local
# names must be unique within a group. The two groups take equally long to compile.
get_target_property(sources cli SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP general)
set_source_files_properties(evaluation.cpp fast_path/kernel.cpp PROPERTIES UNITY_GROUP kernels)
set_target_properties(cli PROPERTIES UNITY_BUILD ${SUDOKU_UNITY} UNITY_BUILD_MODE GROUP)
# These options run about as fast as -O3, and compile sooner.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  target_compile_options(cli PRIVATE -O2 -fvect-cost-model=dynamic -fpeel-loops -fno-thread-jumps -fno-inline-functions)
endif()
if(SUDOKU_UNITY)
  # These warnings confuse the file-local names of different files. tools/lint checks each file alone.
  target_compile_options(cli PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()
target_include_directories(cli PUBLIC .)
target_compile_definitions(cli PUBLIC _FILE_OFFSET_BITS=64)
target_compile_definitions(cli PRIVATE SUDOKU_VERSION="${PROJECT_VERSION}")
target_link_libraries(cli PUBLIC sudoku::validator Threads::Threads)

add_executable(sudoku-validator main.cpp)
target_link_libraries(sudoku-validator PRIVATE cli)

# Loading shared libraries takes longer than checking a grid. Sanitizers need them, though,
# and they and profilers need the exit handlers that the static program skips.
if(SUDOKU_STATIC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|-fprofile|--coverage")
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES Threads::Threads)
  # Before glibc 2.34, threads link statically but crash.
  check_cxx_source_compiles("
    #include <pthread.h>
    #if defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34
    #error
    #endif
    int main() { return pthread_join(pthread_self(), nullptr); }" SUDOKU_LINKS_STATICALLY)
  if(SUDOKU_LINKS_STATICALLY)
    # A libstdc++ built for an older glibc, such as conda-forge's, names these only weakly, so a
    # static link would leave them null.
    set(pthread_symbols cond_broadcast cond_destroy cond_signal cond_wait create detach join mutex_lock mutex_unlock once)
    list(TRANSFORM pthread_symbols PREPEND LINKER:--undefined=pthread_)
    target_link_options(sudoku-validator PRIVATE -static LINKER:--gc-sections $<$<CONFIG:Release>:LINKER:--strip-debug> ${pthread_symbols})
    target_compile_definitions(sudoku-validator PRIVATE SUDOKU_SKIP_EXIT_HANDLERS)
  endif()
endif()
