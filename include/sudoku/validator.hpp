// The rule of Sudoku: no row, column or box holds a digit twice.
#ifndef SUDOKU_VALIDATOR_HPP
#define SUDOKU_VALIDATOR_HPP

#include "sudoku/grid.hpp"

#include <array>

namespace sudoku {

/// Returns whether no row, column or 3x3 box holds a digit twice, and no cell is above 9.
constexpr bool is_consistent(const Grid& grid) {
    std::array<unsigned, side> rows{}, columns{}, boxes{}; // bit masks of the digits seen so far
    unsigned repeats = 0;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const Cell value = grid[row * side + column];
            if (value > side) {
                return false;
            }
            const unsigned digit_bit = (1U << value) / 2; // bit `value - 1`, or 0 for an empty cell
            const std::size_t box = row / 3 * 3 + column / 3;
            repeats |= digit_bit & (rows[row] | columns[column] | boxes[box]);
            rows[row] |= digit_bit;
            columns[column] |= digit_bit;
            boxes[box] |= digit_bit;
        }
    }
    return repeats == 0;
}

constexpr bool is_full(const Grid& grid) {
    unsigned filled_count = 0;
    for (const Cell value : grid) {
        filled_count += value != empty_cell ? 1 : 0;
    }
    return filled_count == cell_count;
}

constexpr bool is_solved(const Grid& grid) { return is_full(grid) && is_consistent(grid); }

} // namespace sudoku

#endif
