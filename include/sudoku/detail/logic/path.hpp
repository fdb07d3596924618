// Finds the steps of a solution path one at a time, always with the easiest technique.
// Basic techniques are rated up to 4.4 (XYZ-Wing), and advanced techniques above that.
#ifndef SUDOKU_DETAIL_LOGIC_PATH_HPP
#define SUDOKU_DETAIL_LOGIC_PATH_HPP

#include "sudoku/detail/logic/advanced.hpp"
#include "sudoku/detail/logic/basic.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace sudoku::detail::logic {

/// Returns whether `step` has the same placement as `other` and all of the removals of `other`.
inline bool subsumes_step(const Step& step, const Step& other) {
    return step.place == other.place &&
           std::all_of(other.remove.begin(), other.remove.end(), [&step](Candidate candidate) {
               return std::count(step.remove.begin(), step.remove.end(), candidate) != 0;
           });
}

/// Appends to `steps` the first step of the basic `technique` on `board`, or returns false if there
/// is none. If `step_to_subsume` is not null, considers only the steps that subsume that step.
inline bool append_basic_step(const BaselineIsaBoard& board, Technique technique,
                              std::vector<Step>& steps, const Step* step_to_subsume = nullptr) {
    auto append_if_accepted = [&](const Step& step) {
        if (step_to_subsume != nullptr && !subsumes_step(step, *step_to_subsume)) {
            return false;
        }
        Step& appended = steps.emplace_back(step);
        std::sort(appended.remove.begin(), appended.remove.end());
        return true;
    };
    return find_basic_steps(board, technique, append_if_accepted);
}

/// Appends a step of the easiest basic technique that applies. Returns false if none applies.
inline bool append_easiest_basic_step(const BaselineIsaBoard& board, std::vector<Step>& steps) {
    for (Technique technique = Technique::last_cell; technique <= hardest_basic_technique;
         technique = get_next_technique(technique)) {
        if (append_basic_step(board, technique, steps)) {
            return true;
        }
    }
    return false;
}

/// Returns a step that fills the first cell with the fewest candidates, using `solution`.
inline Step make_step_from_solution(const BaselineIsaBoard& board, const Grid& solution) {
    const CandidateGrid grid(board);
    CellIndex best_cell = grid.empty_cells.get_first_cell();
    for (const CellIndex cell : grid.empty_cells) {
        if (count_mask_bits(grid.digits_by_cell[cell]) <
            count_mask_bits(grid.digits_by_cell[best_cell])) {
            best_cell = cell;
        }
    }
    return make_placement_step(Technique::search, {best_cell, solution[best_cell]});
}

/// Appends an advanced step to `steps`, or the result of `make_step_from_solution` if none applies.
/// Requires that no basic technique applies to `board`, and that `solution` is its only solution.
inline void append_advanced_step(AdvancedStepFinder& step_finder, const BaselineIsaBoard& board,
                                 const Grid& solution, std::vector<Step>& steps) {
    const std::optional<Step> step = step_finder.find_step(board, solution);
    Step& appended = steps.emplace_back(step ? *step : make_step_from_solution(board, solution));
    std::sort(appended.remove.begin(), appended.remove.end());
}

} // namespace sudoku::detail::logic

#endif
