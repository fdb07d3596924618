// The names of cells and units, and the text of a rating.
#pragma once

#include "sudoku/steps.hpp"

#include <string>

namespace cli {

/// Returns a name such as `r2c5`.
std::string format_cell(std::size_t cell);
/// Returns `row`, `column` or `box`.
std::string_view get_unit_name(sudoku::Unit unit);
/// Returns a number such as `3.4`, or one of `>9.0`, `multiple` and `unsolvable`.
std::string format_rating(sudoku::Rating rating);

} // namespace cli
