// The candidates of one puzzle, stored as the positions of each digit in each unit.
//
//   lane         0 ... 8       9 ... 17      18 ... 26
//   unit          rows          columns        boxes
//   digit 1    [positions]    [positions]    [positions]
//     ...
//   digit 9    [positions]    [positions]    [positions]
//
// A unit is a row, a column or a box, and its index is also its lane (element) in a `MaskVector`. A
// position is the index of a cell within a unit, 0-8. A digit index is the digit minus 1. Each
// candidate is stored three times, so that one vector operation examines all 27 units.
#ifndef SUDOKU_DETAIL_LOGIC_BOARD_HPP
#define SUDOKU_DETAIL_LOGIC_BOARD_HPP

#include "sudoku/detail/logic/masks.hpp"
#include "sudoku/steps.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sudoku::detail::logic {

inline constexpr std::size_t first_column_unit_index = side;
inline constexpr std::size_t first_box_unit_index = 2 * side;
inline constexpr std::size_t unit_count = 3 * side;
inline constexpr Mask row_lane_mask = nine_bit_mask;
inline constexpr Mask all_units_lane_mask = to_single_bit_mask(unit_count) - 1;
inline constexpr Mask box_lane_mask = nine_bit_mask << first_box_unit_index;

constexpr std::size_t to_unit_index(UnitId unit) {
    return static_cast<std::size_t>(unit.kind) * side + unit.index;
}

constexpr UnitId to_unit_id(std::size_t lane) {
    return {static_cast<Unit>(lane / side), static_cast<std::uint8_t>(lane % side)};
}

/// The cell at each position of each unit.
inline constexpr auto cells_by_unit = [] {
    std::array<std::array<CellIndex, side>, unit_count> table{};
    for (std::size_t lane = 0; lane < unit_count; ++lane) {
        const UnitId unit = to_unit_id(lane);
        for (std::size_t position = 0; position < side; ++position) {
            table[lane][position] =
                static_cast<CellIndex>(get_cell_index(unit.kind, unit.index, position));
        }
    }
    return table;
}();

/// For each cell, the unit indexes of the box, the row and the column that contain the cell.
inline constexpr auto units_by_cell = [] {
    std::array<std::array<std::uint8_t, 3>, cell_count> table{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        table[cell] = {static_cast<std::uint8_t>(first_box_unit_index + get_box(cell).index),
                       static_cast<std::uint8_t>(cell / side),
                       static_cast<std::uint8_t>(first_column_unit_index + cell % side)};
    }
    return table;
}();

/// The entry of `position_masks_by_cell` for one cell. In each array, lane i is a mask of positions
/// in unit i.
struct alignas(max_vector_size) CellPositionMasks {
    LaneArray cell_only;      ///< only the cell itself
    LaneArray cell_and_peers; ///< the cell, and every cell that shares a unit with it
};

inline constexpr auto position_masks_by_cell = [] {
    std::array<CellPositionMasks, cell_count> table{};
    for (std::size_t lane = 0; lane < unit_count; ++lane) {
        for (std::size_t position = 0; position < side; ++position) {
            const std::size_t cell_at_position = cells_by_unit[lane][position];
            table[cell_at_position].cell_only[lane] =
                static_cast<std::uint16_t>(to_single_bit_mask(position));
            for (const std::size_t unit : units_by_cell[cell_at_position]) {
                for (const std::size_t cell : cells_by_unit[unit]) {
                    table[cell].cell_and_peers[lane] |= table[cell_at_position].cell_only[lane];
                }
            }
        }
    }
    return table;
}();

constexpr Cell to_digit(std::size_t digit_index) { return static_cast<Cell>(digit_index + 1); }

/// One 9x9 bit matrix per lane: `matrices[i][lane]` is the i-th 9-bit mask of a matrix. Depending
/// on the matrix, i identifies a digit, a position or a line (a row or column of the grid).
template <std::size_t Width> using BitMatrices = std::array<MaskVector<Width>, side>;

