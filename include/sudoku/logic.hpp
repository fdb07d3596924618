// Solves puzzles with human techniques: rates them, lists their steps and gives hints.
// The result types are in sudoku/steps.hpp.
#ifndef SUDOKU_LOGIC_HPP
#define SUDOKU_LOGIC_HPP

#include "sudoku/detail/logic/hint.hpp"
#include "sudoku/detail/logic/path.hpp"
#include "sudoku/detail/logic/rating.hpp"
#include "sudoku/faults.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/lanes.hpp"
#include "sudoku/solver.hpp"
#include "sudoku/steps.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace sudoku {

/// Writes the rating of `puzzles[i]` to `ratings[i]`, for each `i` below `size`.
inline void rate(const Grid* puzzles, std::size_t size, Rating* ratings, Isa max_isa = Isa::best) {
    // Apply the basic techniques (rated up to 4.4). If they do not solve a puzzle, its `hardest` is
    // `Technique::trial`.
    std::vector<Grid> unsolved_puzzles;
    detail::logic::BaselineIsaBoard board{};
    for (std::size_t index = 0; index < size; ++index) {
        detail::dispatch_kernel(
            max_isa, detail::logic::BasicRatingKernel{&puzzles[index], board, ratings[index]});
        if (ratings[index].hardest == Technique::trial) {
            unsolved_puzzles.push_back(puzzles[index]);
        }
    }
    if (unsolved_puzzles.empty()) {
        return;
    }

    // The advanced techniques (rated above 4.4) require a puzzle with exactly one solution.
    std::vector<Solutions> solver_results(unsolved_puzzles.size());
    solve(unsolved_puzzles.data(), solver_results.size(), solver_results.data(), Count::several,
          max_isa);
    detail::logic::AdvancedStepFinder step_finder;
    for (std::size_t index = 0, result_index = 0; index < size; ++index) {
        if (ratings[index].hardest == Technique::trial) {
            const Solutions& result = solver_results[result_index++];
            ratings[index] =
                result.count == Count::one
                    ? rate_advanced_puzzle(puzzles[index], result.first, step_finder, max_isa)
                    : Rating{result.count};
        }
    }
}

inline Rating rate(const Grid& puzzle) {
    Rating rating;
    rate(&puzzle, 1, &rating);
    return rating;
}

/// Overwrites `path` with the steps that solve `puzzle`. Reuses the memory of `path.steps`.
inline void find_path(const Grid& puzzle, Path& path) {
    path.rating = {};
    path.steps.clear();
    path.solution = {};
    detail::logic::BaselineIsaBoard board;
    if (!board.load_clues(puzzle)) {
        return;
    }
    detail::logic::AdvancedStepFinder step_finder;
    bool is_solution_known = false;
    Grid solution = puzzle;
    Rating rating{Count::one};
    while (!board.is_full()) {
        if (!append_easiest_basic_step(board, path.steps)) {
            if (!is_solution_known) {
                const Solutions result = solve(puzzle);
                if (result.count != Count::one) {
                    path.rating.solutions = result.count;
                    path.steps.clear();
                    return;
                }
                solution = result.first;
                is_solution_known = true;
            }
            append_advanced_step(step_finder, board, solution, path.steps);
        }
        const Step& step = path.steps.back();
        board.apply_step(step);
        if (step.place) {
            solution[step.place->cell] = step.place->digit;
        }
        if (step.technique == Technique::search) {
            rating = {Count::one, Technique::trial};
        } else if (rating.hardest != Technique::trial && step.tenths > rating.rating_in_tenths) {
            rating = {Count::one, step.technique, step.tenths};
        }
    }
    path.rating = rating;
    path.solution = solution;
}

inline Path find_path(const Grid& puzzle) {
    Path path;
    find_path(puzzle, path);
    return path;
}

/// For an unsolvable `grid`, returns each cell such that emptying only that cell makes `grid`
/// solvable. Excludes the clues of `puzzle`.
inline CellList find_suspects(const Grid& grid, const Grid& puzzle = {}) {
    const CellList entered_cells = select_cells(
        [&](std::size_t cell) { return grid[cell] != empty_cell && puzzle[cell] == empty_cell; });
    std::vector<Grid> reduced_grids; // copies of `grid`, each with one entered cell emptied
    reduced_grids.reserve(entered_cells.size());
    for (const std::size_t cell : entered_cells) {
        reduced_grids.emplace_back(grid)[cell] = empty_cell;
    }
    std::vector<Solutions> results(reduced_grids.size());
    solve(reduced_grids.data(), reduced_grids.size(), results.data(), Count::one);
    CellList suspects;
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (results[index].count != Count::none) {
            suspects.push_back(entered_cells[index]);
        }
    }
    return suspects;
}

/// Returns the errors in a player's `grid` or, if there are none, the steps that place one more
/// digit; see `Hint::Kind`. `puzzle` holds the clues, and may be omitted if they are unknown.
inline Hint find_hint(const Grid& grid, const Grid& puzzle = {}) {
    using Kind = Hint::Kind;
    Hint violations{Kind::broken_rule, find_repeats(grid), find_changed_clues(puzzle, grid), {}};
    if (!violations.repeats.empty() || !violations.cells.empty()) {
        return violations;
    }
    // Returns the cells that are filled in the first grid, and have a different value in the
    // second.
    const auto find_differing_filled_cells = find_changed_clues;
    const Solutions result = solve(grid);
    if (result.count == Count::none) {
        const Solutions puzzle_result = solve(puzzle);
        switch (puzzle_result.count) {
        case Count::none: return {Kind::unsolvable_puzzle, {}, {}, {}};
        case Count::one:
            return {
                Kind::wrong_entry, {}, find_differing_filled_cells(grid, puzzle_result.first), {}};
        case Count::several: return {Kind::no_solution, {}, find_suspects(grid, puzzle), {}};
        }
    }
    if (result.count == Count::several) {
        return {
            Kind::many_solutions, {}, find_differing_filled_cells(result.first, result.second), {}};
    }
    detail::logic::BaselineIsaBoard board;
    if (board.load_clues(grid) && !board.is_full()) {
        return {Kind::next_digit, {}, {}, find_steps_to_next_digit(board, result.first)};
    }
    return {Kind::solved, {}, {}, {}};
}

} // namespace sudoku

#endif
