// A Sudoku grid.
#ifndef SUDOKU_GRID_HPP
#define SUDOKU_GRID_HPP

#include <array>
#include <cstdint>

namespace sudoku {

inline constexpr std::size_t side = 9; // the number of cells in a row, column or box
inline constexpr std::size_t cell_count = side * side;
using Cell = std::uint8_t; // a digit 1-9, or `empty_cell`
inline constexpr Cell empty_cell = 0;
using Grid = std::array<Cell, cell_count>; // in row-major order

} // namespace sudoku

#endif
