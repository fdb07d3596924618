// Branching heuristics: which candidate to guess when propagation makes no progress.
//
//   position      the index of a cell within its box, 0-8
//   position-major index   the solver's cell index: 9 * position + box
//   unit          a row (0-8), a column (9-17) or a box (18-26)
//   peers         cells that share a unit
//
// A word of a `State` has three 9-bit fields, one per digit, with a bit per box (candidates.hpp).
#ifndef SUDOKU_DETAIL_SOLVER_BRANCHING_HPP
#define SUDOKU_DETAIL_SOLVER_BRANCHING_HPP

#include "sudoku/detail/bits.hpp"
#include "sudoku/detail/solver/board.hpp"
#include "sudoku/detail/solver/candidates.hpp"
#include "sudoku/grid.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace sudoku::detail {

/// Two sets of cells with one bit per position-major index, each in three words of 27 bits. Words
/// 0-2 are the unsolved cells, and words 3-5 are the bivalue cells, which have exactly two
/// candidates.
template <class Word> using UnsolvedAndBivalueMasks = std::array<Word, 6>;

/// Adds the unsolved and the bivalue cells of `board` to `unsolved_and_bivalue`, which must start
/// as zero.
template <class Word>
SUDOKU_INLINE void
find_unsolved_and_bivalue_cells(const State<Word>& board,
                                UnsolvedAndBivalueMasks<Word>& unsolved_and_bivalue) {
    SUDOKU_UNROLL
    for (std::size_t position = 0; position < side; ++position) {
        // A cell has nine candidate bits: three fields in each of three words (digit groups).
        // For each bit, `group_occurrences` tells how many of the three words have the bit set. For
        // each box, `field_occurrences` tells how many of the three fields have a candidate in any
        // word.
        const OccurrenceMasks<Word> group_occurrences(board[position], board[side + position],
                                                      board[2 * side + position]);
        const OccurrenceMasks<Word> field_occurrences(group_occurrences.at_least_one,
                                                      group_occurrences.at_least_one >> 9U,
                                                      group_occurrences.at_least_one >> 18U);
        const Word in_at_least_two_groups = group_occurrences.at_least_two |
                                            group_occurrences.at_least_two >> 9U |
                                            group_occurrences.at_least_two >> 18U;
        const Word in_all_three_groups = group_occurrences.all_three |
                                         group_occurrences.all_three >> 9U |
                                         group_occurrences.all_three >> 18U;
        const Word unsolved =
            (field_occurrences.at_least_two | in_at_least_two_groups) & all_boxes_mask;
        const Word at_least_three_candidates =
            field_occurrences.all_three |
            (field_occurrences.at_least_two & in_at_least_two_groups) | in_all_three_groups;
        unsolved_and_bivalue[position / 3] |= unsolved << (position % 3 * side);
        unsolved_and_bivalue[3 + position / 3] |= (unsolved & ~at_least_three_candidates)
                                                  << (position % 3 * side);
    }
}

/// A set of position-major indexes in two words: 0-63 and 64-80.
using CellMask = std::array<std::uint64_t, 2>;

inline constexpr std::size_t unit_count = 3 * side;

/// The cells of each row, column and box.
inline constexpr auto unit_masks = [] {
    std::array<CellMask, unit_count> table{};
    for (std::size_t position_major_index = 0; position_major_index < cell_count;
         ++position_major_index) {
        const std::size_t cell =
            get_cell_index(Unit::box, position_major_index % side, position_major_index / side);
        for (const std::size_t unit :
             {cell / side, side + cell % side, 2 * side + position_major_index % side}) {
            table[unit][position_major_index / 64] |= std::uint64_t{1}
                                                      << (position_major_index % 64);
        }
    }
    return table;
}();

/// For each position-major index, the mask of the cell and its 20 peers.
inline constexpr auto cell_and_peer_masks = [] {
    std::array<CellMask, cell_count> table{};
    for (std::size_t position_major_index = 0; position_major_index < cell_count;
         ++position_major_index) {
        for (const CellMask& unit_mask : unit_masks) {
            if ((unit_mask[position_major_index / 64] >> (position_major_index % 64) & 1U) != 0) {
                table[position_major_index] = {table[position_major_index][0] | unit_mask[0],
                                               table[position_major_index][1] | unit_mask[1]};
            }
        }
    }
    return table;
}();

