// Cell indexing and parsing. The whole library uses these terms:
//
//   cell   one of the 81 squares, indexed 0-80 in row-major order
//   unit   a row, a column or a 3x3 box; each kind is indexed 0-8, boxes in row-major order
//   clue   a digit that a puzzle gives
#ifndef SUDOKU_CELLS_HPP
#define SUDOKU_CELLS_HPP

#include "sudoku/grid.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace sudoku {

enum class Unit : std::uint8_t { row, column, box };

/// Returns the index of the cell at `position` (0-8) in the row, column or box `unit_index`.
constexpr std::size_t get_cell_index(Unit unit_kind, std::size_t unit_index, std::size_t position) {
    if (unit_kind == Unit::box) {
        return (unit_index / 3 * 3 + position / 3) * side + unit_index % 3 * 3 + position % 3;
    }
    return unit_kind == Unit::row ? unit_index * side + position : position * side + unit_index;
}

/// Returns the digit for `1`-`9`, `empty_cell` for `0` and `.`, and otherwise `std::nullopt`.
constexpr std::optional<Cell> parse_cell(char symbol) {
    if (symbol >= '0' && symbol <= '9') {
        return static_cast<Cell>(symbol - '0');
    }
    return symbol == '.' ? std::optional<Cell>{empty_cell} : std::nullopt;
}

} // namespace sudoku

#endif