using BitMatrix = std::array<Mask, side>; ///< one lane of `BitMatrices`

template <std::size_t Width>
SUDOKU_INLINE BitMatrix get_lane(const BitMatrices<Width>& matrices, std::size_t lane) {
    BitMatrix matrix;
    for (std::size_t index = 0; index < side; ++index) {
        matrix[index] = matrices[index][lane];
    }
    return matrix;
}

template <std::size_t Width> class Board {
public:
    using Masks = MaskVector<Width>;

    /// Places the clues of `puzzle`. Returns false if a unit repeats a clue or a clue is above 9.
    [[nodiscard]] SUDOKU_INLINE bool load_clues(const Grid& puzzle) {
        static constexpr LaneArray all_positions = [] {
            LaneArray lanes{};
            for (std::size_t lane = 0; lane < unit_count; ++lane) {
                lanes[lane] = nine_bit_mask;
            }
            return lanes;
        }();
        SUDOKU_UNROLL
        for (Masks& positions : allowed_positions_) {
            positions = Masks(all_positions);
        }
        empty_positions_ = Masks(all_positions) & Masks::broadcast(nine_bit_mask);

        // Collect the clues first, to avoid an unpredictable branch on each cell.
        std::array<CellIndex, cell_count> clue_cells;
        std::size_t clue_count = 0;
        SUDOKU_UNROLL
        for (std::size_t cell = 0; cell < cell_count; ++cell) {
            clue_cells[clue_count] = static_cast<CellIndex>(cell);
            clue_count += puzzle[cell] != empty_cell ? 1U : 0U;
        }
        Masks repeats{};
        for (std::size_t index = 0; index < clue_count; ++index) {
            const Candidate clue{clue_cells[index], puzzle[clue_cells[index]]};
            if (clue.digit > side) {
                return false;
            }
            repeats = repeats | (Masks(position_masks_by_cell[clue.cell].cell_only) -
                                 allowed_positions_[clue.digit - 1U]);
            place_digit(clue);
        }
        return repeats.get_nonzero_lanes() == 0;
    }

    template <std::size_t OtherWidth> SUDOKU_INLINE void copy_from(const Board<OtherWidth>& other) {
        static_assert(sizeof other == sizeof *this); // the layout is the same at every width
        std::memcpy(static_cast<void*>(this), &other, sizeof other);
    }

    SUDOKU_INLINE void place_digit(Candidate candidate) {
        Masks& positions = allowed_positions_[candidate.digit - 1U];
        positions = positions - Masks(position_masks_by_cell[candidate.cell].cell_and_peers);
        empty_positions_ =
            empty_positions_ - Masks(position_masks_by_cell[candidate.cell].cell_only);
    }

    SUDOKU_INLINE void apply_step(const Step& step) {
        if (step.place) {
            place_digit(*step.place);
        }
        for (const Candidate candidate : step.remove) {
            Masks& positions = allowed_positions_[candidate.digit - 1U];
            positions = positions - Masks(position_masks_by_cell[candidate.cell].cell_only);
        }
    }

    [[nodiscard]] SUDOKU_INLINE const Masks& get_empty_positions() const {
        return empty_positions_;
    }
    [[nodiscard]] SUDOKU_INLINE bool is_full() const {
        return empty_positions_.get_nonzero_lanes() == 0;
    }

    /// Returns the candidate positions of `digit_index`, in every unit or in the unit `lane`.
    [[nodiscard]] SUDOKU_INLINE Masks get_positions(std::size_t digit_index) const {
        return allowed_positions_[digit_index] & empty_positions_;
    }
    [[nodiscard]] SUDOKU_INLINE Mask get_positions(std::size_t digit_index,
                                                   std::size_t lane) const {
        return allowed_positions_[digit_index][lane] & empty_positions_[lane];
    }

    [[nodiscard]] SUDOKU_INLINE bool has_candidate(Candidate candidate) const {
        return (get_positions(candidate.digit - 1U, candidate.cell / side) &
                to_single_bit_mask(candidate.cell % side)) != 0;
    }

    /// Returns the candidates of `cell` as a mask of digit indexes.
    [[nodiscard]] SUDOKU_INLINE Mask get_digits(std::size_t cell) const {
        Mask digits = 0;
        SUDOKU_UNROLL
        for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
            digits |= (get_positions(digit_index, cell / side) >> (cell % side) & 1U)
                      << digit_index;
        }
        return digits;
    }

    /// Returns `matrices` such that `matrices[digit_index][unit]` is a mask of positions.
    [[nodiscard]] SUDOKU_INLINE BitMatrices<Width> get_positions_by_digit() const {
        BitMatrices<Width> matrices;
        SUDOKU_UNROLL
        for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
            matrices[digit_index] = get_positions(digit_index);
        }
        return matrices;
    }

    /// Returns `matrices` such that `matrices[position][unit]` is a mask of digit indexes.
    [[nodiscard]] SUDOKU_INLINE BitMatrices<Width> get_digits_by_cell_in_unit() const {
        const BitMatrices<Width> positions = get_positions_by_digit();
        BitMatrices<Width> matrices;
        for (std::size_t position = 0; position < side; ++position) {
            Masks digits{};
            SUDOKU_UNROLL
            for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
                digits = digits | (positions[digit_index] >> position & Masks::broadcast(1))
                                      << digit_index;
            }
            matrices[position] = digits;
        }
        return matrices;
    }

    /// Returns `matrices` with two lanes per digit: `matrices[row][digit_index]` is a mask of
    /// columns, and `matrices[column][9 + digit_index]` is a mask of rows.
    [[nodiscard]] SUDOKU_INLINE BitMatrices<Width> get_positions_by_line() const {
        const BitMatrices<Width> positions = get_positions_by_digit();
        std::array<LaneArray, side> lines{};
        for (std::size_t line = 0; line < side; ++line) {
            SUDOKU_UNROLL
            for (std::size_t lane = 0; lane < 2 * side; ++lane) {
                lines[line][lane] =
                    static_cast<std::uint16_t>(positions[lane % side][lane / side * side + line]);
            }
        }
        BitMatrices<Width> matrices;
        SUDOKU_UNROLL
        for (std::size_t line = 0; line < side; ++line) {
            matrices[line] = Masks(lines[line]);
        }
        return matrices;
    }

