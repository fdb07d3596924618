// Fuzz target: compares the solver with the naive solver in oracle.hpp. The input selects a solved
// grid, the number of clues to keep, the instruction set, and up to 40 cells to overwrite.
#include "sudoku/solver.hpp"

#include "fuzz.hpp"
#include "oracle.hpp"
#include "samples.hpp"
#include "supported_isas.hpp"

#include <array>

void test_one_input(std::string_view data) {
    using sudoku::Count;
    samples::Random random(pop_last_byte(data));
    sudoku::Grid puzzle = random.keep_random_cells(random.make_solution(),
                                                   pop_last_byte(data) % (sudoku::cell_count + 1));
    const sudoku::Isa isa = get_supported_isas()[pop_last_byte(data) % get_supported_isas().size()];
    for (int edit_count = 0; edit_count < 40 && !data.empty(); ++edit_count) {
        // The cell becomes empty if `value == 0` or `value > 10`. The value 10 is an out-of-range
        // digit.
        const std::size_t value = pop_last_byte(data);
        puzzle[pop_last_byte(data) % sudoku::cell_count] =
            static_cast<sudoku::Cell>(value <= 10 ? value : 0);
    }
    const std::string puzzle_text = samples::format_line(puzzle);
    const std::array isomorphic_puzzles{puzzle, random.make_isomorphic_grid(puzzle)};
    std::array<sudoku::Solutions, 2> results{};
    sudoku::solve(isomorphic_puzzles.data(), isomorphic_puzzles.size(), results.data(),
                  Count::several, isa);

    const auto is_solution = [&puzzle](const sudoku::Grid& grid) {
        return oracle::is_solved(grid) && oracle::keeps_clues(puzzle, grid);
    };
    const auto& [solution_count, first_solution, second_solution] = results[0];
    const auto expected_count = oracle::count_solutions(puzzle, /*max_placements=*/3000);
    abort_unless(solution_count == results[1].count &&
                     (!expected_count || solution_count == static_cast<Count>(*expected_count)),
                 puzzle_text);
    abort_unless(solution_count == Count::none || is_solution(first_solution), puzzle_text);
    abort_unless(solution_count != Count::several ||
                     (is_solution(second_solution) && second_solution != first_solution),
                 puzzle_text);
}