/// Concatenates three 27-bit masks: `low` becomes bits 0-26, `middle` 27-53 and `high` 54-80.
SUDOKU_INLINE CellMask join_cell_mask(std::uint64_t low, std::uint64_t middle, std::uint64_t high) {
    return {low | middle << 27U | high << 54U, high >> 10U};
}

SUDOKU_INLINE std::size_t count_common_cells(const CellMask& a, const CellMask& b) {
    return count_bits(a[0] & b[0]) + count_bits(a[1] & b[1]);
}

/// Returns the lowest position-major index in `cell_mask`, which must not be empty.
SUDOKU_INLINE std::size_t find_first_cell(const CellMask& cell_mask) {
    const std::size_t word_index = cell_mask[0] == 0 ? 1 : 0;
    // Branchless: `0 - word_index` is all ones if word 0 is empty, and otherwise masks out word 1.
    return 64 * word_index + find_lowest_bit(cell_mask[0] | (cell_mask[1] & (0 - word_index)));
}

/// The number of bits that hold a position-major index.
inline constexpr unsigned cell_index_bit_count = 7;
inline constexpr std::size_t cell_index_mask = (1U << cell_index_bit_count) - 1;
inline constexpr std::size_t no_cell = cell_index_mask; ///< not a valid position-major index

/// Returns the lowest position-major index of a cell with several candidates. `board` must have
/// such a cell. A cell has several candidates if its bit is set in all three 9-bit fields of the
/// multi-candidate mask.
template <std::size_t LaneCount>
SUDOKU_INLINE std::size_t find_first_unsolved_cell(const LaneView<LaneCount>& board) {
    for (std::size_t position = 0;; ++position) {
        const std::uint32_t multi_candidate_mask = board[candidate_word_count + position];
        if (const std::uint32_t boxes = multi_candidate_mask & multi_candidate_mask >> 9U &
                                        multi_candidate_mask >> 18U & all_boxes_mask) {
            return position * side + find_lowest_bit(boxes);
        }
    }
}

/// Returns the position-major index of the bivalue cell with the most unsolved peers, or `no_cell`
/// if no cell is bivalue. `unsolved_and_bivalue` is a view of one lane of an
/// `UnsolvedAndBivalueMasks`.
template <std::size_t LaneCount>
SUDOKU_INLINE std::size_t find_best_bivalue_cell(const LaneView<LaneCount>& unsolved_and_bivalue) {
    const CellMask unsolved =
        join_cell_mask(unsolved_and_bivalue[0], unsolved_and_bivalue[1], unsolved_and_bivalue[2]);
    // A key has `unsolved_count` in its high bits and `position_major_index` in its low bits.
    std::size_t best_key = no_cell;
    for (CellMask remaining = join_cell_mask(unsolved_and_bivalue[3], unsolved_and_bivalue[4],
                                             unsolved_and_bivalue[5]);
         (remaining[0] | remaining[1]) != 0;) {
        const std::size_t position_major_index = find_first_cell(remaining);
        // Clear the lowest set bit of the two-word mask.
        remaining[1] &= remaining[1] - (remaining[0] == 0 ? 1 : 0);
        remaining[0] &= remaining[0] - 1;
        const std::size_t unsolved_count =
            count_common_cells(unsolved, cell_and_peer_masks[position_major_index]);
        best_key =
            (std::max)(best_key, unsolved_count << cell_index_bit_count | position_major_index);
    }
    return best_key & cell_index_mask;
}

/// A constraint is a cell, or a digit in a unit; exactly one of its candidates is true. The
/// constraint index is the position-major index for a cell, and 81 + 27 * (digit - 1) + unit for a
/// digit in a unit.
inline constexpr std::size_t constraint_count = cell_count + side * unit_count;

/// The number of failures of each constraint. A backtrack counts one failure for the constraint of
/// the latest `Guess`, and one for each cell, and each digit in a box, that has no candidate (see
/// `count_failed_constraints`).
using FailureCounts = std::array<std::uint32_t, constraint_count>;

