// The solver's candidate representation and its constraint propagation.
//
// A digit group (or group) is three digits: 1-3, 4-6 or 7-9. A position is the index of a cell
// within its box. There are 27 candidate words, one for each group g (0-2) and position. A word has
// one bit for each box and digit of the group. The bit is set if the digit is a candidate at that
// position of that box:
//
//   word 9 * g + position        bit 26 ... 18   17 ... 9    8 ... 0
//                                box  8 ... 0     8 ... 0    8 ... 0
//   position  0 1 2              digit 3g + 3    3g + 2      3g + 1
//             3 4 5
//             6 7 8
//
// So deductions within a box are bitwise operations between words, with no shifts. A `Word` is a
// 32-bit integer for one puzzle, or a vector with one puzzle in each lane.
#ifndef SUDOKU_DETAIL_SOLVER_CANDIDATES_HPP
#define SUDOKU_DETAIL_SOLVER_CANDIDATES_HPP

#include "sudoku/cells.hpp"
#include "sudoku/detail/inline.hpp"
#include "sudoku/grid.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace sudoku::detail {

inline constexpr std::size_t digit_group_count = 3;
inline constexpr std::size_t candidate_word_count = digit_group_count * side;
inline constexpr std::uint32_t all_boxes_mask = 0777;    ///< one digit's bits in all nine boxes
inline constexpr std::uint32_t word_mask = 0777'777'777; ///< the 27 bits that a word uses
/// The three bits of a word that belong to box 0, one for each digit of the group.
inline constexpr std::uint32_t first_box_mask = 0001'001'001;

/// A `State` is the 27 candidate words, then a multi-candidate mask for each position. The mask has
/// the layout of a candidate word, and all three groups share it: a candidate's bit is set if its
/// cell has another candidate. A bit may remain set until the next `update_multi_candidate_masks`,
/// which only delays a deduction by one propagation pass.
inline constexpr std::size_t state_size = candidate_word_count + side;
template <class Word> using State = std::array<Word, state_size>;

/// The result of one propagation pass. Each member is non-zero if its condition holds.
template <class Word> struct PropagationResult {
    Word contradiction; ///< the candidates admit no solution
    Word progress;      ///< a cell was reduced to one candidate
    Word unsolved;      ///< a cell still has several candidates
};

/// The bits that are set in at least one, at least two and all of three words.
template <class Word> struct OccurrenceMasks {
    Word at_least_one;
    Word at_least_two;
    Word all_three;

    SUDOKU_INLINE OccurrenceMasks(const Word& a, const Word& b, const Word& c)
        : at_least_one(a | b | c), at_least_two((a & b) | (c & (a | b))), all_three(a & b & c) {}
};

/// Sets each 9-bit field (one digit's bits) of `other_fields` to the OR of the other two fields of
/// `word`. Bits 27-31 are unspecified.
template <class Word>
SUDOKU_INLINE void combine_other_digit_fields(const Word& word, Word& other_fields) {
    other_fields = (word >> 9U) | (word << 18U) | (word >> 18U) | (word << 9U);
}

/// Rotates the bits of `word` by `Distance` boxes towards the first box of each band or stack, and
/// writes them to `rotated`. `Stride` is the index difference of neighbouring boxes: 1 in a band
/// (three boxes side by side) and 3 in a stack (three boxes above each other).
template <unsigned Stride, unsigned Distance, class Word>
SUDOKU_INLINE void rotate_boxes(const Word& word, Word& rotated) {
    // The leftmost box of each band, or the top box of each stack.
    constexpr std::uint32_t band_or_stack_start_mask = Stride == 1 ? 0111'111'111 : 0007'007'007;
    constexpr std::uint32_t non_wrapping_box_mask =
        Distance == 1 ? band_or_stack_start_mask | band_or_stack_start_mask << Stride
                      : band_or_stack_start_mask;
    const Word shifted_right = word >> (Stride * Distance);
    const Word shifted_left = word << (Stride * (3 - Distance));
    // Takes the bits in `non_wrapping_box_mask` from `shifted_right`, and the rest from
    // `shifted_left`.
    rotated = shifted_left ^ ((shifted_left ^ shifted_right) & non_wrapping_box_mask);
}

