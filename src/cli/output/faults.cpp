#include "output/faults.hpp"

#include "output/append.hpp"
#include "output/diagram.hpp"
#include "output/names.hpp"

#include <format>

namespace cli {
namespace {

using HintKind = sudoku::Hint::Kind;
using Cells = std::span<const std::uint8_t>;

/// The maximum number of cells listed in a sentence about empty cells or about cells in which two
/// solutions differ. The diagram still marks every cell.
constexpr std::size_t max_listed_cells = 6;

std::string describe_empty_cell_count(std::size_t count) {
    return std::to_string(count) + (count == 1 ? " cell is empty" : " cells are empty");
}

/// Appends the sentences of one record, and collects the marks for its diagram.
struct ExplanationWriter {
    std::string& output;
    const EvaluatedRecord& record;
    CellMarks marks{};

    /// Appends `prefix`, the names of `cells` and `suffix`, and sets each cell's mark to at least
    /// `mark`. A list of more than `max_count` cells is truncated, as in `r1c1 and 7 more`.
    void append_cell_list(std::string_view prefix, Cells cells, std::string_view suffix,
                          CellMark mark, std::size_t max_count = sudoku::cell_count) {
        if (cells.size() <= max_count) {
            append_parts(output, prefix, format_list(cells, " and ", format_cell), suffix);
        } else {
            append_parts(output, prefix, format_list(cells.first(max_count - 1), ", ", format_cell),
                         " and ", cells.size() - max_count + 1, " more", suffix);
        }
        for (const std::size_t cell : cells) {
            marks[cell] = std::max(marks[cell], mark);
        }
    }

    /// Emptying any one of `correction_cells` makes the grid solvable.
    void explain_no_solution(Cells correction_cells) {
        const bool may_have_player_entries = record.has_hint(HintKind::no_solution);
        if (may_have_player_entries) {
            output += "  The grid has no solution, though no digit repeats.\n";
        } else if (sudoku::is_consistent(record.get_puzzle())) {
            output += "  The puzzle has no solution, though no clue repeats.\n";
        } else {
            output += "  The puzzle has no solution: its clues repeat.\n";
        }
        if (!correction_cells.empty()) {
            append_cell_list(correction_cells.size() == 1 ? "  Emptying "
                                                          : "  Emptying any one of ",
                             correction_cells, " gives it one.\n", CellMark::highlight);
        }
        if (may_have_player_entries && !record.batch.has_puzzles) {
            output += "  Clues and entries cannot be told apart. Add --puzzle FILE to find the "
                      "wrong entries.\n";
        }
    }

    void explain_faults_found_by_solver() {
        const Cells cells = record.results.fault_cells[record.index];
        const bool is_singular = cells.size() == 1;
        if (record.has_hint(HintKind::wrong_entry)) {
            append_cell_list(is_singular ? "  The entry at " : "  The entries at ", cells,
                             is_singular ? " is" : " are", CellMark::error);
            output += " wrong, though nothing repeats yet.\n";
        } else if (record.has_flaw(no_solution)) {
            explain_no_solution(cells);
        } else if (record.has_flaw(many_solutions)) {
            append_cell_list("  The puzzle has several solutions. Two of them differ at ", cells,
                             ".\n", CellMark::highlight, max_listed_cells);
        } else if (record.has_flaw(redundant_clue)) {
            append_cell_list(is_singular ? "  The clue at " : "  Any one of the clues at ", cells,
                             " can be removed.\n", CellMark::highlight);
        }
        if (record.has_flaw(rating_out_of_range)) {
            output += std::format("  The rating {} is out of range.\n",
                                  format_rating(record.results.ratings[record.index]));
        }
    }

    /// Appends one sentence for each row, column or box in `repeats`.
    void explain_repeats(std::span<const sudoku::Repeat> repeats) {
        const sudoku::Repeat* previous = nullptr;
        for (const sudoku::Repeat& repeat : repeats) {
            if (previous != nullptr && previous->unit == repeat.unit &&
                previous->index == repeat.index) {
                output.replace(output.size() - 2, 2, "; "); // continues the previous sentence
            } else {
                const std::string_view unit = get_unit_name(repeat.unit);
                append_parts(output, "  ", static_cast<char>(unit[0] - 'a' + 'A'), unit.substr(1),
                             ' ', repeat.index + 1U, " repeats ");
            }
            append_parts(output, repeat.digit);
            append_cell_list(" at ", repeat.cells, ".\n", CellMark::error);
            previous = &repeat;
        }
    }

    void explain_changed_clues(Cells cells) {
        if (cells.size() == 1) {
            output += "  A clue is changed:";
        } else {
            append_parts(output, "  ", cells.size(), " clues are changed:");
        }
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (index > 0) {
                output += index + 1 == cells.size() ? " and" : ",";
            }
            output += index % 4 == 3 ? "\n    " : " ";
            append_parts(output, format_cell(cells[index]), " must be ",
                         record.get_puzzle()[cells[index]]);
            marks[cells[index]] = CellMark::error;
        }
        output += ".\n";
    }
};

} // namespace

std::string format_reason(const EvaluatedRecord& record) {
    if (record.failure != nullptr) {
        return record.get_status() == RecordStatus::no_answer
                   ? "no answer"
                   : "broken answer: " + record.failure->error.message;
    }
    if (record.has_flaw(sudoku::changed_clue)) {
        return "the clue at " + format_cell(*record.find_changed_clues().begin()) + " is changed";
    }
    if (const std::vector<sudoku::Repeat> repeats = record.find_repeats(); !repeats.empty()) {
        std::string reason;
        append_parts(reason, get_unit_name(repeats[0].unit), ' ', repeats[0].index + 1U,
                     " repeats ", repeats[0].digit);
        return reason;
    }
    if (record.has_flaw(sudoku::unfinished)) {
        return describe_empty_cell_count(sudoku::find_empty_cells(record.get_grid()).size());
    }
    if (record.has_flaw(no_solution | many_solutions)) {
        return record.has_flaw(no_solution) ? "no solution" : "several solutions";
    }
    return record.has_flaw(redundant_clue)
               ? "the clue at " + format_cell(*record.results.fault_cells[record.index].begin()) +
                     " is redundant"
               : "the rating " + format_rating(record.results.ratings[record.index]) +
                     " is out of range";
}

void append_explanation(std::string& output, const EvaluatedRecord& record, bool use_color) {
    if (record.get_status() == RecordStatus::no_answer) {
        output += "  There is no answer: the text contains no grid other than the puzzle.\n\n";
        return;
    }
    if (record.get_status() == RecordStatus::broken_answer) {
        output += std::format("  The last attempt is not a whole grid: {}.\n",
                              record.failure->error.message);
    }
    ExplanationWriter writer{output, record};
    if (record.has_flaw(puzzle_flaws)) {
        writer.explain_faults_found_by_solver();
    }
    writer.explain_repeats(record.find_repeats());
    if (record.has_flaw(sudoku::unfinished)) {
        const sudoku::CellList cells = sudoku::find_empty_cells(record.get_grid());
        writer.append_cell_list("  " + describe_empty_cell_count(cells.size()) + ": ", cells, ".\n",
                                CellMark::highlight, max_listed_cells);
    }
    if (record.has_flaw(sudoku::changed_clue)) {
        writer.explain_changed_clues(record.find_changed_clues());
    }
    output += '\n';
    append_diagram(output, record.get_faulty_grid(), writer.marks, use_color);
    output += '\n';
}

} // namespace cli