private:
    /// For each digit, the positions not yet eliminated. `place_digit` updates only the placed
    /// digit, so the positions may include filled cells, which `get_positions` masks out.
    BitMatrices<Width> allowed_positions_;
    Masks empty_positions_;
};

/// A board whose vector width every processor of the target architecture supports, so that it can
/// be used without run-time selection of the instruction set.
#if defined(__GNUC__)
using BaselineIsaBoard = Board<16>;
#else
using BaselineIsaBoard = Board<0>;
#endif

/// Decodes a lane index of `Board::get_positions_by_line` into a digit and an orientation: the
/// lines are either rows (crossed by columns) or columns (crossed by rows).
struct DigitAndOrientation {
    Cell digit;
    std::size_t first_line_unit_index;     ///< row 0 or column 0
    std::size_t first_crossing_unit_index; ///< column 0 or row 0

    explicit constexpr DigitAndOrientation(std::size_t lane)
        : digit(to_digit(lane % side)), first_line_unit_index(lane - lane % side),
          first_crossing_unit_index(first_column_unit_index - first_line_unit_index) {}

    [[nodiscard]] constexpr Candidate get_candidate(std::size_t line, std::size_t position) const {
        return {cells_by_unit[first_line_unit_index + line][position], digit};
    }
};

} // namespace sudoku::detail::logic

#endif