/// Locked candidates. Three parallel lines (rows or columns) intersect three boxes, and a digit
/// occupies exactly one intersection in each line and each box. `lines[i]` has a bit for each digit
/// and box, set if line i (0-2) of that box has the candidate. `viable[i]` receives the
/// intersections of line i for which the other two lines can hold the digit in the other two boxes.
/// `Stride` is 1 (rows) or 3 (columns).
template <unsigned Stride, class Word>
SUDOKU_INLINE void find_viable_intersections(const std::array<Word, 3>& lines,
                                             std::array<Word, 3>& viable) {
    std::array<Word, 3> lines_in_next_box{};
    std::array<Word, 3> lines_in_previous_box{};
    SUDOKU_UNROLL
    for (std::size_t line = 0; line < 3; ++line) {
        rotate_boxes<Stride, 1>(lines[line], lines_in_next_box[line]);
        rotate_boxes<Stride, 2>(lines[line], lines_in_previous_box[line]);
    }
    viable = {(lines_in_next_box[1] & lines_in_previous_box[2]) |
                  (lines_in_previous_box[1] & lines_in_next_box[2]),
              (lines_in_next_box[0] & lines_in_previous_box[2]) |
                  (lines_in_previous_box[0] & lines_in_next_box[2]),
              (lines_in_next_box[0] & lines_in_previous_box[1]) |
                  (lines_in_previous_box[0] & lines_in_next_box[1])};
}

/// Naked singles: eliminates a cell's only candidate from the rest of its box. `words` are the nine
/// words of a group. `naked_singles` receives a bit for each digit and box with such a cell.
template <class Word>
SUDOKU_INLINE void place_naked_singles(Word* words, const Word* multi_candidate_masks,
                                       Word& naked_singles) {
    naked_singles = Word{};
    SUDOKU_UNROLL
    for (std::size_t position = 0; position < side; ++position) {
        naked_singles |= words[position] & ~multi_candidate_masks[position];
    }
    SUDOKU_UNROLL
    for (std::size_t position = 0; position < side; ++position) {
        words[position] &= ~(naked_singles & multi_candidate_masks[position]);
    }
}

/// Removes from the nine `words` of a group each candidate that is in no viable intersection of a
/// line and a box. This also eliminates a naked single from the rest of its row and column.
template <class Word> SUDOKU_INLINE void apply_locked_candidates(Word* words) {
    std::array<Word, 3> viable_rows{};
    std::array<Word, 3> viable_columns{};
    find_viable_intersections<1, Word>({words[0] | words[1] | words[2],
                                        words[3] | words[4] | words[5],
                                        words[6] | words[7] | words[8]},
                                       viable_rows);
    find_viable_intersections<3, Word>({words[0] | words[3] | words[6],
                                        words[1] | words[4] | words[7],
                                        words[2] | words[5] | words[8]},
                                       viable_columns);
    SUDOKU_UNROLL
    for (std::size_t position = 0; position < side; ++position) {
        words[position] &= viable_rows[position / 3] & viable_columns[position % 3];
    }
}

/// Given the nine `words` of a group, sets the bit for a digit and a box in `multi_position_mask`
/// if the digit has several positions in the box. Sets the bit in `contradiction` if the digit has
/// no position in the box, or if the bit is set in both `multi_position_mask` and `naked_singles`.
template <class Word>
SUDOKU_INLINE void find_multi_position_digits(const Word* words, const Word& naked_singles,
                                              Word& multi_position_mask, Word& contradiction) {
    const OccurrenceMasks<Word> top(words[0], words[1], words[2]);
    const OccurrenceMasks<Word> middle(words[3], words[4], words[5]);
    const OccurrenceMasks<Word> bottom(words[6], words[7], words[8]);
    const OccurrenceMasks<Word> box(top.at_least_one, middle.at_least_one, bottom.at_least_one);
    multi_position_mask =
        top.at_least_two | middle.at_least_two | bottom.at_least_two | box.at_least_two;
    contradiction |= ~box.at_least_one | (naked_singles & multi_position_mask);
}

