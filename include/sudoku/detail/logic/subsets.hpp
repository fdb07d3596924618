// Subsets and fish apply the same rule to a 9x9 bit matrix. A *line* is a matrix row, and a
// *position* is a matrix column; the table shows what they represent. If n *base lines* have all
// their bits in the same n positions, then those positions are removed (`-`) from the other lines.
//
//   base     . x . . x . . . .                      lines     positions   one matrix per
//   base     . x . . x . . . .      hidden subset   digits    cells       row, column or box
//   other    x - . x - . x . .      naked subset    cells     digits      row, column or box
//   other    . . x . - x . x .      fish            rows      columns     digit
//                                   fish            columns   rows        digit
//
// Each vector lane holds one matrix. A direct hidden subset removes nothing, but places a hidden
// single that the removals would reveal. A function with a `visit` parameter calls `visit(step)`
// for each step that it finds, and returns true as soon as `visit` returns true.
#ifndef SUDOKU_DETAIL_LOGIC_SUBSETS_HPP
#define SUDOKU_DETAIL_LOGIC_SUBSETS_HPP

#include "sudoku/detail/logic/board.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace sudoku::detail::logic {

enum class SubsetKind : std::uint8_t { hidden, direct_hidden, naked, fish };

/// A subset or fish in `lines`, which is the matrix of the vector lane `lane`.
struct Subset {
    BitMatrix lines;
    SubsetKind kind;
    std::size_t lane;
    Mask base_lines; ///< bit i is set if `lines[i]` is a base line
    Mask positions;  ///< the bitwise OR of the base lines

    [[nodiscard]] Candidate get_candidate(std::size_t line, std::size_t position) const {
        switch (kind) {
        case SubsetKind::fish: return DigitAndOrientation(lane).get_candidate(line, position);
        case SubsetKind::naked: return {cells_by_unit[lane][line], to_digit(position)};
        default: return {cells_by_unit[lane][position], to_digit(line)};
        }
    }

    void add_fish_pattern(Step& step) const {
        const DigitAndOrientation digit_and_orientation(lane);
        step.digits.push_back(digit_and_orientation.digit);
        for (const std::size_t line : BitIndexes(base_lines)) {
            step.units.push_back(to_unit_id(digit_and_orientation.first_line_unit_index + line));
            for (const std::size_t position : BitIndexes(lines[line])) {
                step.cells.push_back(digit_and_orientation.get_candidate(line, position).cell);
            }
        }
        for (const std::size_t position : BitIndexes(positions)) {
            step.crossings.push_back(
                to_unit_id(digit_and_orientation.first_crossing_unit_index + position));
        }
    }

    void add_subset_pattern(Step& step) const {
        step.units.push_back(to_unit_id(lane));
        for (const std::size_t cell_index_in_unit :
             BitIndexes(kind == SubsetKind::naked ? base_lines : positions)) {
            step.cells.push_back(cells_by_unit[lane][cell_index_in_unit]);
        }
        for (const std::size_t digit_index :
             BitIndexes(kind == SubsetKind::naked ? positions : base_lines)) {
            step.digits.push_back(to_digit(digit_index));
        }
    }

    [[nodiscard]] SUDOKU_NO_INLINE Step make_step(Technique technique) const {
        Step step{technique};
        if (kind == SubsetKind::fish) {
            add_fish_pattern(step);
        } else {
            add_subset_pattern(step);
        }
        for (const std::size_t line : BitIndexes(nine_bit_mask & ~base_lines)) {
            for (const std::size_t position : BitIndexes(lines[line] & positions)) {
                step.remove.push_back(get_candidate(line, position));
            }
        }
        return step;
    }

    [[nodiscard]] SUDOKU_NO_INLINE Step make_direct_step(Technique technique,
                                                         Candidate placement) const {
        Step step{technique};
        add_subset_pattern(step);
        step.place = placement;
        return step;
    }

    /// Visits a placement for each digit outside `base_lines` that has exactly one cell outside
    /// `positions`.
    template <class Visitor>
    SUDOKU_INLINE bool visit_direct_steps(Technique technique, Visitor& visit) const {
        // NOLINTNEXTLINE(readability-use-anyofallof): a lambda might not be inlined
        for (const std::size_t line : BitIndexes(nine_bit_mask & ~base_lines)) {
            const Mask outside_positions = lines[line] & ~positions;
            if (has_single_bit(outside_positions) &&
                visit(make_direct_step(technique,
                                       get_candidate(line, find_lowest_bit(outside_positions))))) {
                return true;
            }
        }
        return false;
    }
};

