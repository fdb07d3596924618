// Tests that reading a reply from its end gives the same answer as reading all of it.
#include "answers.hpp"
#include "catch.hpp"
#include "samples.hpp"

#include <array>
#include <cstddef>
#include <map>
#include <string>

namespace {

using samples::Random;
using sudoku::Grid;

constexpr std::array prose_lines{"Let me check again.",
                                 "Columns:",
                                 "Row 3 lacks 1, 4 and 7.",
                                 "",
                                 "---+---+---",
                                 "```",
                                 "# Step 2",
                                 "[3, 7, 5",
                                 "4, 2] is wrong",
                                 "[",
                                 "12 34",
                                 ",,,,,,,,",
                                 "- - - - - - - - -",
                                 "1 2 3 4 5 6 7 8 9",
                                 ",A,B,C,D,E,F,G,H,I",
                                 "No solution",
                                 "</think>",
                                 "<answer>",
                                 "</answer>"};

Grid transpose_grid(const Grid& grid) {
    Grid result{};
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        result[cell % 9 * 9 + cell / 9] = grid[cell];
    }
    return result;
}

/// Returns one line, or from one to ten rows, of a grid that is related to `puzzle` in some way.
std::string make_grid_text(Random& random, const Grid& puzzle, const Grid& solution) {
    const std::array grids{solution, puzzle, random.change_cell(solution), transpose_grid(solution),
                           random.make_solution()};
    const Grid& grid = grids.at(random.generate_index(grids.size()));
    if (random.generate_index(6) == 0) {
        return samples::format_line(grid).substr(random.generate_index(2)) + '\n';
    }
    const std::string separator = std::array{" ", "", ","}.at(random.generate_index(3));
    const std::string rows =
        samples::format_rows(grid, separator, "\n", ".-0"[random.generate_index(3)]);
    const bool has_labels = random.generate_index(4) == 0;
    const std::size_t row_count = random.generate_index(2) == 0 ? 9 : 1 + random.generate_index(10);
    std::string text;
    for (std::size_t row = 0; row < row_count; ++row) {
        text += has_labels ? "Row " + std::to_string(row + 1) + ": " : "";
        text += rows.substr(row % 9 * rows.size() / 9, rows.size() / 9);
    }
    return text;
}

} // namespace

TEST_CASE("reading a reply from its end gives the same answer as reading the whole reply") {
    constexpr std::size_t reply_count = SUDOKU_NO_SANITIZER_OR_EMULATOR ? 20'000 : 2'000;
    Random random(/*seed=*/29);
    std::map<cli::AnswerKind, std::size_t> counts_by_kind;
    for (std::size_t index = 0; index < reply_count; ++index) {
        const Grid solution = random.make_solution();
        const Grid puzzle = random.keep_random_cells(solution, /*kept_count=*/30);
        std::string reply;
        for (std::size_t part_count = random.generate_index(20); part_count-- > 0;) {
            // The first lines are more frequent, since reading can start at them.
            const std::size_t line_count = random.generate_index(2) == 0 ? 3 : prose_lines.size();
            reply += random.generate_index(3) == 0
                         ? make_grid_text(random, puzzle, solution)
                         : prose_lines.at(random.generate_index(line_count)) + std::string("\n");
        }
        CAPTURE(samples::format_line(puzzle), reply);
        REQUIRE(is_same_from_end(reply, index % 8 == 0 ? nullptr : &puzzle));
        ++counts_by_kind[cli::find_last_attempt(reply, &puzzle).kind];
    }
    CHECK(counts_by_kind.size() == 4);
}
