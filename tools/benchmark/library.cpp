// Times library calls on grids in memory, and prints a Markdown table.
// usage: bench-library GRIDS PUZZLES
// GRIDS is a file of full grids, and PUZZLES a file of puzzles; each has one grid per line.
#include "grid_file.hpp"
#include "sudoku/check_many.hpp"
#include "sudoku/faults.hpp"
#include "sudoku/solver.hpp"
#include "sudoku/validator.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <print>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

namespace {

using sudoku::Grid;
using GridSpan = std::span<const Grid>;

/// Calls `count_valid` on `grids` in batches of 1, of 1000 and of all grids. For each batch size,
/// prints the nanoseconds per grid in the fastest of three runs. Exits if the counts that
/// `count_valid` returns do not sum to `expected_count`.
void print_timings(std::string_view function_name, GridSpan grids, std::ptrdiff_t expected_count,
                   auto count_valid) {
    std::print("| `{}`", function_name);
    for (const std::ptrdiff_t batch_size : {1Z, 1000Z, std::ssize(grids)}) {
        std::chrono::duration<double, std::nano> best_time = std::chrono::hours(1);
        for (int run = 0; run < 3; ++run) {
            const auto start = std::chrono::steady_clock::now();
            std::ptrdiff_t valid_count = 0;
            for (const auto batch : grids | std::views::chunk(batch_size)) {
                valid_count += count_valid(GridSpan(batch));
            }
            best_time =
                std::min<decltype(best_time)>(best_time, std::chrono::steady_clock::now() - start);
            if (valid_count != expected_count) {
                std::println(stderr, "{}: {} valid grids, expected {}", function_name, valid_count,
                             expected_count);
                std::exit(EXIT_FAILURE);
            }
        }
        std::print(" | {:.1f}", best_time.count() / static_cast<double>(grids.size()));
    }
    std::println(" |");
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an exception ends the benchmark with its message
int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: bench-library GRIDS PUZZLES\n", stderr);
        return EXIT_FAILURE;
    }
    std::puts("| ns per grid | Batches of 1 | Batches of 1,000 | One batch |\n|---|---|---|---|");

    const std::vector<Grid> grids = read_grid_file(argv[1]);
    const std::ptrdiff_t solved_count = std::ranges::count_if(grids, sudoku::is_solved);
    constexpr sudoku::Flaws solved_mask = 0;
    std::vector<sudoku::Flaws> fault_masks(grids.size());
    print_timings("is_solved", grids, solved_count,
                  [](GridSpan batch) { return std::ranges::count_if(batch, sudoku::is_solved); });
    print_timings("find_repeats", grids, solved_count, [](GridSpan batch) {
        return std::ranges::count_if(
            batch, [](const Grid& grid) { return sudoku::find_repeats(grid).empty(); });
    });
    print_timings("check_grids", grids, solved_count, [&](GridSpan batch) {
        sudoku::check_grids(batch.data(), batch.size(), fault_masks.data());
        return std::ranges::count(std::span(fault_masks).first(batch.size()), solved_mask);
    });

    const std::vector<Grid> puzzles = read_grid_file(argv[2]);
    std::vector<sudoku::Solutions> solutions(puzzles.size());
    std::vector<sudoku::Count> counts(puzzles.size());
    print_timings("solve", puzzles, std::ssize(puzzles), [&](GridSpan batch) {
        sudoku::solve(batch.data(), batch.size(), solutions.data());
        return std::ranges::count(std::span(solutions).first(batch.size()), sudoku::Count::one,
                                  &sudoku::Solutions::count);
    });
    print_timings("count_solutions", puzzles, std::ssize(puzzles), [&](GridSpan batch) {
        sudoku::count_solutions(batch.data(), batch.size(), counts.data());
        return std::ranges::count(std::span(counts).first(batch.size()), sudoku::Count::one);
    });
}
