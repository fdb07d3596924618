// The deductions that unique loops and bivalue universal graves (BUGs) share. A loop or BUG is a
// deadly pattern: if its cells had only the pattern's candidates, the puzzle would have no solution
// or several. The extras are the remaining candidates of those cells. So in a puzzle with one
// solution, at least one extra is true. A unit is a row, a column or a box. Types 1-4 are the
// standard classification of unique rectangles.
#ifndef SUDOKU_DETAIL_LOGIC_EXTRAS_HPP
#define SUDOKU_DETAIL_LOGIC_EXTRAS_HPP

#include "sudoku/detail/logic/candidate_grid.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace sudoku::detail::logic {

/// Calls `visit(subset)` for each subset of `mask` that has `bit_count` bits, in ascending order,
/// until `visit` returns true.
template <class Visitor> void visit_submasks(Mask mask, std::size_t bit_count, Visitor visit) {
    Mask subset = 0;
    do {
        if (count_mask_bits(subset) == bit_count && visit(subset)) {
            return;
        }
        subset = (subset - mask) & mask; // adds 1, carrying across the bits outside `mask`
    } while (subset != 0);
}

/// The extra candidates of a pattern. Each `make_` function returns a step whose technique is
/// unset. The step's `remove` list is empty if the deduction does not apply.
class ExtraCandidates {
public:
    explicit ExtraCandidates(const CandidateGrid& grid) : grid_(grid) {}

    void add_extras(CellIndex cell, Mask digit_mask) {
        digits_by_cell_[cell] |= digit_mask;
        cells_ |= CellSet(cell);
        digits_ |= digit_mask;
    }

    [[nodiscard]] CellSet get_cells() const { return cells_; }
    [[nodiscard]] Mask get_digits() const { return digits_; }
    [[nodiscard]] Mask get_digits(CellIndex cell) const { return digits_by_cell_[cell]; }

    /// Returns the units that contain all extras, in the order box, row, column.
    [[nodiscard]] InplaceVector<std::uint8_t, 3> get_common_units() const {
        InplaceVector<std::uint8_t, 3> units;
        for (const std::uint8_t unit : units_by_cell[cells_.get_first_cell()]) {
            units.push_back_if((cells_ - cell_set_by_unit[unit]).empty(), unit);
        }
        return units;
    }

    /// Type 1: only one cell has extras. Removes that cell's candidates that are not extras.
    [[nodiscard]] SUDOKU_NO_INLINE Step make_single_cell_step() const {
        return make_step(UniquenessType::single_cell, cells_, ~digits_);
    }

    /// Type 2: all extras have the same digit. Removes that digit from each cell that shares a unit
    /// with every cell that has an extra.
    [[nodiscard]] SUDOKU_NO_INLINE Step make_single_digit_step() const {
        CellSet target_cells = grid_.empty_cells;
        for (const CellIndex cell : cells_) {
            target_cells &= peer_set_by_cell[cell];
        }
        return make_step(UniquenessType::single_digit, target_cells, digits_);
    }

    /// Type 3: the extras act as one cell of a naked subset of `subset_size` digits in `unit`. The
    /// subset's digits are `required_digits` plus the candidates of the subset's other cells, and
    /// must include every extra digit. Removes the subset's digits from the rest of `unit`.
    [[nodiscard]] SUDOKU_NO_INLINE Step make_naked_subset_step(std::size_t unit,
                                                               std::size_t subset_size,
                                                               Mask required_digits) const {
        const CellSet other_cells = (grid_.empty_cells & cell_set_by_unit[unit]) - cells_;
        Mask positions = 0;
        for (std::size_t position = 0; position < side; ++position) {
            const CellIndex cell = cells_by_unit[unit][position];
            if (other_cells.contains(cell) &&
                count_mask_bits(grid_.digits_by_cell[cell] | digits_) <= subset_size) {
                positions |= to_single_bit_mask(position);
            }
        }
        Step step;
        visit_submasks(positions, subset_size - 1, [&](Mask subset_positions) {
            CellSet subset;
            for (const std::size_t position : BitIndexes(subset_positions)) {
                subset |= CellSet(cells_by_unit[unit][position]);
            }
            const Mask digits = grid_.get_digits(subset) | required_digits;
            if (count_mask_bits(digits) == subset_size && (digits_ & ~digits) == 0) {
                step = make_step(UniquenessType::naked_subset, other_cells - subset, digits);
                append_related_subset(step, unit, subset, digits);
            }
            return !step.remove.empty();
        });
        return step;
    }

