// Checks many grids at once. A `Lanes` value is a vector of bytes in which each lane (element)
// belongs to a different grid, and `GridLanes` is an array of one such vector per cell.
#ifndef SUDOKU_CHECK_MANY_HPP
#define SUDOKU_CHECK_MANY_HPP

#include "sudoku/clues.hpp"
#include "sudoku/detail/byte_lanes.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/lanes.hpp"
#include "sudoku/validator.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sudoku {

/// A bit mask of the constants below; 0 for a solved grid.
using Flaws = std::uint8_t;
inline constexpr Flaws inconsistent = 1; ///< not `is_consistent`
inline constexpr Flaws unfinished = 2;   ///< not `is_full`
inline constexpr Flaws changed_clue = 4; ///< not `keeps_clues`

/// Returns the fault mask of `grid`. Clues are compared only if `puzzle` is not null.
constexpr Flaws find_fault_mask(const Grid& grid, const Grid* puzzle = nullptr) {
    return (is_consistent(grid) ? 0 : inconsistent) | (is_full(grid) ? 0 : unfinished) |
           (puzzle == nullptr || keeps_clues(*puzzle, grid) ? 0 : changed_clue);
}

namespace detail {

#if defined(__GNUC__)
/// For the grid in each lane: its smallest and largest cell values, and their sum modulo 256.
template <class Lanes> struct CellStatistics {
    Lanes min_value = ~Lanes{};
    Lanes max_value{};
    Lanes value_sum{};

    CellStatistics() = default;
    SUDOKU_INLINE explicit CellStatistics(const GridLanes<Lanes>& cells) {
        // If this loop is unrolled, GCC hoists all loads and spills registers.
        SUDOKU_NO_UNROLL
        for (std::size_t row_start = 0; row_start < cell_count; row_start += side) {
            add_row(&cells[row_start]);
        }
    }

    /// Adds the nine cells at `row_cells` to the statistics. Reducing each row separately
    /// shortens the dependency chains.
    SUDOKU_INLINE void add_row(const Lanes* row_cells) {
        Lanes row_min = row_cells[0];
        Lanes row_max = row_min;
        Lanes row_sum = row_min;
        SUDOKU_UNROLL
        for (std::size_t column = 1; column < side; ++column) {
            const Lanes cell = row_cells[column];
            row_min = cell < row_min ? cell : row_min;
            row_max = cell > row_max ? cell : row_max;
            row_sum += cell;
        }
        min_value = row_min < min_value ? row_min : min_value;
        max_value = row_max > max_value ? row_max : max_value;
        value_sum += row_sum;
    }
};

/// Makes `repeats` non-zero in each lane where a row, column or box repeats a digit.
/// `encode_digit(cell, mask)` sets `mask` to the bit for the digit in `cell`, or to 0 to ignore the
/// cell. This is the loop of `is_consistent`, arranged to keep vectors in registers.
template <class Lanes, class DigitEncoder>
SUDOKU_INLINE void accumulate_repeats(const GridLanes<Lanes>& cells, DigitEncoder encode_digit,
                                      Lanes& repeats) {
    std::array<Lanes, side> column_masks{};
    std::array<Lanes, 3> box_masks{};
    for (std::size_t row = 0; row < side; ++row) {
        Lanes row_mask{};
        SUDOKU_UNROLL
        for (std::size_t column = 0; column < side; ++column) {
            Lanes digit_mask{};
            encode_digit(cells[row * side + column], digit_mask);
            repeats |= digit_mask & (row_mask | column_masks[column] | box_masks[column / 3]);
            row_mask |= digit_mask;
            column_masks[column] |= digit_mask;
            box_masks[column / 3] |= digit_mask;
        }
        if (row % 3 == 2) {
            box_masks = {};
        }
    }
}

/// Makes `missing_digit_mask` non-zero in each lane where a row, column or box lacks one of the
/// digits 1-8.
template <class Lanes>
SUDOKU_INLINE void accumulate_missing_digits(const GridLanes<Lanes>& cells,
                                             Lanes& missing_digit_mask) {
    std::array<Lanes, side> column_masks{};
    Lanes common_mask = ~Lanes{}; // the digits common to all rows, columns and boxes visited
    SUDOKU_NO_UNROLL
    for (std::size_t first_row = 0; first_row < side; first_row += 3) {
        std::array<Lanes, 3> row_masks{};
        SUDOKU_UNROLL
        for (std::size_t first_column = 0; first_column < side; first_column += 3) {
            Lanes box_mask{};
            SUDOKU_UNROLL
            for (std::size_t column = first_column; column < first_column + 3; ++column) {
                std::array<Lanes, 3> digit_masks{};
                SUDOKU_UNROLL
                for (std::size_t row_offset = 0; row_offset < 3; ++row_offset) {
                    encode_one_hot(cells[(first_row + row_offset) * side + column],
                                   digit_masks[row_offset]);
                    row_masks[row_offset] |= digit_masks[row_offset];
                }
                const Lanes box_column_mask = digit_masks[0] | digit_masks[1] | digit_masks[2];
                column_masks[column] |= box_column_mask;
                box_mask |= box_column_mask;
            }
            common_mask &= box_mask;
        }
        common_mask &= row_masks[0] & row_masks[1] & row_masks[2];
    }
    SUDOKU_UNROLL
    for (const Lanes& column_mask : column_masks) {
        common_mask &= column_mask;
    }
    missing_digit_mask |= ~common_mask;
}

// Encoders for `accumulate_repeats`. A lane has only 8 bits, so the digit 9 needs a second pass.
struct OneToEightEncoder {
    template <class Lanes> SUDOKU_INLINE void operator()(const Lanes& cell, Lanes& mask) const {
        encode_one_hot(cell, mask);
    }
};

struct NineEncoder {
    template <class Lanes> SUDOKU_INLINE void operator()(const Lanes& cell, Lanes& mask) const {
        mask = cell & (cell - 1) & 8; // of 0-9, only 9 has bit 3 set in both cell and cell - 1
    }
};

/// Computes `find_fault_mask` for the grid in each lane of `cells`. `statistics` must be computed
/// from `cells`. `clues` holds one puzzle per lane, or is null to skip the comparison with clues.
template <class Lanes>
SUDOKU_INLINE void find_lane_fault_masks(const GridLanes<Lanes>& cells,
                                         const CellStatistics<Lanes>& statistics,
                                         const GridLanes<Lanes>* clues, Lanes& fault_masks) {
    const Lanes zero{};
    Lanes unfinished_bits{};
    select_if_zero<Lanes>(statistics.min_value, zero + unfinished, zero, unfinished_bits);

    Lanes violations{}; // non-zero for a value above 9 or a repeated digit
    mark_lanes_above_limit(statistics.max_value, 9, violations);
    if (find_first_nonzero_lane(unfinished_bits) < sizeof(Lanes)) { // some grid has an empty cell
        accumulate_repeats(cells, OneToEightEncoder{}, violations);
        accumulate_repeats(cells, NineEncoder{}, violations);
    } else {
        // A cheaper test for full grids. If every row, column and box contains 1-8, the cells sum
        // to 9 * 45 only if the remaining cell of each row is a 9. Then no digit is repeated.
        accumulate_missing_digits(cells, violations);
        violations |= statistics.value_sum ^ (9 * 45 % 256);
    }

    Lanes clue_changes{};
    if (clues != nullptr) {
#pragma GCC unroll 9
        for (std::size_t cell_index = 0; cell_index < cell_count; ++cell_index) {
            accumulate_clue_change((*clues)[cell_index], cells[cell_index], clue_changes);
        }
    }
    select_if_zero<Lanes>(violations, unfinished_bits, unfinished_bits | inconsistent, fault_masks);
    select_if_zero<Lanes>(clue_changes, fault_masks, fault_masks | changed_clue, fault_masks);
}
#endif

/// For `dispatch_kernel`: implements `check_answers`, or `check_grids` if `puzzles` is null.
/// `Width` is the vector size in bytes, or 0 for scalar code.
struct CheckKernel {
    const Grid* puzzles;
    const Grid* grids;
    std::size_t grid_count;
    Flaws* fault_masks;

