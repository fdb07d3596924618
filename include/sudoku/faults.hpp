// Locates the faults of a grid: repeated digits, empty cells and changed clues.
// A unit is a row, a column or a box.
#ifndef SUDOKU_FAULTS_HPP
#define SUDOKU_FAULTS_HPP

#include "sudoku/cells.hpp"
#include "sudoku/clues.hpp"
#include "sudoku/detail/bits.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/inplace_vector.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace sudoku {

/// Returns each cell index for which `predicate(cell)` is true, in ascending order.
template <class Predicate> CellList select_cells(Predicate predicate) {
    // The compiler vectorises the first loop. The second loop skips a group of eight cells at once
    // if no cell in the group matches.
    constexpr std::size_t group_size = sizeof(std::uint64_t);
    std::array<std::uint8_t, cell_count + group_size - 1> matches{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        matches[cell] = predicate(cell) ? 1 : 0;
    }
    CellList cells;
    for (std::size_t group_start = 0; group_start < cell_count; group_start += group_size) {
        std::uint64_t group_matches = 0;
        std::memcpy(&group_matches, &matches[group_start], group_size);
        const std::size_t end = (std::min)(group_start + group_size, cell_count);
        for (std::size_t cell = group_start; group_matches != 0 && cell < end; ++cell) {
            cells.push_back_if(matches[cell] != 0, static_cast<CellIndex>(cell));
        }
    }
    return cells;
}

/// A digit that occurs more than once in a unit.
struct Repeat {
    Unit unit;
    std::uint8_t index; ///< the index of the row, column or box, 0-8
    Cell digit;
    CellList cells; ///< the cells of the unit that hold `digit`
};

/// Returns every repeat, sorted by `unit` (rows, columns, boxes), then by `index`, then by `digit`.
/// Ignores values above 9.
inline std::vector<Repeat> find_repeats(const Grid& grid) {
    // One 64-bit integer for each row, column and box. Its nibble v counts the cells with the value
    // v.
    std::array<std::uint64_t, 3 * side> value_counts{};
    for (std::size_t row = 0; row < side; ++row) {
        SUDOKU_UNROLL
        for (std::size_t column = 0; column < side; ++column) {
            const Cell value = grid[row * side + column];
            const std::uint64_t increment = value <= side ? std::uint64_t{1} << (4U * value) : 0;
            value_counts[row] += increment;
            value_counts[side + column] += increment;
            value_counts[2 * side + row / 3 * 3 + column / 3] += increment;
        }
    }
    // The upper three bits of nibbles 1-9, which are nonzero if a digit's count exceeds 1.
    constexpr std::uint64_t repeated_count_mask = 0xEEEEEEEEE0;
    std::vector<Repeat> repeats;
    for (std::size_t flat_unit_index = 0; flat_unit_index < value_counts.size();
         ++flat_unit_index) {
        for (std::uint64_t repeat_mask = value_counts[flat_unit_index] & repeated_count_mask;
             repeat_mask != 0;) {
            const auto digit = static_cast<Cell>(detail::find_lowest_bit(repeat_mask) / 4);
            repeat_mask &= ~(std::uint64_t{0xF} << (4U * digit));
            repeats.reserve(3); // one wrong cell can cause a repeat in each of its three units
            Repeat& repeat =
                repeats.emplace_back(Repeat{static_cast<Unit>(flat_unit_index / side),
                                            static_cast<std::uint8_t>(flat_unit_index % side),
                                            digit,
                                            {}});
            for (std::size_t position = 0; position < side; ++position) {
                const std::size_t cell = get_cell_index(repeat.unit, repeat.index, position);
                if (grid[cell] == digit) {
                    repeat.cells.push_back(static_cast<CellIndex>(cell));
                }
            }
        }
    }
    return repeats;
}

inline CellList find_empty_cells(const Grid& grid) {
    return select_cells([&](std::size_t cell) { return grid[cell] == empty_cell; });
}

/// Returns the cells in which `puzzle` has a clue that `answer` changes or leaves empty.
inline CellList find_changed_clues(const Grid& puzzle, const Grid& answer) {
    return select_cells([&](std::size_t cell) {
        Cell change = 0;
        accumulate_clue_change(puzzle[cell], answer[cell], change);
        return change != 0;
    });
}

} // namespace sudoku

#endif
