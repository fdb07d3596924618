// The per-record results of evaluation, except `Batch::flaws`. A *flaw* is a bit flag that marks a
// failed check. A *fault* is one violation of that check, such as two 5s in row 3.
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
/// The record has a `RecordFailure`. No other bit is set together with this bit.
inline constexpr sudoku::Flaws record_failure = 128;

/// The bits that describe a puzzle, and not its answer.
inline constexpr sudoku::Flaws puzzle_flaws =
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
    const RecordFailure* failure = nullptr;

    [[nodiscard]] RecordStatus get_status() const {
        return failure != nullptr ? failure->status : RecordStatus::parsed;
    }
    [[nodiscard]] bool has_flaw(unsigned mask) const { return (batch.flaws[index] & mask) != 0; }
    [[nodiscard]] bool passes_all_checks() const { return batch.flaws[index] == 0; }
    /// Returns the answer of a pair, or the record's single grid.
    [[nodiscard]] const sudoku::Grid& get_grid() const { return batch.grids[index]; }
    /// Returns the puzzle of a pair, or the record's single grid.
    [[nodiscard]] const sudoku::Grid& get_puzzle() const { return batch.get_puzzles()[index]; }
    /// Returns null unless the record's status is `parsed` and `--hint` is set.
    [[nodiscard]] const sudoku::Hint* get_hint() const {
        return results.hints.empty() || failure != nullptr ? nullptr : &results.hints[index];
    }
    [[nodiscard]] bool has_hint(sudoku::Hint::Kind kind) const {
        return get_hint() != nullptr && get_hint()->kind == kind;
    }
    /// Returns `get_puzzle()` if all faults are in the puzzle, and otherwise `get_grid()`.
    [[nodiscard]] const sudoku::Grid& get_faulty_grid() const {
        const bool are_faults_in_puzzle = get_hint() != nullptr
                                              ? has_hint(sudoku::Hint::Kind::unsolvable_puzzle)
                                              : !has_flaw(~unsigned{puzzle_flaws});
        return are_faults_in_puzzle ? get_puzzle() : get_grid();
    }
    [[nodiscard]] std::vector<sudoku::Repeat> find_repeats() const {
        return has_flaw(sudoku::inconsistent | no_solution)
                   ? sudoku::find_repeats(get_faulty_grid())
                   : std::vector<sudoku::Repeat>{};
    }
    [[nodiscard]] sudoku::CellList find_changed_clues() const {
        return sudoku::find_changed_clues(get_puzzle(), get_grid());
    }
};

} // namespace cli
