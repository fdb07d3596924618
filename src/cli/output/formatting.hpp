// The functions that format parts of a record's output, grouped by the file that defines them.
#pragma once

#include "output/append.hpp"
#include "output/results.hpp"

namespace cli {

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

// names.cpp

/// Returns a name such as `r2c5`.
std::string format_cell(std::size_t cell);
/// Returns `row`, `column` or `box`.
std::string_view get_unit_name(sudoku::Unit unit);
/// Returns a number such as `3.4`, or one of `>9.0`, `multiple` and `unsolvable`.
std::string format_rating(sudoku::Rating rating);

// faults.cpp, for a record that fails a check

/// Returns a short description of the most important fault.
std::string format_reason(const EvaluatedRecord& record);
/// Appends a sentence for each fault, and a diagram that marks their cells.
void append_explanation(std::string& output, const EvaluatedRecord& record, bool use_color);

// steps.cpp

/// Appends a line for each step, numbered from 1, and an indented line for each of its branches.
void append_steps(std::string& output, std::span<const sudoku::Step> steps);

// json_members.cpp

/// Appends an object for each fault of a record that fails a check, separated by commas.
void append_json_faults(std::string& output, const EvaluatedRecord& record);
/// Appends the two members of `score` as the JSON member `,"cells":{...}`.
void append_json_score(std::string& output, CellScore score);
/// Appends an array with an object for each step.
void append_json_steps(std::string& output, std::span<const sudoku::Step> steps);

// diagram.cpp

enum class CellMark : std::uint8_t {
    none,
    highlight, ///< `(.)`, yellow
    error,     ///< `[5]`, red
};
using CellMarks = std::array<CellMark, sudoku::cell_count>;

/// Appends `grid` with row and column numbers. The last line ends with a newline.
void append_diagram(std::string& output, const sudoku::Grid& grid, const CellMarks& marks,
                    bool use_color);
/// Appends a diagram of `grid` that highlights the cells of `hint.steps`. The diagram shows
/// candidates if the user needs them to verify a step.
void append_hint_diagram(std::string& output, const sudoku::Grid& grid, const sudoku::Hint& hint,
                         bool use_color);

} // namespace cli
