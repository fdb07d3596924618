// A scalar snapshot of a board's candidates, for the techniques that do not use vectors.
// A unit is a row, a column or a box. In a digit mask, bit i represents the digit i + 1.
#ifndef SUDOKU_DETAIL_LOGIC_CANDIDATE_GRID_HPP
#define SUDOKU_DETAIL_LOGIC_CANDIDATE_GRID_HPP

#include "sudoku/detail/logic/board.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace sudoku::detail::logic {

/// A set of cells. Iterates in row-major order, and is its own iterator.
class CellSet {
public:
    constexpr CellSet() = default;
    constexpr explicit CellSet(std::size_t cell)
        : low_(cell < 64 ? std::uint64_t{1} << cell : 0),
          high_(cell < 64 ? 0 : std::uint64_t{1} << (cell - 64)) {}

    static constexpr CellSet get_cells_before(std::size_t cell) {
        const CellSet single_cell(cell);
        return {single_cell.low_ - 1, cell < 64 ? 0 : single_cell.high_ - 1};
    }

    constexpr CellSet operator&(CellSet other) const {
        return {low_ & other.low_, high_ & other.high_};
    }
    constexpr CellSet operator|(CellSet other) const {
        return {low_ | other.low_, high_ | other.high_};
    }
    constexpr CellSet operator-(CellSet other) const {
        return {low_ & ~other.low_, high_ & ~other.high_};
    }
    constexpr void operator&=(CellSet other) { *this = *this & other; }
    constexpr void operator|=(CellSet other) { *this = *this | other; }

    [[nodiscard]] constexpr bool empty() const { return (low_ | high_) == 0; }
    [[nodiscard]] constexpr bool contains(std::size_t cell) const {
        return ((cell < 64 ? low_ : high_) >> (cell % 64) & 1U) != 0;
    }
    [[nodiscard]] constexpr bool has_multiple_cells() const {
        CellSet rest = *this;
        ++rest;
        return !rest.empty();
    }
    [[nodiscard]] std::size_t size() const { return count_bits(low_) + count_bits(high_); }
    /// The set must not be empty.
    [[nodiscard]] CellIndex get_first_cell() const {
        return static_cast<CellIndex>(low_ != 0 ? find_lowest_bit(low_)
                                                : 64 + find_lowest_bit(high_));
    }

    [[nodiscard]] CellSet begin() const { return *this; }
    [[nodiscard]] static CellSet end() { return {}; }
    bool operator!=(CellSet other) const {
        return ((low_ ^ other.low_) | (high_ ^ other.high_)) != 0;
    }
    CellIndex operator*() const { return get_first_cell(); }
    /// Removes the cell with the lowest index.
    constexpr void operator++() {
        high_ &= high_ - (low_ == 0 ? 1 : 0);
        low_ &= low_ - 1;
    }

private:
    constexpr CellSet(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

/// The cells of each unit: rows 0-8, columns 9-17 and boxes 18-26.
inline constexpr auto cell_set_by_unit = [] {
    std::array<CellSet, unit_count> table{};
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
        for (const CellIndex cell : cells_by_unit[unit]) {
            table[unit] |= CellSet(cell);
        }
    }
    return table;
}();

/// For each cell, the 20 other cells that share a unit with it.
inline constexpr auto peer_set_by_cell = [] {
    std::array<CellSet, cell_count> table{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        for (const std::size_t unit : units_by_cell[cell]) {
            table[cell] |= cell_set_by_unit[unit] - CellSet(cell);
        }
    }
    return table;
}();

inline void append_digits(InplaceVector<Cell, side>& digits, Mask digit_mask) {
    for (const std::size_t digit_index : BitIndexes(digit_mask)) {
        digits.push_back(to_digit(digit_index));
    }
}

template <class List> void append_cells(List& list, CellSet cells) {
    for (const CellIndex cell : cells) {
        list.push_back(cell);
    }
}

/// For each cell, the digit mask of its candidates.
using DigitMaskByCell = std::array<Mask, cell_count>;

/// For each digit index, the cells that have the digit as a candidate.
using CellSetByDigit = std::array<CellSet, side>;

struct CandidateGrid {
    DigitMaskByCell digits_by_cell{};
    CellSetByDigit cells_by_digit{};
    CellSet empty_cells;
    CellSet bivalue_cells;  ///< the cells with exactly two candidates
    CellSet trivalue_cells; ///< the cells with exactly three candidates

    SUDOKU_NO_INLINE explicit CandidateGrid(const BaselineIsaBoard& board) {
        const auto digits_by_position = board.get_digits_by_cell_in_unit();
        for (std::size_t row = 0; row < side; ++row) {
            for (const std::size_t column : BitIndexes(board.get_empty_positions()[row])) {
                add_cell(cells_by_unit[row][column], digits_by_position[column][row]);
            }
        }
    }

    /// Returns the union of the candidates of `cells`.
    [[nodiscard]] Mask get_digits(CellSet cells) const {
        Mask digit_mask = 0;
        for (const CellIndex cell : cells) {
            digit_mask |= digits_by_cell[cell];
        }
        return digit_mask;
    }

    /// Returns the cells that have a candidate in `digit_mask`.
    [[nodiscard]] CellSet get_cells(Mask digit_mask) const {
        CellSet cells;
        for (const std::size_t digit_index : BitIndexes(digit_mask)) {
            cells |= cells_by_digit[digit_index];
        }
        return cells;
    }

    /// Adds the candidates of `cells` that are in `digit_mask` to `step.remove`, until that list is
    /// full. Omitting the remaining candidates is safe, because a later step can remove them.
    SUDOKU_NO_INLINE void add_removals(Step& step, CellSet cells, Mask digit_mask) const {
        for (const CellIndex cell : cells) {
            for (const std::size_t digit_index : BitIndexes(digits_by_cell[cell] & digit_mask)) {
                if (step.remove.size() < decltype(step.remove)::capacity) {
                    step.remove.push_back({cell, to_digit(digit_index)});
                }
            }
        }
    }

private:
    void add_cell(CellIndex cell, Mask digit_mask) {
        const CellSet single_cell(cell);
        digits_by_cell[cell] = digit_mask;
        empty_cells |= single_cell;
        bivalue_cells |= count_mask_bits(digit_mask) == 2 ? single_cell : CellSet{};
        trivalue_cells |= count_mask_bits(digit_mask) == 3 ? single_cell : CellSet{};
        for (const std::size_t digit_index : BitIndexes(digit_mask)) {
            cells_by_digit[digit_index] |= single_cell;
        }
    }
};

} // namespace sudoku::detail::logic

#endif
