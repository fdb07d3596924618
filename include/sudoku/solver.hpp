// Solves puzzles and counts their solutions.
#ifndef SUDOKU_SOLVER_HPP
#define SUDOKU_SOLVER_HPP

#include "sudoku/detail/solver/search.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/lanes.hpp"
#include "sudoku/solutions.hpp"

#include <cstddef>

namespace sudoku {

/// Writes the solutions of `puzzles[i]` to `results[i]`, much faster than one call per puzzle. If
/// `solution_limit` is `Count::one`, each search stops at the first solution, so no result is
/// `Count::several`. `max_isa` limits the instruction set and does not affect the results.
inline void solve(const Grid* puzzles, std::size_t puzzle_count, Solutions* results,
                  Count solution_limit = Count::several, Isa max_isa = Isa::best) {
    detail::dispatch_kernel(
        detail::limit_isa_by_grid_count(puzzle_count, max_isa),
        detail::SearchKernel{puzzles, puzzle_count, solution_limit, results, nullptr});
}

/// Writes the number of solutions of `puzzles[i]` to `results[i]`, without storing the solutions.
inline void count_solutions(const Grid* puzzles, std::size_t puzzle_count, Count* results,
                            Isa max_isa = Isa::best) {
    detail::dispatch_kernel(
        detail::limit_isa_by_grid_count(puzzle_count, max_isa),
        detail::SearchKernel{puzzles, puzzle_count, Count::several, nullptr, results});
}

inline Solutions solve(const Grid& puzzle) {
    Solutions result{};
    solve(&puzzle, 1, &result);
    return result;
}

inline Count count_solutions(const Grid& puzzle) {
    Count result{};
    count_solutions(&puzzle, 1, &result);
    return result;
}

} // namespace sudoku

#endif
