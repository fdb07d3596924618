// Unique rectangles and loops. If the cells of a loop held only the digits a and b, then swapping
// a and b would give a second solution:
//
//   ab  ab  . | .   .   .        Each unit (row, column or box) that the loop touches contains two
//   .   .   . | .   .   .        loop cells, one at an even and one at an odd index in the loop.
//   ----------+----------        The extras are the loop's candidates other than a and b. Here the
//   ab  abx . | .   .   .        only extra is x, so a and b are removed from the cell abx.
//
// Ratings are in tenths: 45 means 4.5.
#ifndef SUDOKU_DETAIL_LOGIC_UNIQUE_LOOPS_HPP
#define SUDOKU_DETAIL_LOGIC_UNIQUE_LOOPS_HPP

#include "sudoku/detail/logic/extras.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace sudoku::detail::logic {

class UniqueLoopSearch {
public:
    explicit UniqueLoopSearch(const CandidateGrid& grid) : grid_(grid) {}

    /// Returns the step with the lowest rating, or `std::nullopt`. Ties are broken by the lowest
    /// unique rectangle type (1-4, see `UniquenessType`), and then by the lowest `start_cell_`.
    std::optional<Step> find_step() {
        for (const CellIndex start : grid_.bivalue_cells) {
            start_cell_ = start;
            loop_digits_ = grid_.digits_by_cell[start];
            const Mask lower_digit = to_single_bit_mask(find_lowest_bit(loop_digits_));
            eligible_cells_ =
                grid_.get_cells(lower_digit) & grid_.get_cells(loop_digits_ & ~lower_digit);
            if (std::all_of(
                    units_by_cell[start].begin(), units_by_cell[start].end(),
                    [this](std::size_t unit) {
                        return (eligible_cells_ & cell_set_by_unit[unit]).has_multiple_cells();
                    })) {
                remove_isolated_cells();
                extend_path(start, no_unit, {});
            }
        }
        return std::move(best_step_);
    }

private:
    static constexpr std::size_t no_unit = unit_count;

    /// A sequence of cells from `start_cell_`, in which consecutive cells share a unit.
    struct PathState {
        std::size_t length = 0;
        CellSet cells;
        std::array<Mask, 2> units_by_parity{};   ///< the units of the cells at even and odd indexes
        std::size_t cells_with_extras_count = 0; ///< the number of cells that have an extra
        /// The digits of the extras in `cells`. To match Sudoku Explainer, this also includes the
        /// extras of the cells of earlier sibling branches, which the search does not clear when it
        /// backtracks.
        Mask extra_digits = 0;
    };

    /// Sets `non_isolated_cells_` to `eligible_cells_`, then repeatedly removes each cell that is
    /// alone in some unit, since a loop has two cells in each unit that the loop touches.
    void remove_isolated_cells() {
        non_isolated_cells_ = eligible_cells_;
        for (CellSet previous; previous != non_isolated_cells_;) {
            previous = non_isolated_cells_;
            for (const CellSet unit_set : cell_set_by_unit) {
                non_isolated_cells_ =
                    non_isolated_cells_ -
                    ((non_isolated_cells_ & unit_set).has_multiple_cells() ? CellSet{} : unit_set);
            }
        }
    }

    /// Appends `cell` to the path `previous_state`. Evaluates the path if it is a closed loop, and
    /// otherwise tries each next cell. `last_unit` is the unit shared with the previous cell.
    // NOLINTNEXTLINE(misc-no-recursion): a path has at most 18 cells
    void extend_path(CellIndex cell, std::size_t last_unit, const PathState& previous_state) {
        const auto& units = units_by_cell[cell];
        const Mask unit_mask = to_single_bit_mask(units[0]) | to_single_bit_mask(units[1]) |
                               to_single_bit_mask(units[2]);
        const std::size_t parity = previous_state.length % 2;
        if (!non_isolated_cells_.contains(cell) ||
            (previous_state.units_by_parity[parity] & unit_mask) != 0) {
            return;
        }
        PathState state = previous_state;
        state.units_by_parity[parity] |= unit_mask;
        state.cells_with_extras_count += grid_.digits_by_cell[cell] != loop_digits_ ? 1U : 0U;
        state.cells |= CellSet(cell);
        ++state.length;
        if (state.units_by_parity[0] == state.units_by_parity[1]) {
            if (peer_set_by_cell[cell].contains(start_cell_)) {
                evaluate_loop(state);
            }
            return;
        }
        for (const std::size_t unit : units) {
            if (unit == last_unit) {
                continue;
            }
            for (const CellIndex next : (eligible_cells_ & cell_set_by_unit[unit]) - state.cells) {
                const Mask extra_digits = grid_.digits_by_cell[next] & ~loop_digits_;
                state.extra_digits |= extra_digits;
                // A usable loop has extras in at most two cells, or extras of only one digit.
                if (extra_digits == 0 || state.cells_with_extras_count < 2 ||
                    has_single_bit(state.extra_digits)) {
                    extend_path(next, unit, state);
                }
            }
        }
    }

