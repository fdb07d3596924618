// Draws a grid as text.
#pragma once

#include "sudoku/steps.hpp"

#include <span>
#include <string>

namespace cli {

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