    template <std::size_t Width> SUDOKU_INLINE void run_kernel() const {
        std::size_t index = 0;
#if defined(__GNUC__)
        if constexpr (Width != 0) {
            for (std::size_t batch_size = 0; index < grid_count; index += batch_size) {
                batch_size = (std::min)(Width, grid_count - index);
                alignas(max_vector_size) GridLanes<Bytes<Width>> cells;
                alignas(max_vector_size) GridLanes<Bytes<Width>> clues;
                load_grids(grids + index, batch_size, cells);
                if (puzzles != nullptr) {
                    load_grids(puzzles + index, batch_size, clues);
                }
                Bytes<Width> lane_fault_masks{};
                find_lane_fault_masks(cells, CellStatistics(cells),
                                      puzzles != nullptr ? &clues : nullptr, lane_fault_masks);
                std::memcpy(fault_masks + index, &lane_fault_masks, batch_size);
            }
        }
#endif
        for (; index < grid_count; ++index) {
            fault_masks[index] =
                find_fault_mask(grids[index], puzzles != nullptr ? puzzles + index : nullptr);
        }
    }
};

} // namespace detail

/// Writes the fault masks of `grid_count` grids to `fault_masks`.
inline void check_grids(const Grid* grids, std::size_t grid_count, Flaws* fault_masks,
                        Isa max_isa = Isa::best) {
    detail::dispatch_kernel(detail::limit_isa_by_grid_count(grid_count, max_isa),
                            detail::CheckKernel{nullptr, grids, grid_count, fault_masks});
}

/// Writes the fault masks of `grid_count` answers to `fault_masks`; `answers[i]` belongs to
/// `puzzles[i]`.
inline void check_answers(const Grid* puzzles, const Grid* answers, std::size_t grid_count,
                          Flaws* fault_masks, Isa max_isa = Isa::best) {
    detail::dispatch_kernel(detail::limit_isa_by_grid_count(grid_count, max_isa),
                            detail::CheckKernel{puzzles, answers, grid_count, fault_masks});
}

} // namespace sudoku

#endif