    /// Type 3, hidden: at most one of the two cells with extras holds one of `loop_digits` (the two
    /// digits of the unique loop), so the two cells count as one cell of a hidden subset of
    /// `subset_size` digits in `unit`.
    [[nodiscard]] SUDOKU_NO_INLINE Step make_hidden_subset_step(std::size_t unit,
                                                                std::size_t subset_size,
                                                                Mask loop_digits) const {
        const Mask other_digits =
            grid_.get_digits(cell_set_by_unit[unit]) & ~(digits_ | loop_digits);
        Step step;
        visit_submasks(other_digits, subset_size - 2, [&](Mask added_digits) {
            const Mask digits = added_digits | loop_digits;
            const CellSet subset = (grid_.get_cells(digits) & cell_set_by_unit[unit]) - cells_;
            if (subset.size() == subset_size - 1) {
                step = make_step(UniquenessType::hidden_subset, subset, ~digits);
                append_related_subset(step, unit, subset, digits);
            }
            return !step.remove.empty();
        });
        return step;
    }

    /// Type 4: the two cells with extras are the only cells of `unit` that can hold the single
    /// digit in `locked_digit_mask`. So one cell holds that digit and the other holds an extra.
    /// Removes every candidate of both cells except that digit and the extras.
    [[nodiscard]] SUDOKU_NO_INLINE Step make_locked_digit_step(std::size_t unit,
                                                               Mask locked_digit_mask) const {
        Step step;
        if (((grid_.get_cells(locked_digit_mask) & cell_set_by_unit[unit]) - cells_).empty()) {
            step.uniqueness_type = UniquenessType::locked_digit;
            for (const CellIndex cell : cells_) {
                grid_.add_removals(step, CellSet(cell),
                                   ~(digits_by_cell_[cell] | locked_digit_mask));
            }
            append_related_subset(step, unit, {}, locked_digit_mask);
        }
        return step;
    }

    /// Sets the technique, the extras and the rating of `step`. `rating_tenths` is 45 for 4.5.
    SUDOKU_NO_INLINE void set_step_metadata(Step& step, Technique technique,
                                            std::size_t rating_tenths) const {
        step.technique = technique;
        step.tenths = static_cast<std::uint8_t>(rating_tenths);
        for (const CellIndex cell : cells_) {
            for (const std::size_t digit_index : BitIndexes(digits_by_cell_[cell])) {
                step.extras.push_back({cell, to_digit(digit_index)});
            }
        }
    }

private:
    [[nodiscard]] SUDOKU_NO_INLINE Step make_step(UniquenessType type, CellSet target_cells,
                                                  Mask removed_digits) const {
        Step step;
        step.uniqueness_type = type;
        grid_.add_removals(step, target_cells, removed_digits);
        return step;
    }

    static void append_related_subset(Step& step, std::size_t unit, CellSet cells, Mask digits) {
        step.units.push_back(to_unit_id(unit));
        append_cells(step.related_cells, cells);
        append_digits(step.related_digits, digits);
    }

    const CandidateGrid& grid_;
    DigitMaskByCell digits_by_cell_{}; ///< the extras of each cell
    CellSet cells_;                    ///< the cells that have an extra
    Mask digits_ = 0;                  ///< the digits of all extras
};

} // namespace sudoku::detail::logic

#endif
