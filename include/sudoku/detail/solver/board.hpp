// Access to one puzzle's candidates in a `State` of vectors, where each lane (vector element) holds
// a different puzzle. candidates.hpp shows the layout of the words.
//
//   position      the index of a cell within its box, 0-8
//   digit group   three digits that share a word: 1-3, 4-6 or 7-9
//   position-major index   the solver's cell index: 9 * position + box
#ifndef SUDOKU_DETAIL_SOLVER_BOARD_HPP
#define SUDOKU_DETAIL_SOLVER_BOARD_HPP

#include "sudoku/detail/solver/candidates.hpp"
#include "sudoku/grid.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sudoku::detail {

/// The bits that a cell of box 0 contributes to the four `State` words of its position, by cell
/// value. `[0][value]` packs the words of groups 0 and 1, low half first; `[1][value]` packs the
/// word of group 2 and the multi-candidate mask. A value above 9 has no candidate.
inline constexpr auto state_bits_by_value = [] {
    std::array<std::array<std::uint64_t, 256>, 2> table{};
    table[0][empty_cell] = table[1][empty_cell] =
        std::uint64_t{first_box_mask} << 32U | first_box_mask;
    for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
        // `table[0]` has the digits 1-6 and `table[1]` has 7-9, as three 9-bit fields per group.
        table[digit_index / 6][digit_index + 1] =
            std::uint64_t{1} << (digit_index / 3 % 2 * 32 + digit_index % 3 * side);
    }
    return table;
}();

/// For each 9-bit mask of boxes, the integer whose nibble i equals bit i of the mask.
inline constexpr auto nibbles_by_box_mask = [] {
    std::array<std::uint64_t, all_boxes_mask + 1> table{};
    for (std::size_t box_mask = 1; box_mask < table.size(); ++box_mask) {
        table[box_mask] = table[box_mask / 2] << 4U | box_mask % 2;
    }
    return table;
}();

/// A view of one lane of an array of vectors: word i is at `first_word[i * LaneCount]`.
/// `operator[]` works on any such array; the other member functions require a `State`.
template <std::size_t LaneCount> class LaneView {
public:
    explicit LaneView(std::uint32_t* first_word) : words_(first_word) {}

    SUDOKU_INLINE std::uint32_t& operator[](std::size_t word_index) const {
        return words_[word_index * LaneCount];
    }

    SUDOKU_INLINE void load_grid(const Grid& puzzle) const {
        SUDOKU_UNROLL
        for (std::size_t position = 0; position < side; ++position) {
            const Cell* const cells = &puzzle[get_cell_index(Unit::box, 0, position)];
            std::array<std::uint64_t, 2> word_pairs{};
            SUDOKU_UNROLL
            for (std::size_t box_from_end = 1; box_from_end <= side; ++box_from_end) {
                // Visit the boxes from last to first, since doubling shifts the accumulated bits
                // left by 1, from box i to box i + 1.
                const Cell value = cells[get_cell_index(Unit::box, side - box_from_end, 0)];
                word_pairs = {2 * word_pairs[0] + state_bits_by_value[0][value],
                              2 * word_pairs[1] + state_bits_by_value[1][value]};
            }
            SUDOKU_UNROLL
            for (std::size_t word_index = 0; word_index < 4; ++word_index) {
                (*this)[word_index * side + position] =
                    static_cast<std::uint32_t>(word_pairs[word_index / 2] >> (word_index % 2 * 32));
            }
        }
    }

    /// Writes this lane's digits to `solution`. Every cell must have exactly one candidate.
    SUDOKU_INLINE void store_grid(Grid& solution) const {
        SUDOKU_UNROLL
        for (std::size_t position = 0; position < side; ++position) {
            std::uint64_t digit_nibbles = 0; // nibble i is the digit at `position` in box i
            SUDOKU_UNROLL
            for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
                digit_nibbles +=
                    nibbles_by_box_mask[get_box_mask(digit_index, position)] * (digit_index + 1);
            }
            SUDOKU_UNROLL
            for (std::size_t box = 0; box < side; ++box) {
                solution[get_cell_index(Unit::box, box, position)] =
                    (digit_nibbles >> (4 * box)) & 0xFU;
            }
        }
    }

    SUDOKU_INLINE void save_state(State<std::uint32_t>& snapshot) const {
        // `volatile` forces scalar loads: GCC's vector loads and shuffles are three times slower.
        const std::conditional_t<LaneCount == 1, std::uint32_t, volatile std::uint32_t>* words =
            words_;
        SUDOKU_UNROLL
        for (std::size_t word_index = 0; word_index < state_size; ++word_index) {
            snapshot[word_index] = words[word_index * LaneCount];
        }
    }

    SUDOKU_INLINE void restore_state(const State<std::uint32_t>& snapshot) const {
        SUDOKU_UNROLL
        for (std::size_t word_index = 0; word_index < state_size; ++word_index) {
            (*this)[word_index] = snapshot[word_index];
        }
    }

    /// Returns the mask of boxes that have the digit `digit_index + 1` as a candidate at
    /// `position`.
    [[nodiscard]] SUDOKU_INLINE std::uint32_t get_box_mask(std::size_t digit_index,
                                                           std::size_t position) const {
        return (*this)[digit_index / 3 * side + position] >> (digit_index % 3 * side) &
               all_boxes_mask;
    }

    /// Returns the candidates of the cell `position_major_index` as a mask, in which bit
    /// `9*k+digit_group` represents the digit `3*digit_group+k+1`, for k = 0-2.
    [[nodiscard]] SUDOKU_INLINE std::uint32_t
    get_candidates(std::size_t position_major_index) const {
        std::uint32_t candidates = 0;
        SUDOKU_UNROLL
        for (std::size_t digit_group = 0; digit_group < digit_group_count; ++digit_group) {
            candidates |= ((*this)[digit_group * side + position_major_index / side] >>
                               (position_major_index % side) &
                           first_box_mask)
                          << digit_group;
        }
        return candidates;
    }

    /// Restricts the cell `position_major_index` to `candidates`, a mask in the format of
    /// `get_candidates`. `candidates` must not be 0. If one bit is set, also clears the cell's
    /// multi-candidate bits.
    SUDOKU_INLINE void restrict_candidates(std::size_t position_major_index,
                                           std::uint32_t candidates) const {
        const std::size_t position = position_major_index / side;
        const std::size_t box = position_major_index % side;
        SUDOKU_UNROLL
        for (std::size_t digit_group = 0; digit_group < digit_group_count; ++digit_group) {
            (*this)[digit_group * side + position] &=
                ~((~candidates >> digit_group & first_box_mask) << box);
        }
        const bool is_single = (candidates & (candidates - 1)) == 0;
        (*this)[candidate_word_count + position] &= ~((is_single ? first_box_mask : 0) << box);
    }

private:
    std::uint32_t* words_;
};

} // namespace sudoku::detail

#endif