    /// Updates `best_step_` with each deduction that the closed path `loop` allows.
    void evaluate_loop(const PathState& loop) {
        ExtraCandidates extras(grid_);
        for (const CellIndex cell : loop.cells - grid_.bivalue_cells) {
            extras.add_extras(cell, grid_.digits_by_cell[cell] & ~loop_digits_);
        }
        // Loops of 4, 6 and 8 cells are rated 4.5, 4.6 and 4.7, and longer loops 5.0.
        const std::size_t base_rating_in_tenths = loop.length < 10 ? 43 + loop.length / 2 : 50;
        const auto update_best_step = [&](Step step, std::size_t rating_increment_in_tenths = 0) {
            const std::size_t rating_in_tenths = base_rating_in_tenths + rating_increment_in_tenths;
            if (!step.remove.empty() &&
                ranks_before_best_step(rating_in_tenths, step.uniqueness_type)) {
                extras.set_step_metadata(
                    step, loop.length == 4 ? Technique::unique_rectangle : Technique::unique_loop,
                    rating_in_tenths);
                append_cells(step.cells, loop.cells);
                append_digits(step.digits, loop_digits_);
                best_step_ = std::move(step);
            }
        };
        if (loop.cells_with_extras_count == 1) {
            return update_best_step(extras.make_single_cell_step());
        }
        if (has_single_bit(extras.get_digits())) {
            update_best_step(extras.make_single_digit_step());
        }
        if (loop.cells_with_extras_count == 2) {
            evaluate_types_3_and_4(extras, update_best_step);
        }
    }

    /// For `extras` in exactly two cells, calls `update_best_step(step,
    /// rating_increment_in_tenths)` for each subset (type 3) and locked digit (type 4).
    /// `rating_increment_in_tenths` is added to the loop's rating.
    template <class StepConsumer>
    void evaluate_types_3_and_4(const ExtraCandidates& extras,
                                StepConsumer update_best_step) const {
        Mask common_extra_digits = nine_bit_mask;
        for (const CellIndex cell : extras.get_cells()) {
            common_extra_digits &= extras.get_digits(cell);
        }
        const std::size_t min_subset_size = count_mask_bits(extras.get_digits());
        for (const std::size_t unit : extras.get_common_units()) {
            const std::size_t empty_cell_count =
                (grid_.empty_cells & cell_set_by_unit[unit]).size();
            for (std::size_t size = min_subset_size;
                 min_subset_size >= 2 && 2 * size <= empty_cell_count; ++size) {
                update_best_step(extras.make_naked_subset_step(unit, size, common_extra_digits),
                                 size - 1);
                if (2 * size < empty_cell_count) {
                    update_best_step(extras.make_hidden_subset_step(unit, size, loop_digits_),
                                     size - 2);
                }
            }
            for (const std::size_t digit_index : BitIndexes(loop_digits_)) {
                update_best_step(
                    extras.make_locked_digit_step(unit, to_single_bit_mask(digit_index)));
            }
        }
    }

    [[nodiscard]] bool ranks_before_best_step(std::size_t rating_in_tenths,
                                              UniquenessType type) const {
        const auto get_key = [](std::size_t key_rating_in_tenths, UniquenessType key_type) {
            // Hidden and naked subsets rank equally, since both are type 3.
            const bool is_hidden = key_type == UniquenessType::hidden_subset;
            return std::pair(key_rating_in_tenths,
                             is_hidden ? UniquenessType::naked_subset : key_type);
        };
        return !best_step_ || get_key(rating_in_tenths, type) <
                                  get_key(best_step_->tenths, best_step_->uniqueness_type);
    }

    const CandidateGrid& grid_;
    Mask loop_digits_ = 0;       ///< the digits a and b
    CellSet eligible_cells_;     ///< the cells that have both `loop_digits_`
    CellSet non_isolated_cells_; ///< the result of `remove_isolated_cells`
    CellIndex start_cell_ = 0;   ///< the first cell of the current path
    std::optional<Step> best_step_;
};

} // namespace sudoku::detail::logic

#endif
