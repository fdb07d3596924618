// Aligned pair and triplet exclusion. The base is the two or three cells under test. An excluder is
// a cell that sees (shares a row, column or box with) every base cell and has at most as many
// candidates as the base has cells. An assignment of digits to the base is impossible if two base
// cells that see each other have the same digit, or if the digits include all candidates of an
// excluder. A base candidate that occurs in no possible assignment is unsupported, and is removed.
#ifndef SUDOKU_DETAIL_LOGIC_ALIGNED_EXCLUSION_HPP
#define SUDOKU_DETAIL_LOGIC_ALIGNED_EXCLUSION_HPP

#include "sudoku/detail/logic/candidate_grid.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace sudoku::detail::logic {

/// `Size` is the number of base cells: 2 or 3.
template <std::size_t Size> class AlignedExclusionSearch {
public:
    /// `last_failed_search_candidates` holds the candidates of the last grid on which this search
    /// found no step.
    AlignedExclusionSearch(const CandidateGrid& grid,
                           DigitMaskByCell& last_failed_search_candidates)
        : grid_(grid), last_failed_search_candidates_(last_failed_search_candidates),
          potential_excluders_(Size == 2 ? grid.bivalue_cells
                                         : grid.bivalue_cells | grid.trivalue_cells) {
        for (const CellIndex cell : grid.empty_cells) {
            changed_cells_ |= grid.digits_by_cell[cell] != last_failed_search_candidates[cell]
                                  ? CellSet(cell)
                                  : CellSet{};
        }
        for (Mask digit_mask = 1; digit_mask <= nine_bit_mask; ++digit_mask) {
            cells_with_any_digit_[digit_mask] =
                cells_with_any_digit_[digit_mask & (digit_mask - 1)] |
                grid.cells_by_digit[find_lowest_bit(digit_mask)];
        }
    }

    /// Returns the first step, or `std::nullopt`. Bases are ordered by `second_cell`, then by
    /// `first_cell`, which is less than `second_cell`, and then by their third cell.
    std::optional<Step> find_step() {
        for (const CellIndex second_cell : grid_.empty_cells) {
            const CellSet potential_excluder_peers =
                potential_excluders_ & peer_set_by_cell[second_cell];
            for (const CellIndex first_cell :
                 CellSet::get_cells_before(second_cell) & grid_.empty_cells &
                     get_cells_seeing_multiple_cells(potential_excluder_peers)) {
                if (find_base_with_pair(first_cell, second_cell,
                                        potential_excluder_peers & peer_set_by_cell[first_cell])) {
                    return make_step();
                }
            }
        }
        last_failed_search_candidates_ = grid_.digits_by_cell;
        return std::nullopt;
    }

private:
    /// Returns the cells that see at least two of `cells`.
    static CellSet get_cells_seeing_multiple_cells(CellSet cells) {
        CellSet at_least_one;
        CellSet at_least_two;
        for (const CellIndex cell : cells) {
            at_least_two |= at_least_one & peer_set_by_cell[cell];
            at_least_one |= peer_set_by_cell[cell];
        }
        return at_least_two;
    }

    /// Returns whether a base that starts with `first_cell` and `second_cell` has an unsupported
    /// candidate, and if so leaves that base in `base_`. `excluders` are the cells with 2 to `Size`
    /// candidates that see both cells. If `Size` is 3, tries only the third cells that have 2 or 3
    /// candidates, see `first_cell` or `second_cell`, and see at least two of `excluders`.
    bool find_base_with_pair(CellIndex first_cell, CellIndex second_cell, CellSet excluders) {
        base_[0] = first_cell;
        base_[1] = second_cell;
        const bool has_changed_pair_or_excluder =
            !(changed_cells_ & (excluders | CellSet(first_cell) | CellSet(second_cell))).empty();
        if constexpr (Size == 2) {
            return has_changed_pair_or_excluder && find_unsupported_digits(excluders);
        } else {
            CellSet third_cells =
                potential_excluders_ &
                (peer_set_by_cell[first_cell] | peer_set_by_cell[second_cell]) &
                (has_changed_pair_or_excluder ? grid_.empty_cells : changed_cells_);
            if (third_cells.empty()) {
                return false;
            }
            third_cells &= get_cells_seeing_multiple_cells(excluders);
            third_cells = third_cells - CellSet(first_cell) - CellSet(second_cell) -
                          get_tested_third_cells(first_cell, second_cell) -
                          get_tested_third_cells(second_cell, first_cell);
            // NOLINTNEXTLINE(readability-use-anyofallof): `CellSet` has no standard iterator
            for (const CellIndex third_cell : third_cells) {
                base_[2] = third_cell;
                if (find_unsupported_digits(excluders & peer_set_by_cell[third_cell])) {
                    return true;
                }
            }
            return false;
        }
    }

    /// Returns each cell x for which the base {`cell`, `other`, x} was already tested in another
    /// order: with x and `other` as the first two cells, and `cell` as the third cell.
    [[nodiscard]] CellSet get_tested_third_cells(CellIndex cell, CellIndex other) const {
        if (!potential_excluders_.contains(cell)) {
            return {};
        }
        const CellSet earlier_cells = CellSet::get_cells_before(cell);
        return peer_set_by_cell[cell].contains(other) ? earlier_cells
                                                      : earlier_cells & peer_set_by_cell[cell];
    }

    /// Returns whether `base_` has an unsupported candidate, and if so sets `unsupported_digits_`.
    bool find_unsupported_digits(CellSet excluders) {
        Mask base_digits = 0;
        for (std::size_t index = 0; index < Size; ++index) {
            unsupported_digits_[index] = grid_.digits_by_cell[base_[index]];
            base_digits |= unsupported_digits_[index];
        }
        excluders = excluders - cells_with_any_digit_[nine_bit_mask & ~base_digits];
        if (excluders.empty()) {
            return false;
        }
        excluders_ = {};
        append_cells(excluders_, excluders);
        return !try_support_all_candidates<Size - 1>({});
    }

    /// Tries each digit of `base_[BaseIndex]`; `assignment` holds the digits of the base cells at
    /// indexes above `BaseIndex`. Clears the digits of every possible assignment from
    /// `unsupported_digits_`, and returns true as soon as no unsupported digit is left.
    template <std::size_t BaseIndex>
    bool try_support_all_candidates(std::array<Mask, Size> assignment) {
        Mask allowed_digits = grid_.digits_by_cell[base_[BaseIndex]];
        Mask used_digits = 0;
        for (std::size_t index = BaseIndex + 1; index < Size; ++index) {
            used_digits |= assignment[index];
            allowed_digits &= peer_set_by_cell[base_[BaseIndex]].contains(base_[index])
                                  ? ~assignment[index]
                                  : nine_bit_mask;
        }
        if constexpr (BaseIndex > 0) {
            for (const std::size_t digit_index : BitIndexes(allowed_digits)) {
                assignment[BaseIndex] = to_single_bit_mask(digit_index);
                if (try_support_all_candidates<BaseIndex - 1>(assignment)) {
                    return true;
                }
            }
            return false;
        } else {
            // The first base cell needs no loop: `assignment[0]` holds all its possible digits.
            assignment[0] = allowed_digits & ~get_excluded_digits(used_digits);
            Mask remaining_digits = 0;
            for (std::size_t index = 0; index < Size; ++index) {
                unsupported_digits_[index] &=
                    assignment[0] != 0 ? ~assignment[index] : nine_bit_mask;
                remaining_digits |= unsupported_digits_[index];
            }
            return remaining_digits == 0;
        }
    }

    /// Returns the digits that, together with `used_digits`, leave an excluder without a candidate.
    [[nodiscard]] Mask get_excluded_digits(Mask used_digits) const {
        Mask excluded_digits = 0;
        for (const CellIndex cell : excluders_) {
            const Mask remaining = grid_.digits_by_cell[cell] & ~used_digits;
            // An empty `remaining` excludes every digit, and a single bit excludes that digit.
            excluded_digits |= remaining == 0 ? nine_bit_mask : 0;
            excluded_digits |= (remaining & (remaining - 1)) == 0 ? remaining : 0;
        }
        return excluded_digits;
    }

    [[nodiscard]] Step make_step() const {
        Step step{Size == 2 ? Technique::aligned_pair_exclusion
                            : Technique::aligned_triplet_exclusion};
        for (std::size_t index = 0; index < Size; ++index) {
            step.cells.push_back(base_[index]);
            grid_.add_removals(step, CellSet(base_[index]), unsupported_digits_[index]);
        }
        step.related_cells = excluders_;
        return step;
    }

    const CandidateGrid& grid_;
    DigitMaskByCell& last_failed_search_candidates_;
    /// The cells whose candidates differ from `last_failed_search_candidates_`. Only a base with a
    /// changed cell or excluder can yield a step.
    CellSet changed_cells_;
    CellSet potential_excluders_; ///< the cells with 2 to `Size` candidates
    /// Element `mask` is the set of cells that have any digit of `mask` as a candidate.
    std::array<CellSet, nine_bit_mask + 1> cells_with_any_digit_;
    std::array<CellIndex, Size> base_{};
    std::array<Mask, Size> unsupported_digits_{}; ///< for each cell of `base_`
    /// The excluders of `base_` that have no candidate outside the base's digits.
    decltype(Step::related_cells) excluders_;
};

} // namespace sudoku::detail::logic

#endif
