// XY-Wings and XYZ-Wings. A pivot cell sees (shares a row, column or box with) two pincers, which
// have two candidates each. Whichever digit the pivot holds, one of the three cells holds z:
//
//   XY-Wing    xy --- xz        XYZ-Wing   xyz --- xz
//              |                            |
//              yz                           yz
//
// So z is removed from each cell that sees all of the wing's cells that have the candidate z.
// Each function calls `visit(step)` for each step, and returns true once `visit` returns true.
#ifndef SUDOKU_DETAIL_LOGIC_WINGS_HPP
#define SUDOKU_DETAIL_LOGIC_WINGS_HPP

#include "sudoku/detail/logic/board.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace sudoku::detail::logic {

struct WingCell {
    CellIndex cell;
    Mask digits; ///< the candidates of `cell`

    bool operator<(WingCell other) const { return digits < other.digits; }
};

/// Visits the step for `wing` (the pivot, then the two pincers) if it removes a candidate.
template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool visit_wing(const Board<Width>& board, Technique technique,
                              const std::array<WingCell, 3>& wing, Visitor& visit) {
    const Mask z = wing[1].digits & wing[2].digits;
    MaskVector<Width> removable = board.get_positions(find_lowest_bit(z));
    for (const WingCell& wing_cell : wing) {
        if ((wing_cell.digits & z) != 0) {
            const CellPositionMasks& masks = position_masks_by_cell[wing_cell.cell];
            removable = (removable & MaskVector<Width>(masks.cell_and_peers)) -
                        MaskVector<Width>(masks.cell_only);
        }
    }
    const Mask row_mask = removable.get_nonzero_lanes() & row_lane_mask;
    if (row_mask == 0) {
        return false;
    }
    Step step{technique};
    for (const WingCell& wing_cell : wing) {
        step.cells.push_back(wing_cell.cell);
    }
    for (const Mask digit_bit : {wing[1].digits & ~z, wing[2].digits & ~z, z}) {
        step.digits.push_back(to_digit(find_lowest_bit(digit_bit)));
    }
    for (const std::size_t row : BitIndexes(row_mask)) {
        for (const std::size_t column : BitIndexes(removable[row])) {
            step.remove.push_back({cells_by_unit[row][column], step.digits[2]});
        }
    }
    return visit(step);
}

/// Visits the wings whose pivot is `pivot`. `bivalue_cells` lists all cells with two candidates.
template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_wings_with_pivot(const Board<Width>& board, Technique technique,
                                         WingCell pivot, const WingCell* bivalue_cells,
                                         std::size_t bivalue_count, Visitor& visit) {
    const bool pivot_has_z = technique == Technique::xyz_wing;
    std::array<WingCell, cell_count> pincers;
    std::size_t pincer_count = 0;
    for (std::size_t index = 0; index < bivalue_count; ++index) {
        const WingCell pincer = pincers[pincer_count] = bivalue_cells[index];
        // In both kinds of wing, `pincer` sees `pivot` and lacks exactly one of `pivot.digits`.
        // Multiplying by `is_peer`, which is 0 or 1, avoids a branch.
        const Mask missing_digits = pivot.digits & ~pincer.digits;
        const Mask peers_in_row =
            position_masks_by_cell[pivot.cell].cell_and_peers[pincer.cell / side];
        const Mask is_peer = peers_in_row >> (pincer.cell % side) & 1U;
        pincer_count += has_single_bit(missing_digits * is_peer) ? 1U : 0U;
    }
    for (std::size_t second = 1; second < pincer_count; ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const auto [x_pincer, y_pincer] = std::minmax(pincers[first], pincers[second]);
            const Mask x_and_y = x_pincer.digits ^ y_pincer.digits;
            const Mask z = x_pincer.digits & y_pincer.digits;
            if (pivot.digits == (pivot_has_z ? x_and_y | z : x_and_y) &&
                visit_wing(board, technique, {pivot, x_pincer, y_pincer}, visit)) {
                return true;
            }
        }
    }
    return false;
}

template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_wings(const Board<Width>& board, Technique technique, Visitor& visit) {
    const BitMatrices<Width> digits_by_column_and_row = board.get_digits_by_cell_in_unit();
    const std::size_t pivot_digit_count = technique == Technique::xyz_wing ? 3 : 2;
    std::array<WingCell, cell_count> bivalue_cells;
    std::array<WingCell, cell_count> pivots;
    std::size_t bivalue_count = 0;
    std::size_t pivot_count = 0;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const WingCell current{cells_by_unit[row][column],
                                   digits_by_column_and_row[column][row]};
            // Branchless append: always store, and advance a count only if the cell qualifies.
            bivalue_cells[bivalue_count] = pivots[pivot_count] = current;
            bivalue_count += count_mask_bits(current.digits) == 2 ? 1U : 0U;
            pivot_count += count_mask_bits(current.digits) == pivot_digit_count ? 1U : 0U;
        }
    }
    for (std::size_t index = 0; index < pivot_count; ++index) {
        if (find_wings_with_pivot(board, technique, pivots[index], bivalue_cells.data(),
                                  bivalue_count, visit)) {
            return true;
        }
    }
    return false;
}

} // namespace sudoku::detail::logic

#endif
