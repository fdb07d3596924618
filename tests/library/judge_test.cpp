// Tests the single-file solutions for online judges: docs/sudoku-judge.cpp (CodinGame), which is
// built as the program `sudoku-judge`, and docs/sudoku-leetcode.cpp.
// NOLINTNEXTLINE(bugprone-suspicious-include): sudoku-leetcode.cpp has no header file and no `main`
#include "../../docs/sudoku-leetcode.cpp"

#include "catch.hpp"
#include "oracle.hpp"
#include "samples.hpp"
#include "shell.hpp"

#include <algorithm>
#include <sstream>

namespace {

const std::string solved_rows = samples::format_rows(samples::parse_grid(samples::solution_text));
const std::string rows_without_final_newline = solved_rows.substr(0, solved_rows.size() - 1);

} // namespace

TEST_CASE("each single-file solution has at most 90 lines, only <...> includes and no macros") {
    for (const char* const path : {"docs/sudoku-judge.cpp", "docs/sudoku-leetcode.cpp"}) {
        const std::string source = read_file(project_root / path);
        CAPTURE(path);
        CHECK(source.contains("is_consistent"));
        CHECK(std::ranges::count(source, '\n') <= 90);
        std::istringstream lines(source);
        for (std::string line; std::getline(lines, line);) {
            CAPTURE(line);
            CHECK((!line.contains('#') || line.starts_with("#include <")));
        }
    }
}

TEST_CASE("sudoku-judge rejects text on the same line after the 81st cell") {
    for (const std::string& input : {"1\n" + solved_rows, rows_without_final_newline + " 5\n",
                                     rows_without_final_newline + "\t."}) {
        CAPTURE(input);
        CHECK(run_shell("sudoku-judge", input) ==
              CommandResult{.standard_error = "<stdin>: unexpected text after the 81st cell\n",
                            .exit_status = 2});
    }
}

TEST_CASE("sudoku-judge ignores trailing whitespace and any lines after the grid") {
    for (const char* const suffix : {"", " ", " \t\r\n", "\n5\n"}) {
        CAPTURE(suffix);
        CHECK(run_shell("sudoku-judge", rows_without_final_newline + suffix) ==
              CommandResult{.standard_output = "true\n"});
    }
}

TEST_CASE("isValidSudoku agrees with oracle::is_consistent on grids with 0 to 81 filled cells") {
    samples::Random random(/*seed=*/12);
    std::size_t consistent_count = 0;
    for (std::size_t iteration = 0; iteration < 1000; ++iteration) {
        const sudoku::Grid grid =
            random.keep_random_cells(random.change_cell(random.make_solution()), iteration % 82);
        const std::string text = samples::format_line(grid);
        std::vector<std::vector<char>> board(9);
        for (std::size_t cell = 0; cell < text.size(); ++cell) {
            board[cell / 9].push_back(text[cell]);
        }
        CAPTURE(text);
        REQUIRE(Solution().isValidSudoku(board) == oracle::is_consistent(grid));
        consistent_count += oracle::is_consistent(grid) ? 1U : 0U;
    }
    CHECK((consistent_count > 200 && consistent_count < 800)); // both results are frequent
}