/// Hidden singles: a digit with one position in a box eliminates that cell's other candidates.
/// Locked candidates have already reduced the hidden singles of rows and columns to this case.
/// `multi_position_masks` holds the result of `find_multi_position_digits` for each group.
template <class Word>
SUDOKU_INLINE void
place_hidden_singles(State<Word>& state,
                     const std::array<Word, digit_group_count>& multi_position_masks) {
    SUDOKU_NO_UNROLL
    for (std::size_t position = 0; position < side; ++position) {
        const Word hidden_singles = (state[position] & ~multi_position_masks[0]) |
                                    (state[side + position] & ~multi_position_masks[1]) |
                                    (state[2 * side + position] & ~multi_position_masks[2]);
        Word eliminated{};
        combine_other_digit_fields(hidden_singles, eliminated);
        SUDOKU_UNROLL
        for (std::size_t digit_group = 0; digit_group < digit_group_count; ++digit_group) {
            // `eliminated` covers the other two 9-bit fields. The second term covers the hidden
            // single's own field in the other two groups.
            state[digit_group * side + position] &=
                ~(eliminated | (hidden_singles & multi_position_masks[digit_group]));
        }
    }
}

/// Recomputes the multi-candidate masks of `state`, and records in `result` whether any cell has no
/// candidate, has just been reduced to one candidate, or still has several candidates.
template <class Word>
SUDOKU_INLINE void update_multi_candidate_masks(State<Word>& state,
                                                PropagationResult<Word>& result) {
    Word has_candidate = ~Word{};
    SUDOKU_NO_UNROLL
    for (std::size_t position = 0; position < side; ++position) {
        const OccurrenceMasks<Word> cell(state[position], state[side + position],
                                         state[2 * side + position]);
        Word multi_candidate_mask{};
        combine_other_digit_fields(cell.at_least_one, multi_candidate_mask);
        multi_candidate_mask |= cell.at_least_two;
        has_candidate &= cell.at_least_one | multi_candidate_mask;
        result.progress |= state[candidate_word_count + position] & ~multi_candidate_mask;
        result.unsolved |= cell.at_least_one & multi_candidate_mask;
        state[candidate_word_count + position] = multi_candidate_mask;
    }
    result.contradiction = (result.contradiction | ~has_candidate) & word_mask;
    result.progress &= word_mask;
}

/// Applies each deduction to `state` once, without branches. If all members of `result` are 0
/// afterwards, `state` is a solution.
template <class Word>
SUDOKU_INLINE void propagate_constraints(State<Word>& state, PropagationResult<Word>& result) {
    result = PropagationResult<Word>{};
    std::array<Word, digit_group_count> naked_singles;
    std::array<Word, digit_group_count> multi_position_masks;
    // Each deduction has its own loop, so that the nine words of a group stay in registers.
    SUDOKU_NO_UNROLL
    for (std::size_t digit_group = 0; digit_group < digit_group_count; ++digit_group) {
        place_naked_singles(&state[digit_group * side], &state[candidate_word_count],
                            naked_singles[digit_group]);
    }
    SUDOKU_NO_UNROLL
    for (std::size_t digit_group = 0; digit_group < digit_group_count; ++digit_group) {
        apply_locked_candidates(&state[digit_group * side]);
    }
    SUDOKU_NO_UNROLL
    for (std::size_t digit_group = 0; digit_group < digit_group_count; ++digit_group) {
        find_multi_position_digits(&state[digit_group * side], naked_singles[digit_group],
                                   multi_position_masks[digit_group], result.contradiction);
    }
    place_hidden_singles(state, multi_position_masks);
    update_multi_candidate_masks(state, result);
}

} // namespace sudoku::detail

#endif