/// Tries each combination of `Size` lines, in all lanes at once.
template <std::size_t Size, std::size_t Width> class SubsetSearch {
public:
    SUDOKU_INLINE SubsetSearch(const BitMatrices<Width>& lines, SubsetKind kind,
                               Technique technique)
        : lines_(lines), kind_(kind), technique_(technique) {
        MaskVector<Width> suffix_union{};
        SUDOKU_UNROLL
        for (std::size_t offset = 0; offset < side; ++offset) {
            const std::size_t line = side - 1 - offset;
            lines_or_all_ones_[line] =
                lines[line] |
                MaskVector<Width>::broadcast(nine_bit_mask).clear_where_nonzero(lines[line]);
            suffix_unions_[line] = suffix_union;
            suffix_union = suffix_union | lines[line];
        }
    }

    /// Extends `base_lines` by each combination of `RemainingCount` lines at or after `first_line`.
    /// `positions` is the union of the lines in `base_lines`, and `skipped_union` is the union of
    /// the other lines before `first_line`.
    template <std::size_t RemainingCount = Size, class Visitor>
    SUDOKU_INLINE bool search_combinations(Visitor& visit, std::size_t first_line = 0,
                                           Mask base_lines = 0,
                                           const MaskVector<Width>& positions = {},
                                           const MaskVector<Width>& skipped_union = {}) const {
        MaskVector<Width> other_lines_union = skipped_union;
        SUDOKU_NO_UNROLL
        for (std::size_t line = first_line; line + RemainingCount <= side; ++line) {
            const MaskVector<Width> base_union = positions | lines_or_all_ones_[line];
            if constexpr (RemainingCount > 1) {
                if (search_combinations<RemainingCount - 1>(visit, line + 1,
                                                            base_lines | to_single_bit_mask(line),
                                                            base_union, other_lines_union)) {
                    return true;
                }
            } else if (visit_subsets(visit, base_lines | to_single_bit_mask(line), base_union,
                                     other_lines_union | suffix_unions_[line])) {
                return true;
            }
            other_lines_union = other_lines_union | lines_[line];
        }
        return false;
    }

private:
    /// Visits the steps of each lane in which `positions`, the union of the lines in `base_lines`,
    /// has at most `Size` bits and overlaps `other_lines_union`, so that there is a candidate to
    /// remove.
    template <class Visitor>
    SUDOKU_INLINE bool visit_subsets(Visitor& visit, Mask base_lines,
                                     const MaskVector<Width>& positions,
                                     const MaskVector<Width>& other_lines_union) const {
        MaskVector<Width> excess_positions = positions;
        SUDOKU_UNROLL
        for (std::size_t count = 0; count < Size; ++count) {
            excess_positions = excess_positions.clear_lowest_bit();
        }
        for (const std::size_t lane : BitIndexes((positions & other_lines_union)
                                                     .clear_where_nonzero(excess_positions)
                                                     .get_nonzero_lanes())) {
            const Subset subset{get_lane(lines_, lane), kind_, lane, base_lines, positions[lane]};
            if (kind_ == SubsetKind::direct_hidden ? subset.visit_direct_steps(technique_, visit)
                                                   : visit(subset.make_step(technique_))) {
                return true;
            }
        }
        return false;
    }

    /// `lines_`, with each empty line replaced by all ones so that it cannot be a base line.
    BitMatrices<Width> lines_or_all_ones_;
    BitMatrices<Width> suffix_unions_; ///< for each line, the union of all later lines
    const BitMatrices<Width>& lines_;
    SubsetKind kind_;
    Technique technique_;
};

template <std::size_t Width>
SUDOKU_INLINE BitMatrices<Width> get_subset_lines(const Board<Width>& board, SubsetKind kind) {
    switch (kind) {
    case SubsetKind::fish: return board.get_positions_by_line();
    case SubsetKind::naked: return board.get_digits_by_cell_in_unit();
    default: return board.get_positions_by_digit();
    }
}

template <std::size_t Size, std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_subsets(const Board<Width>& board, Technique technique, Visitor& visit) {
    SubsetKind kind = SubsetKind::hidden;
    switch (technique) {
    case Technique::direct_hidden_pair:
    case Technique::direct_hidden_triple: kind = SubsetKind::direct_hidden; break;
    case Technique::naked_pair:
    case Technique::naked_triple:
    case Technique::naked_quad: kind = SubsetKind::naked; break;
    case Technique::x_wing:
    case Technique::swordfish:
    case Technique::jellyfish: kind = SubsetKind::fish; break;
    default: break;
    }
    const BitMatrices<Width> lines = get_subset_lines(board, kind);
    return SubsetSearch<Size, Width>(lines, kind, technique).search_combinations(visit);
}

} // namespace sudoku::detail::logic

#endif
