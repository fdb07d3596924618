// The per-record results of evaluation, except `Batch::fault_masks`.
#pragma once

#include "batch.hpp"
#include "sudoku/faults.hpp"
#include "sudoku/solutions.hpp"
#include "sudoku/steps.hpp"

namespace cli {

// The bits of `sudoku::Flaws` that evaluation adds to the library's.
inline constexpr sudoku::Flaws no_solution = 8;
inline constexpr sudoku::Flaws many_solutions = 16;
inline constexpr sudoku::Flaws redundant_clue = 32;
inline constexpr sudoku::Flaws rating_out_of_range = 64;
/// The record is an error, or its answer is not a grid. No other bit is set with this one.
inline constexpr sudoku::Flaws no_grid = 128;

/// The bits that describe a puzzle, and not its answer.
inline constexpr sudoku::Flaws puzzle_fault_mask =
    no_solution | many_solutions | redundant_clue | rating_out_of_range;

/// `empty_cell_count` is the number of empty cells in a puzzle, and `correct_count` is how many of
/// those cells the answer fills correctly.
struct CellScore {
    std::uint64_t correct_count = 0;
    std::uint64_t empty_cell_count = 0;
};

/// Arrays indexed like the arrays of `Batch`. Each is empty unless the options in its comment are
/// set.
struct BatchResults {
    std::vector<sudoku::Solutions> solutions; ///< `--solve`
    std::vector<sudoku::Rating> ratings;      ///< `--rate`, a rating range, or `--hint --json`
    std::vector<sudoku::Path> solution_paths; ///< `--steps`
    std::vector<sudoku::Hint> hints;          ///< `--hint`
    std::vector<CellScore> scores;            ///< `--grade --count` or `--grade --json`, for pairs
    /// `--hint`, `--minimal`, or another solver option if `Options::prints_fault_cells()`. Holds
    /// `Hint::cells`, or the cells of a `no_solution`, `many_solutions` or `redundant_clue` fault.
    std::vector<sudoku::CellList> fault_cells;
};

/// A view of record `index` of `batch` (one grid, or a *pair* of a puzzle and its answer) and of
/// its `results`.
struct EvaluatedRecord {
    const Batch& batch;
    const BatchResults& results;
    std::size_t index;

    [[nodiscard]] bool has_grid() const { return !has_fault(no_grid); }
    [[nodiscard]] AnswerKind get_answer_kind() const {
        return has_grid() ? AnswerKind::grid : batch.non_grid_answers.at(index).kind;
    }
    /// Returns what is wrong with an answer of the kind `AnswerKind::broken`.
    [[nodiscard]] const std::string& get_cause() const {
        return batch.non_grid_answers.at(index).cause;
    }
    [[nodiscard]] bool has_fault(unsigned mask) const {
        return (batch.fault_masks[index] & mask) != 0;
    }
    [[nodiscard]] bool passes_all_checks() const { return batch.fault_masks[index] == 0; }
    /// Returns the answer of a pair, or the record's single grid.
    [[nodiscard]] const sudoku::Grid& get_grid() const { return batch.grids[index]; }
    /// Returns the puzzle of a pair, or the record's single grid.
    [[nodiscard]] const sudoku::Grid& get_puzzle() const { return batch.get_puzzles()[index]; }
    /// Returns null unless the record has a grid and `--hint` is set.
    [[nodiscard]] const sudoku::Hint* get_hint() const {
        return results.hints.empty() || !has_grid() ? nullptr : &results.hints[index];
    }
    [[nodiscard]] bool has_hint(sudoku::Hint::Kind kind) const {
        return get_hint() != nullptr && get_hint()->kind == kind;
    }
    /// Returns `get_puzzle()` if all faults are in the puzzle, and otherwise `get_grid()`.
    [[nodiscard]] const sudoku::Grid& get_faulty_grid() const {
        const bool are_faults_in_puzzle = get_hint() != nullptr
                                              ? has_hint(sudoku::Hint::Kind::unsolvable_puzzle)
                                              : !has_fault(~unsigned{puzzle_fault_mask});
        return are_faults_in_puzzle ? get_puzzle() : get_grid();
    }
};

} // namespace cli
