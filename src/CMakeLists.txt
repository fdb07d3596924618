# The files to paste into online judges.
set(script ${PROJECT_SOURCE_DIR}/tools/cmake/single_file.cmake)
get_target_property(headers sudoku_validator HEADER_SET)
set(names judge leetcode)
set(sources judge/main.cpp judge/leetcode.cpp)
foreach(name source IN ZIP_LISTS names sources)
  set(output ${PROJECT_BINARY_DIR}/sudoku-${name}.cpp)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=src/${source} -DOUTPUT=${output} -P ${script}
    DEPENDS ${script} ${source} ${headers} VERBATIM)
endforeach()
add_executable(sudoku-judge ${PROJECT_BINARY_DIR}/sudoku-judge.cpp)
set_target_properties(sudoku-judge PROPERTIES CXX_STANDARD 17)
add_custom_target(sudoku-leetcode ALL DEPENDS ${PROJECT_BINARY_DIR}/sudoku-leetcode.cpp)

add_subdirectory(cli)
