// Computes verdicts. To limit the build time, only evaluation.cpp includes sudoku/solver.hpp and
// sudoku/logic.hpp, whose kernels are compiled for every instruction set.
#pragma once

#include "options.hpp"
#include "output/results.hpp"

namespace cli {

/// Sets `batch.fault_masks`, and fills the members of `results` that the output needs.
void evaluate_batch(const Options& options, Batch& batch, BatchResults& results);

/// Finds up to two solutions of each puzzle. The spans must have equal sizes.
void solve_puzzles(std::span<const sudoku::Grid> puzzles, std::span<sudoku::Solutions> solutions,
                   sudoku::Isa max_isa);

} // namespace cli
