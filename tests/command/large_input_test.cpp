// Tests size limits and large inputs, which are too big to store in tests/command/cases.
#include "cases.hpp"
#include "catch.hpp"
#include "record_formats.hpp"
#include "samples.hpp"

#include <cstddef>
#include <format>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace {

using samples::puzzle_text;
using samples::solution_text;

} // namespace

TEST_CASE("a field selected by --columns must occur in the first 10,000 records") {
    const auto grade_reply_after_records = [](std::size_t preceding_record_count) {
        const std::string input =
            repeat_text("{\"error\": \"timeout\"}\n", preceding_record_count) +
            std::format("{{\"reply\": \"{}\"}}\n", solution_text);
        return run_shell("sudoku-validator --grade --allow-missing-puzzle --count --columns reply",
                         input);
    };
    CHECK(grade_reply_after_records(9'999).standard_output.starts_with("true 1\nfalse 9999\n"));
    const CommandResult result = grade_reply_after_records(10'000);
    CHECK(result.exit_status == 2);
    CHECK(contains(result.standard_error, "reply"));
}

TEST_CASE("a quoted CSV field of 3 MB in the first data row is graded as one answer") {
    const std::string reasoning = repeat_text("Let me think about this cell.\n", 100'000);
    const std::string input = std::format("puzzle,response\n{0},\"{1}{2}\"\n{0},no idea\n",
                                          puzzle_text, reasoning, solution_text);
    CHECK(run_shell("sudoku-validator --grade", input) ==
          CommandResult{.standard_output = "true\nfalse\n"});
}

TEST_CASE("line numbers stay correct after 300 KB of prose between two grids") {
    const std::string rows = samples::format_rows(samples::parse_grid(solution_text));
    const std::string prose = repeat_text("Let me think about this cell.\n", 10'000);
    CHECK(run_shell("sudoku-validator -H", rows + prose + rows) ==
          CommandResult{.standard_output = "<stdin>:1: true\n<stdin>:10010: true\n"});
}

TEST_CASE("--grade finds a grid in the middle of a line of 4 MB") {
    const std::string words = repeat_text("word ", 400'000);
    const std::string input = std::format("{0}{1} {0}\n", words, solution_text);
    CHECK(run_shell("sudoku-validator --grade --allow-missing-puzzle", input) ==
          CommandResult{.standard_output = "true\n"});
}

TEST_CASE(
    "--grade matches 1,000 shuffled answers to 2,000 puzzles; an unanswered puzzle is false") {
    constexpr std::size_t puzzle_count = 2'000;
    std::string puzzles;
    std::vector<std::string> solutions;
    for (std::size_t seed = 0; seed < puzzle_count; ++seed) {
        const auto format_isomorphic_grid = [seed](std::string_view text) {
            const sudoku::Grid grid =
                samples::Random(seed).make_isomorphic_grid(samples::parse_grid(text));
            return samples::format_line(grid) + '\n';
        };
        puzzles += format_isomorphic_grid(puzzle_text);
        solutions.push_back(format_isomorphic_grid(solution_text));
    }
    std::string answers; // the solutions of the puzzles with an even index, in random order
    for (const std::size_t index : samples::Random(/*seed=*/1).make_permutation<puzzle_count>()) {
        answers += index % 2 == 0 ? solutions[index] : "";
    }
    CHECK(run_validator({"--grade", "--puzzle", "puzzles", "answers"},
                        {{"puzzles", puzzles}, {"answers", answers}}) ==
          CommandResult{.standard_output = repeat_text("true\nfalse\n", puzzle_count / 2)});
}

TEST_CASE("a line longer than 16 MiB is an error, after the verdicts for earlier lines") {
    const CommandResult result = run_shell("{ cat data/cases/example.in; echo; yes word | tr -d "
                                           "'\\n'; } 2>/dev/null | sudoku-validator");
    CHECK(result.standard_output == "true\n");
    CHECK(result.standard_error.contains("longer than 16 MiB"));
    CHECK(result.exit_status == 2);
}

#if SUDOKU_NO_SANITIZER_OR_EMULATOR // sanitizers and emulators cannot run under `ulimit -v`
TEST_CASE("running out of memory is an error, after the verdicts for earlier records") {
    const CommandResult result =
        run_shell(R"({ cat; printf '{"grid": "'; yes word | tr -d '\n'; } 2>/dev/null | )"
                  "(ulimit -v 256000; sudoku-validator)",
                  R"({"grid": ")" + std::string(samples::solution_text) + "\"}\n");
    CHECK(result == CommandResult{.standard_output = "true\n",
                                  .standard_error = "sudoku-validator: out of memory\n",
                                  .exit_status = 2});
}
#endif
