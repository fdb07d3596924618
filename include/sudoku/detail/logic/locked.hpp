// Locked candidates. Three lines cross three boxes, and `x` marks the candidates of one digit:
//
//   pointing   x x . | x . x | . x .      claiming   x x . | . . . | . . .
//              . . . | . x . | x . .                 . x x | . x . | x . .
//              . . . | x . . | . . x                 x . . | x . . | . . x
//
// Pointing: the first box has the digit only in the top line, so the digit is removed from the rest
// of that line. Claiming: the top line has the digit only in the first box, so the digit is removed
// from the rest of that box. Direct pointing places a hidden single that pointing would reveal.
//
// A line is a row or a column, and a position is the index of a cell in a line. Each vector lane
// holds one digit's positions in the nine rows or in the nine columns; see `DigitAndOrientation`.
#ifndef SUDOKU_DETAIL_LOGIC_LOCKED_HPP
#define SUDOKU_DETAIL_LOGIC_LOCKED_HPP

#include "sudoku/detail/logic/board.hpp"

#include <array>
#include <cstddef>

namespace sudoku::detail::logic {

inline constexpr Mask first_box_positions = 0b000'000'111; ///< the positions in a line's first box
inline constexpr Mask box_start_positions = 0b001'001'001; ///< a line's first position in each box

/// Returns `line + offset`, wrapped within its *chute*: the three lines that cross the same boxes.
constexpr std::size_t get_other_line_in_chute(std::size_t line, std::size_t offset) {
    return line / 3 * 3 + (line + offset) % 3;
}

/// One digit's candidates in the three cells that `line` shares with a box. The cells start at
/// `first_position`, and `lane` determines the digit and whether the lines are rows or columns.
struct Intersection {
    BitMatrix positions_by_line; ///< the positions of the digit in each line
    std::size_t lane;
    std::size_t line;
    std::size_t first_position;

    /// Returns a step with its cells, digit and units, but without a placement or removals.
    [[nodiscard]] SUDOKU_NO_INLINE Step make_step_without_conclusion(Technique technique) const {
        const DigitAndOrientation digit_and_orientation(lane);
        Step step{technique};
        step.digits.push_back(digit_and_orientation.digit);
        for (const std::size_t position :
             BitIndexes(positions_by_line[line] & first_box_positions << first_position)) {
            step.cells.push_back(digit_and_orientation.get_candidate(line, position).cell);
        }
        const UnitId box = get_box(step.cells[0]);
        const UnitId line_unit = to_unit_id(digit_and_orientation.first_line_unit_index + line);
        step.units.push_back(technique == Technique::claiming ? line_unit : box);
        step.crossings.push_back(technique == Technique::claiming ? box : line_unit);
        return step;
    }

    void add_removals(Step& step, std::size_t target_line, Mask positions) const {
        for (const std::size_t position : BitIndexes(positions_by_line[target_line] & positions)) {
            step.remove.push_back(DigitAndOrientation(lane).get_candidate(target_line, position));
        }
    }

    [[nodiscard]] SUDOKU_NO_INLINE Step make_step(Technique technique) const {
        Step step = make_step_without_conclusion(technique);
        if (technique == Technique::pointing) {
            add_removals(step, line, ~(first_box_positions << first_position));
        } else {
            add_removals(step, get_other_line_in_chute(line, 1),
                         first_box_positions << first_position);
            add_removals(step, get_other_line_in_chute(line, 2),
                         first_box_positions << first_position);
        }
        return step;
    }

    /// Visits a direct pointing step for each of the other two boxes that `line` crosses, if the
    /// digit has exactly one candidate in that box outside `line`.
    template <class Visitor> SUDOKU_INLINE bool visit_direct_steps(Visitor& visit) const {
        for (const std::size_t offset : {3U, 6U}) {
            const Mask box_positions = first_box_positions << (first_position + offset) % side;
            // Bits 0-8 are the positions in the next line, and bits 9-17 in the remaining line.
            const Mask other_line_positions =
                (positions_by_line[get_other_line_in_chute(line, 1)] & box_positions) |
                (positions_by_line[get_other_line_in_chute(line, 2)] & box_positions) << side;
            if (has_single_bit(other_line_positions)) {
                const std::size_t bit = find_lowest_bit(other_line_positions);
                Step step = make_step_without_conclusion(Technique::direct_pointing);
                step.place = DigitAndOrientation(lane).get_candidate(
                    get_other_line_in_chute(line, 1 + bit / side), bit % side);
                if (visit(step)) {
                    return true;
                }
            }
        }
        return false;
    }
};

/// Calls `visit(step)` for each step of `technique`, which is pointing, direct pointing or
/// claiming. Returns true as soon as `visit` returns true.
template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_locked_candidates(const Board<Width>& board, Technique technique,
                                          Visitor& visit) {
    const BitMatrices<Width> positions_by_line = board.get_positions_by_line();
    BitMatrices<Width>
        box_start_bits_by_line; // per line, the first position of each box that has the digit
    SUDOKU_UNROLL
    for (std::size_t line = 0; line < side; ++line) {
        box_start_bits_by_line[line] = (positions_by_line[line] | positions_by_line[line] >> 1 |
                                        positions_by_line[line] >> 2) &
                                       MaskVector<Width>::broadcast(box_start_positions);
    }
    for (std::size_t line = 0; line < side; ++line) {
        const MaskVector<Width> boxes_in_other_lines =
            box_start_bits_by_line[get_other_line_in_chute(line, 1)] |
            box_start_bits_by_line[get_other_line_in_chute(line, 2)];
        const MaskVector<Width> only_box_in_line =
            box_start_bits_by_line[line].keep_single_bit_lanes();
        // Claiming: `line` has the digit in one box only, and another line has it in that box.
        // Pointing: a box has the digit only in `line`, and `line` also has it in another box.
        const MaskVector<Width> locked_boxes =
            technique == Technique::claiming
                ? only_box_in_line & boxes_in_other_lines
                : box_start_bits_by_line[line] - only_box_in_line - boxes_in_other_lines;
        for (const std::size_t lane : BitIndexes(locked_boxes.get_nonzero_lanes())) {
            for (const std::size_t first_position : BitIndexes(locked_boxes[lane])) {
                const Intersection intersection{get_lane(positions_by_line, lane), lane, line,
                                                first_position};
                if (technique == Technique::direct_pointing
                        ? intersection.visit_direct_steps(visit)
                        : visit(intersection.make_step(technique))) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace sudoku::detail::logic

#endif
