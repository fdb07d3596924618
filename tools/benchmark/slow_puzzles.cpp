// Searches for the solver's worst case by hill climbing. Mutates each puzzle in the file PUZZLES
// (one per line) for SECONDS seconds, and prints the slowest variant with its solve time.
//
// usage: bench-slow-puzzles PUZZLES SECONDS
#include "grid_file.hpp"
#include "sudoku/solver.hpp"
#include "sudoku/validator.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <print>
#include <random>
#include <utility>

namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;
using sudoku::Grid;

/// Returns the time to solve `puzzle`. While the time exceeds `threshold`, repeats the measurement,
/// up to three runs, and keeps the minimum, so that one preempted run does not make a puzzle look
/// slow.
Milliseconds measure_solve_time(const Grid& puzzle, Milliseconds threshold) {
    Milliseconds min_time = Milliseconds::max();
    for (int run = 0; run < 3 && min_time > threshold; ++run) {
        const auto start = Clock::now();
        [[maybe_unused]] const volatile auto count = sudoku::count_solutions(puzzle);
        min_time = std::min<Milliseconds>(min_time, Clock::now() - start);
    }
    return min_time;
}

/// Returns `puzzle` with one or two clues added, changed, moved or removed.
Grid mutate_puzzle(Grid puzzle, std::mt19937& random) {
    for (auto edit_count = 1 + random() % 2; edit_count > 0; --edit_count) {
        sudoku::Cell& cell = puzzle[random() % puzzle.size()];
        switch (random() % 3) {
        case 0: std::swap(cell, puzzle[random() % puzzle.size()]); break;
        case 1: cell = sudoku::empty_cell; break;
        default: cell = static_cast<sudoku::Cell>(1 + random() % 9);
        }
    }
    return puzzle;
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an exception ends the benchmark with its message
int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: bench-slow-puzzles PUZZLES SECONDS\n", stderr);
        return EXIT_FAILURE;
    }
    const std::chrono::duration<double> time_per_puzzle(std::strtod(argv[2], nullptr));
    std::mt19937 random(std::random_device{}());
    for (Grid puzzle : read_grid_file(argv[1])) {
        Milliseconds slowest_time = measure_solve_time(puzzle, /*threshold=*/Milliseconds::zero());
        for (const auto deadline = Clock::now() + time_per_puzzle; Clock::now() < deadline;) {
            const Grid mutated_puzzle = mutate_puzzle(puzzle, random);
            if (!sudoku::is_consistent(mutated_puzzle)) {
                continue;
            }
            if (const auto time = measure_solve_time(mutated_puzzle, slowest_time);
                time > slowest_time) {
                puzzle = mutated_puzzle;
                slowest_time = time;
            }
        }
        for (const sudoku::Cell cell : puzzle) {
            std::putchar(cell == sudoku::empty_cell ? '.' : '0' + cell);
        }
        std::println(" {:.3f} ms", slowest_time.count());
    }
}
