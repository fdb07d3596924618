#include "output/faults.hpp"

#include "io/append.hpp"
#include "output/diagram.hpp"
#include "output/names.hpp"

#include <algorithm>
#include <utility>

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

    /// Appends a sentence for the repeats of a unit, or continues the sentence of `previous`.
    void explain_repeat(const Fault& fault, const Fault* previous) {
        if (previous != nullptr && previous->kind == FaultKind::repeat &&
            previous->unit.kind == fault.unit.kind && previous->unit.index == fault.unit.index) {
            output.replace(output.size() - 2, 2, "; ");
        } else {
            const std::string_view unit = get_unit_name(fault.unit.kind);
            append_parts(output, "  ", static_cast<char>(unit[0] - 'a' + 'A'), unit.substr(1), ' ',
                         fault.unit.index + 1U, " repeats ");
        }
        append_part(output, record.get_faulty_grid()[fault.cells[0]]);
        append_cell_list(" at ", fault.cells, ".\n", CellMark::error);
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

    void explain_fault(const Fault& fault, const Fault* previous) {
        const Cells cells = fault.cells;
        const bool is_singular = cells.size() == 1;
        switch (fault.kind) {
        case FaultKind::no_answer:
            return append_part(
                output, "  There is no answer: the text contains no grid other than the puzzle.\n");
        case FaultKind::broken_answer:
            return append_parts(
                output, "  The last attempt is not a whole grid: ", record.get_cause(), ".\n");
        case FaultKind::has_solution:
            return append_part(
                output, "  The answer says that the puzzle has no solution, but it has one.\n");
        case FaultKind::wrong_entry:
            append_cell_list(is_singular ? "  The entry at " : "  The entries at ", cells,
                             is_singular ? " is" : " are", CellMark::error);
            return append_part(output, " wrong, though nothing repeats yet.\n");
        case FaultKind::no_solution: return explain_no_solution(cells);
        case FaultKind::many_solutions:
            return append_cell_list("  The puzzle has several solutions. Two of them differ at ",
                                    cells, ".\n", CellMark::highlight, max_listed_cells);
        case FaultKind::redundant_clue:
            return append_cell_list(is_singular ? "  The clue at " : "  Any one of the clues at ",
                                    cells, " can be removed.\n", CellMark::highlight);
        case FaultKind::rating_out_of_range:
            return append_parts(output, "  The rating ",
                                format_rating(record.results.ratings[record.index]),
                                " is out of range.\n");
        case FaultKind::repeat: return explain_repeat(fault, previous);
        case FaultKind::empty:
            return append_cell_list("  " + describe_empty_cell_count(cells.size()) + ": ", cells,
                                    ".\n", CellMark::highlight, max_listed_cells);
        case FaultKind::changed_clue: return explain_changed_clues(cells);
        }
    }
};

Fault make_changed_clue_fault(const EvaluatedRecord& record) {
    return {FaultKind::changed_clue,
            sudoku::find_changed_clues(record.get_puzzle(), record.get_grid())};
}

/// Returns the changed clues, or else the first fault of the grid, or else that of the puzzle.
Fault find_main_fault(const EvaluatedRecord& record) {
    if (record.has_fault(sudoku::changed_clue)) {
        return make_changed_clue_fault(record);
    }
    const std::vector<Fault> faults = list_faults(record);
    const auto grid_fault = std::ranges::lower_bound(faults, FaultKind::repeat, {}, &Fault::kind);
    return grid_fault != faults.end() ? *grid_fault : faults[0];
}

} // namespace

std::vector<Fault> list_faults(const EvaluatedRecord& record) {
    switch (record.get_answer_kind()) {
    case AnswerKind::none: return {{FaultKind::no_answer}};
    case AnswerKind::broken: return {{FaultKind::broken_answer}};
    case AnswerKind::no_solution: return {{FaultKind::has_solution}};
    case AnswerKind::grid: break;
    }
    std::vector<Fault> faults;
    faults.reserve(4); // one wrong cell causes at most three repeats and a changed clue
    const auto& cells = record.results.fault_cells;
    for (const auto& [mask, kind] :
         {std::pair(no_solution, record.has_hint(HintKind::wrong_entry) ? FaultKind::wrong_entry
                                                                        : FaultKind::no_solution),
          {many_solutions, FaultKind::many_solutions},
          {redundant_clue, FaultKind::redundant_clue}}) {
        if (record.has_fault(mask)) {
            faults.emplace_back(kind, cells.empty() ? sudoku::CellList{} : cells[record.index]);
        }
    }
    if (record.has_fault(rating_out_of_range)) {
        faults.emplace_back(FaultKind::rating_out_of_range);
    }
    if (record.has_fault(sudoku::inconsistent | no_solution)) {
        for (const sudoku::Repeat& repeat : sudoku::find_repeats(record.get_faulty_grid())) {
            faults.emplace_back(FaultKind::repeat, repeat.cells,
                                sudoku::UnitId{repeat.unit, repeat.index});
        }
    }
    if (record.has_fault(sudoku::unfinished)) {
        faults.emplace_back(FaultKind::empty, sudoku::find_empty_cells(record.get_grid()));
    }
    if (record.has_fault(sudoku::changed_clue)) {
        faults.push_back(make_changed_clue_fault(record));
    }
    return faults;
}

std::string format_reason(const EvaluatedRecord& record) {
    const Fault fault = find_main_fault(record);
    switch (fault.kind) {
    case FaultKind::no_answer: return "no answer";
    case FaultKind::broken_answer: return "broken answer: " + record.get_cause();
    case FaultKind::has_solution: return "the puzzle has a solution";
    case FaultKind::wrong_entry:
    case FaultKind::no_solution: return "no solution";
    case FaultKind::many_solutions: return "several solutions";
    case FaultKind::redundant_clue:
        return "the clue at " + format_cell(fault.cells[0]) + " is redundant";
    case FaultKind::rating_out_of_range:
        return "the rating " + format_rating(record.results.ratings[record.index]) +
               " is out of range";
    case FaultKind::empty: return describe_empty_cell_count(fault.cells.size());
    case FaultKind::changed_clue:
        return "the clue at " + format_cell(fault.cells[0]) + " is changed";
    case FaultKind::repeat: break;
    }
    std::string reason;
    append_parts(reason, get_unit_name(fault.unit.kind), ' ', fault.unit.index + 1U, " repeats ",
                 record.get_faulty_grid()[fault.cells[0]]);
    return reason;
}

void append_explanation(std::string& output, const EvaluatedRecord& record, bool use_color) {
    ExplanationWriter writer{output, record};
    for (const Fault* previous = nullptr; const Fault& fault : list_faults(record)) {
        writer.explain_fault(fault, std::exchange(previous, &fault));
    }
    output += '\n';
    if (record.has_grid() || record.get_answer_kind() == AnswerKind::broken) {
        append_diagram(output, record.get_faulty_grid(), writer.marks, use_color);
        output += '\n';
    }
}

} // namespace cli
