// Describes the faults of a record in English, for `-H` and `--explain`.
#pragma once

#include "output/results.hpp"

namespace cli {

enum class FaultKind : std::uint8_t {
    no_answer,
    broken_answer,
    has_solution, ///< the answer says that there is none
    wrong_entry,
    no_solution,
    many_solutions,
    redundant_clue,
    rating_out_of_range,
    repeat,
    empty,
    changed_clue,
};

/// One reason why a record is `false`, such as two 5s in row 3.
struct Fault {
    FaultKind kind;
    sudoku::CellList cells{};
    sudoku::UnitId unit{}; ///< for `FaultKind::repeat`
};

/// Returns the faults of a `false` record, sorted by kind.
std::vector<Fault> list_faults(const EvaluatedRecord& record);
/// Returns a short description of the most important fault.
std::string format_reason(const EvaluatedRecord& record);
/// Appends a sentence for each fault, and a diagram that marks their cells.
void append_explanation(std::string& output, const EvaluatedRecord& record, bool use_color);

} // namespace cli