/// Increments `failure_counts` for each cell of `board` that has no candidate, and for each digit
/// that has no candidate cell in a box.
template <std::size_t LaneCount>
SUDOKU_INLINE void count_failed_constraints(const LaneView<LaneCount>& board,
                                            FailureCounts& failure_counts) {
    for (std::size_t position_major_index = 0; position_major_index < cell_count;
         ++position_major_index) {
        failure_counts[position_major_index] +=
            board.get_candidates(position_major_index) == 0 ? 1U : 0U;
    }
    for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
        std::uint32_t boxes_without_digit = all_boxes_mask;
        for (std::size_t position = 0; position < side; ++position) {
            boxes_without_digit &= ~board.get_box_mask(digit_index, position);
        }
        for (; boxes_without_digit != 0; boxes_without_digit &= boxes_without_digit - 1) {
            ++failure_counts[cell_count + digit_index * unit_count + 2 * side +
                             find_lowest_bit(boxes_without_digit)];
        }
    }
}

/// The assumption that the cell `position_major_index` holds `digit_bit`, chosen to satisfy
/// `constraint`.
struct Guess {
    std::size_t constraint;
    std::size_t position_major_index;
    std::uint32_t digit_bit; ///< encoded as by `LaneView::get_candidates`
};

/// Returns a guess of the lowest candidate bit of the cell `position_major_index`.
template <std::size_t LaneCount>
SUDOKU_INLINE Guess make_cell_guess(const LaneView<LaneCount>& board,
                                    std::size_t position_major_index) {
    const std::uint32_t candidates = board.get_candidates(position_major_index);
    return {position_major_index, position_major_index, candidates & ~(candidates - 1)};
}

/// Returns a guess for the constraint that has the highest score, weight / candidate count, among
/// the constraints with several candidates. The weight is the failure count plus 1, or 1 if
/// `failure_counts` is null. This is slower than `find_best_bivalue_cell`, but proves much sooner
/// that a puzzle with few clues is unsolvable.
template <std::size_t LaneCount>
SUDOKU_INLINE Guess choose_weighted_guess(const LaneView<LaneCount>& board,
                                          const FailureCounts* failure_counts) {
    Guess best_guess{};
    std::uint64_t best_weight = 0;
    std::uint64_t best_candidate_count = 1;
    const auto try_update_best_score = [&](std::size_t constraint, std::uint64_t candidate_count) {
        const std::uint64_t weight =
            failure_counts != nullptr ? std::uint64_t{(*failure_counts)[constraint]} + 1 : 1;
        // Compares the scores, weight / candidate_count, by cross-multiplication.
        if (candidate_count < 2 || weight * best_candidate_count <= best_weight * candidate_count) {
            return false;
        }
        best_weight = weight;
        best_candidate_count = candidate_count;
        return true;
    };
    for (std::size_t position_major_index = 0; position_major_index < cell_count;
         ++position_major_index) {
        if (try_update_best_score(position_major_index,
                                  count_bits(board.get_candidates(position_major_index)))) {
            best_guess = make_cell_guess(board, position_major_index);
        }
    }
    // With equal weights, a constraint with two candidates is already optimal.
    for (std::size_t digit_index = 0;
         digit_index < side && (failure_counts != nullptr || best_candidate_count != 2);
         ++digit_index) {
        std::array<std::uint32_t, 3> words{};
        for (std::size_t position = 0; position < side; ++position) {
            words[position / 3] |= board.get_box_mask(digit_index, position)
                                   << (position % 3 * side);
        }
        const CellMask cell_mask = join_cell_mask(words[0], words[1], words[2]);
        for (std::size_t unit = 0; unit < unit_count; ++unit) {
            const std::size_t constraint = cell_count + digit_index * unit_count + unit;
            if (try_update_best_score(constraint,
                                      count_common_cells(cell_mask, unit_masks[unit]))) {
                const CellMask& unit_mask = unit_masks[unit];
                best_guess = Guess{
                    constraint,
                    find_first_cell({cell_mask[0] & unit_mask[0], cell_mask[1] & unit_mask[1]}),
                    1U << (digit_index % 3 * side + digit_index / 3)};
            }
        }
    }
    return best_guess;
}

} // namespace sudoku::detail

#endif
