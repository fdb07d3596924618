# Each name is a source file in this directory. tools/fuzz reads the list from `fuzz-targets`.
set(fuzz_targets
  program
  read_grid
  solver
)

list(JOIN fuzz_targets "\n" target_lines)
file(WRITE ${PROJECT_BINARY_DIR}/fuzz-targets "${target_lines}\n")
add_custom_target(fuzzers)
foreach(target IN LISTS fuzz_targets)
  add_executable(fuzz-${target} ${target}.cpp)
  target_include_directories(fuzz-${target} PRIVATE ../support)
  target_link_libraries(fuzz-${target} PRIVATE cli)
  target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${target})
endforeach()
