// Bivalue universal grave (BUG): a grid cannot have exactly one solution if every empty cell has
// two candidates and every candidate digit has two positions in each unit (row, column or box). The
// extras are the candidates that a grid has beyond such a pattern; at least one of them is true. A
// polyvalue cell has more than two candidates.
#ifndef SUDOKU_DETAIL_LOGIC_BUG_HPP
#define SUDOKU_DETAIL_LOGIC_BUG_HPP

#include "sudoku/detail/logic/extras.hpp"

#include <cstddef>
#include <optional>

namespace sudoku::detail::logic {

/// Returns the extras, whose removal would leave a BUG, or `std::nullopt` if no BUG is found.
inline std::optional<ExtraCandidates> find_bug_extras(const CandidateGrid& grid) {
    const CellSet polyvalue_cells = grid.empty_cells - grid.bivalue_cells;
    ExtraCandidates extras(grid);
    for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
        CellSet non_extra_cells = grid.cells_by_digit[digit_index];
        for (const CellSet unit_set : cell_set_by_unit) {
            const CellSet positions = grid.cells_by_digit[digit_index] & unit_set;
            const CellSet polyvalue_positions = positions & polyvalue_cells;
            // If `positions` has three or more cells and exactly one of them is polyvalue, the
            // digit is an extra in that cell.
            if (!polyvalue_positions.empty() && !polyvalue_positions.has_multiple_cells() &&
                (positions - polyvalue_positions).has_multiple_cells()) {
                extras.add_extras(polyvalue_positions.get_first_cell(),
                                  to_single_bit_mask(digit_index));
                non_extra_cells = non_extra_cells - polyvalue_positions;
            }
        }
        for (const CellSet unit_set : cell_set_by_unit) {
            if (!(grid.cells_by_digit[digit_index] & unit_set).empty() &&
                (non_extra_cells & unit_set).size() != 2) {
                return std::nullopt;
            }
        }
    }
    for (const CellIndex cell : polyvalue_cells) {
        if (count_mask_bits(grid.digits_by_cell[cell] & ~extras.get_digits(cell)) != 2) {
            return std::nullopt;
        }
    }
    return extras;
}

/// Returns the first step that removes a candidate. Tries `UniquenessType::single_cell` or
/// `single_digit`, and then `locked_digit` and `naked_subset` in each unit that contains all
/// extras. `grid` must have an empty cell and exactly one solution.
inline std::optional<Step> find_bug_step(const CandidateGrid& grid) {
    const std::optional<ExtraCandidates> extras = find_bug_extras(grid);
    if (!extras) {
        return std::nullopt;
    }
    const CellSet cells = extras->get_cells();
    std::optional<Step> first_step;
    const auto keep_first_step = [&](Step step, std::size_t rating_increment_in_tenths) {
        if (!first_step && !step.remove.empty()) {
            extras->set_step_metadata(step, Technique::bug,
                                      get_min_rating_in_tenths(Technique::bug) +
                                          rating_increment_in_tenths);
            append_cells(step.cells, cells);
            append_digits(step.digits, extras->get_digits());
            first_step = std::move(step);
        }
    };
    const bool has_single_digit = has_single_bit(extras->get_digits());
    if (!cells.has_multiple_cells()) {
        keep_first_step(extras->make_single_cell_step(), 0);
    } else if (has_single_digit) {
        keep_first_step(extras->make_single_digit_step(), 1);
    }

    Mask common_non_extra_digits = nine_bit_mask & ~extras->get_digits();
    for (const CellIndex cell : cells) {
        common_non_extra_digits &= grid.digits_by_cell[cell];
    }
    for (const std::size_t unit : extras->get_common_units()) {
        if (cells.size() == 2 && has_single_bit(common_non_extra_digits)) {
            keep_first_step(extras->make_locked_digit_step(unit, common_non_extra_digits), 1);
        }
        for (std::size_t subset_size = 2; !has_single_digit && subset_size <= 6; ++subset_size) {
            keep_first_step(extras->make_naked_subset_step(unit, subset_size, 0), subset_size);
        }
    }
    return first_step;
}

} // namespace sudoku::detail::logic

#endif
