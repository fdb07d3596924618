// Finds the steps that lead to the next placed digit, and drops the steps that this placement does
// not depend on. Basic steps are rated up to 4.4 (XYZ-Wing), and advanced steps above that. A
// constraint is a cell, or a digit in a unit (a row, a column or a box).
#ifndef SUDOKU_DETAIL_LOGIC_HINT_HPP
#define SUDOKU_DETAIL_LOGIC_HINT_HPP

#include "sudoku/detail/logic/path.hpp"

#include <cstddef>
#include <deque>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace sudoku::detail::logic {

/// A step, and the board on which it was found.
struct RecordedStep {
    BaselineIsaBoard board;
    Step step;
};

/// Returns whether `board` and `recorded.board` agree on the premises of the advanced step
/// `recorded.step`: the candidates that the deduction depends on, and the candidates it removes.
inline bool has_same_premises(const BaselineIsaBoard& board, const RecordedStep& recorded) {
    const CandidateGrid current(board);
    const CandidateGrid original(recorded.board);
    const Step& step = recorded.step;
    bool are_premises_unchanged = true;
    // Each `check_` lambda sets `are_premises_unchanged` to false if the two boards differ.
    const auto check_candidates_unchanged = [&](CellSet cells, Mask digit_mask) {
        for (const CellIndex cell : cells) {
            are_premises_unchanged =
                are_premises_unchanged &&
                ((current.digits_by_cell[cell] ^ original.digits_by_cell[cell]) & digit_mask) == 0;
        }
    };
    const auto check_cells_unchanged = [&](const auto& cells) {
        for (const CellIndex cell : cells) {
            check_candidates_unchanged(CellSet(cell), nine_bit_mask);
        }
    };
    const auto check_unit_unchanged = [&](UnitId unit, Cell digit) {
        check_candidates_unchanged(cell_set_by_unit[to_unit_index(unit)],
                                   to_single_bit_mask(digit - 1U));
    };
    const auto check_constraint_unchanged = [&](const Constraint& constraint) {
        if (const auto* digit_in_unit = std::get_if<DigitInUnit>(&constraint)) {
            check_unit_unchanged(digit_in_unit->unit, digit_in_unit->digit);
        } else {
            check_candidates_unchanged(CellSet(std::get<CellIndex>(constraint)), nine_bit_mask);
        }
    };
    const auto check_chain_unchanged = [&](const std::vector<Link>& chain) {
        for (const Link& link : chain) {
            check_constraint_unchanged(link.constraint);
        }
    };

    check_chain_unchanged(step.chain);
    for (const Branch& branch : step.branches) {
        check_chain_unchanged(branch.chain);
    }
    // Compare the premises that are not chain links. A cycle depends only on its links.
    if (step.dead_end) { // a contradiction
        check_constraint_unchanged(*step.dead_end);
    } else if (step.technique == Technique::bug) {
        check_candidates_unchanged(original.empty_cells, nine_bit_mask);
    } else if (step.technique == Technique::jellyfish || step.technique == Technique::hidden_quad ||
               (!step.branches.empty() && !step.units.empty())) {
        // The step depends on the positions of `step.digits` in `step.units`.
        for (const UnitId unit : step.units) {
            for (const Cell digit : step.digits) {
                check_unit_unchanged(unit, digit);
            }
        }
    } else if (step.nodes.empty()) { // the step depends on the candidates of whole cells
        check_cells_unchanged(step.cells);
        check_cells_unchanged(step.related_cells);
        for (const Cell digit : step.related_digits) {
            check_unit_unchanged(step.units[0], digit);
        }
    }
    for (const Candidate candidate : step.remove) {
        check_candidates_unchanged(CellSet(candidate.cell),
                                   to_single_bit_mask(candidate.digit - 1U));
    }
    return are_premises_unchanged;
}

/// Applies `recorded_steps` to a copy of `initial_board`, which may have more candidates than the
/// boards on which the steps were recorded. Returns the equivalent steps for the copy, which may
/// remove more candidates. Returns `std::nullopt` if a step does not apply.
inline std::optional<std::vector<Step>>
replay_steps(const BaselineIsaBoard& initial_board,
             const std::deque<RecordedStep>& recorded_steps) {
    BaselineIsaBoard board = initial_board;
    std::vector<Step> steps;
    for (const RecordedStep& recorded : recorded_steps) {
        const Step& step = recorded.step;
        if (step.technique <= hardest_basic_technique) {
            if (!append_basic_step(board, step.technique, steps, &step)) {
                return std::nullopt;
            }
        } else if (step.technique == Technique::search || has_same_premises(board, recorded)) {
            steps.push_back(step);
        } else {
            return std::nullopt;
        }
        board.apply_step(steps.back());
    }
    return steps;
}

/// Returns a step that places a digit on `initial_board`, preceded by the steps that it depends on.
/// `initial_board` must have an empty cell, and `solution` must be its only solution.
inline std::vector<Step> find_steps_to_next_digit(const BaselineIsaBoard& initial_board,
                                                  const Grid& solution) {
    AdvancedStepFinder step_finder;
    std::vector<Step> steps;
    std::vector<BaselineIsaBoard> boards; // the board before each step
    for (BaselineIsaBoard board = initial_board; steps.empty() || !steps.back().place;
         board.apply_step(steps.back())) {
        boards.push_back(board);
        if (!append_easiest_basic_step(board, steps)) {
            append_advanced_step(step_finder, board, solution, steps);
        }
    }

    // Iterate backwards. `steps[index]` is unnecessary if `required_steps` can be replayed on
    // `boards[index]`, the board before that step.
    std::deque<RecordedStep> required_steps{{boards.back(), steps.back()}};
    std::vector<Step> result{steps.back()};
    for (std::size_t index = steps.size() - 1; index-- > 0;) {
        if (auto replayed_steps = replay_steps(boards[index], required_steps)) {
            result = *std::move(replayed_steps);
        } else {
            required_steps.push_front({boards[index], steps[index]});
            result.insert(result.begin(), steps[index]);
        }
    }
    return result;
}

} // namespace sudoku::detail::logic

#endif
