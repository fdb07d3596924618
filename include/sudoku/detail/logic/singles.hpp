// Singles: a cell with one candidate, or a digit with one position in a unit (a row, a column or a
// box). Each lane (element) of a `MaskVector` holds a mask of positions in one unit.
//
// Each `find_` function calls `visit(step)` for each step found, and returns true as soon as
// `visit` returns true. `visit` may change the board; a single whose candidate `visit` has removed
// is then skipped.
#ifndef SUDOKU_DETAIL_LOGIC_SINGLES_HPP
#define SUDOKU_DETAIL_LOGIC_SINGLES_HPP

#include "sudoku/detail/logic/board.hpp"

#include <cstddef>

namespace sudoku::detail::logic {

SUDOKU_INLINE Step make_placement_step(Technique technique, Candidate candidate) {
    Step step{technique};
    step.cells.push_back(candidate.cell);
    step.digits.push_back(candidate.digit);
    step.place = candidate;
    return step;
}

SUDOKU_INLINE Step make_placement_step(Technique technique, Candidate candidate, std::size_t unit) {
    Step step = make_placement_step(technique, candidate);
    step.units.push_back(to_unit_id(unit));
    return step;
}

/// Finds the units that have exactly one empty cell.
template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_last_cells(const Board<Width>& board, Visitor& visit) {
    const MaskVector<Width> last_cells = board.get_empty_positions().keep_single_bit_lanes();
    // NOLINTNEXTLINE(readability-use-anyofallof): a lambda might not be inlined
    for (const std::size_t lane : BitIndexes(last_cells.get_nonzero_lanes())) {
        const CellIndex cell = cells_by_unit[lane][find_lowest_bit(last_cells[lane])];
        const Mask digits = board.get_digits(cell);
        if (digits != 0 &&
            visit(make_placement_step(Technique::last_cell,
                                      {cell, to_digit(find_lowest_bit(digits))}, lane))) {
            return true;
        }
    }
    return false;
}

/// Finds the hidden singles in the units whose bits are set in `lanes_to_search`.
template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_hidden_singles(const Board<Width>& board, Mask lanes_to_search,
                                       Visitor& visit) {
    for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
        for (const std::size_t lane : BitIndexes(
                 board.get_positions(digit_index).keep_single_bit_lanes().get_nonzero_lanes() &
                 lanes_to_search)) {
            const Mask positions = board.get_positions(digit_index, lane);
            const Technique technique = lane >= first_box_unit_index
                                            ? Technique::hidden_single_in_box
                                            : Technique::hidden_single_in_line;
            if (positions != 0 &&
                visit(make_placement_step(
                    technique,
                    {cells_by_unit[lane][find_lowest_bit(positions)], to_digit(digit_index)},
                    lane))) {
                return true;
            }
        }
    }
    return false;
}

template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_naked_singles(const Board<Width>& board, Visitor& visit) {
    MaskVector<Width> cells_with_candidates{};
    MaskVector<Width> multi_candidate_cells{};
    SUDOKU_UNROLL
    for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
        const MaskVector<Width> positions = board.get_positions(digit_index);
        multi_candidate_cells = multi_candidate_cells | (cells_with_candidates & positions);
        cells_with_candidates = cells_with_candidates | positions;
    }
    const MaskVector<Width> naked_singles = cells_with_candidates - multi_candidate_cells;
    for (const std::size_t row : BitIndexes(naked_singles.get_nonzero_lanes() & row_lane_mask)) {
        for (const std::size_t column : BitIndexes(naked_singles[row])) {
            const CellIndex cell = cells_by_unit[row][column];
            const Mask digits = board.get_digits(cell);
            if (digits != 0 &&
                visit(make_placement_step(Technique::naked_single,
                                          {cell, to_digit(find_lowest_bit(digits))}))) {
                return true;
            }
        }
    }
    return false;
}

} // namespace sudoku::detail::logic

#endif
