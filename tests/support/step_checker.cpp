// Verifies each solving technique from its definition. sudoku/steps.hpp documents `Step`. Terms:
//
//   unit         a row, a column or a box
//   constraint   a cell, or one digit in one unit; exactly one of its candidates is true
//   conflict     two candidates conflict if they cannot both be true
#include "step_checker.hpp"

#include "oracle.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <variant>
#include <vector>

namespace step_checker {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;
using std::ranges::contains;
using std::ranges::count_if;
using std::ranges::none_of;
using sudoku::Candidate;
using sudoku::CellIndex;
using sudoku::Constraint;
using sudoku::DigitInUnit;
using sudoku::Step;
using sudoku::Technique;
using sudoku::UniquenessType;
using sudoku::Unit;
using sudoku::UnitId;

using CandidateSet = std::set<Candidate>;
using CellSet = std::set<CellIndex>;

enum class SubsetKind : std::uint8_t { naked, hidden };

UnitId get_unit(Unit kind, std::size_t cell) {
    const std::size_t row_or_column = kind == Unit::row ? cell / 9 : cell % 9;
    const std::size_t index = kind == Unit::box ? oracle::get_box_index(cell) : row_or_column;
    return {kind, static_cast<std::uint8_t>(index)};
}

bool is_in_unit(std::size_t cell, UnitId unit) {
    return get_unit(unit.kind, cell).index == unit.index;
}

bool is_in_any_unit(std::size_t cell, const auto& units) {
    return any_of(units, [cell](UnitId unit) { return is_in_unit(cell, unit); });
}

bool are_conflicting(Candidate first, Candidate second) {
    return first.digit == second.digit ? oracle::are_peers(first.cell, second.cell)
                                       : first.cell == second.cell;
}

std::vector<Constraint> get_constraints(Candidate candidate) {
    std::vector<Constraint> constraints{candidate.cell};
    for (const Unit kind : {Unit::row, Unit::column, Unit::box}) {
        constraints.emplace_back(DigitInUnit{candidate.digit, get_unit(kind, candidate.cell)});
    }
    return constraints;
}

bool is_in_constraint(Candidate candidate, const Constraint& constraint) {
    const auto* const digit_in_unit = std::get_if<DigitInUnit>(&constraint);
    return digit_in_unit != nullptr ? candidate.digit == digit_in_unit->digit &&
                                          is_in_unit(candidate.cell, digit_in_unit->unit)
                                    : candidate.cell == std::get<CellIndex>(constraint);
}

CandidateSet select_candidates(const Board& board, auto predicate) {
    CandidateSet selected;
    std::ranges::copy_if(board.get_candidates(), std::inserter(selected, selected.end()),
                         predicate);
    return selected;
}

CandidateSet get_constraint_candidates(const Board& board, const Constraint& constraint) {
    return select_candidates(
        board, [&](Candidate candidate) { return is_in_constraint(candidate, constraint); });
}

CellSet get_cells(const auto& candidates) {
    CellSet cells;
    for (const Candidate candidate : candidates) {
        cells.insert(candidate.cell);
    }
    return cells;
}

/// Counts the filled cells that satisfy `predicate`, which takes a cell and its digit as a
/// `Candidate`.
std::size_t count_filled_cells(const Board& board, auto predicate) {
    std::size_t count = 0;
    for (CellIndex cell = 0; cell < 81; ++cell) {
        const Candidate filled_cell{cell, board.get_grid()[cell]};
        count += filled_cell.digit != 0 && predicate(filled_cell) ? 1U : 0U;
    }
    return count;
}

bool is_satisfied(const Board& board, const Constraint& constraint) {
    return count_filled_cells(board, [&](Candidate filled_cell) {
               return is_in_constraint(filled_cell, constraint);
           }) != 0;
}

/// Returns whether `step` places no digit and removes at least one candidate, and each removed
/// candidate is on `board` and satisfies `predicate`.
bool all_removals_satisfy_predicate(const Board& board, const Step& step, auto predicate) {
    return !step.place && !step.remove.empty() && all_of(step.remove, [&](Candidate candidate) {
        return board.get_candidates().contains(candidate) && predicate(candidate);
    });
}

/// Returns whether `step` places no digit and removes exactly the non-empty set `expected`. For
/// techniques harder than XYZ-Wing, a non-empty subset is accepted, because a hint may omit some
/// removals.
bool removes_expected_candidates(const Step& step, const CandidateSet& expected) {
    return !step.place && !step.remove.empty() &&
           (step.technique > Technique::xyz_wing
                ? std::ranges::includes(expected, step.remove, std::less{})
                : std::ranges::equal(expected, step.remove));
}

/// Returns whether `step` places the only remaining candidate of `constraint`.
bool places_sole_candidate(const Board& board, const Step& step, const Constraint& constraint) {
    return step.place && step.remove.empty() &&
           get_constraint_candidates(board, constraint) == CandidateSet{*step.place};
}

/// Returns whether the placement of `step` becomes a hidden single in `unit` only after
/// `removals` are applied to `board`. Sudoku Explainer calls such techniques "direct".
bool is_direct_step(Board board, const Step& step, const CandidateSet& removals, UnitId unit) {
    const DigitInUnit constraint{step.place.value().digit, unit};
    const bool was_single = places_sole_candidate(board, step, constraint);
    for (const Candidate candidate : removals) {
        board.remove_candidate(candidate);
    }
    return !was_single && places_sole_candidate(board, step, constraint);
}

/// Returns whether no cell of `step.units` is filled with one of `step.digits`.
bool are_digits_unplaced(const Board& board, const Step& step) {
    return count_filled_cells(board, [&](Candidate filled_cell) {
               return contains(step.digits, filled_cell.digit) &&
                      is_in_any_unit(filled_cell.cell, step.units);
           }) == 0;
}

// Each `get_..._removals` function returns an empty set if `board` lacks the pattern of `step`.

/// Returns the candidates that a fish with `size` base units (`step.units`) and `size` cover units
/// (`step.crossings`) removes. An X-Wing has `size` 2; pointing and claiming have `size` 1.
CandidateSet get_fish_removals(const Board& board, const Step& step, std::size_t size) {
    std::size_t base_cell_count = 0;
    for (std::size_t cell = 0; cell < 81; ++cell) {
        base_cell_count += is_in_any_unit(cell, step.units) ? 1U : 0U;
    }
    const auto select_digit_in_units = [&](const auto& units) {
        return select_candidates(board, [&](Candidate candidate) {
            return candidate.digit == step.digits[0] && is_in_any_unit(candidate.cell, units);
        });
    };
    const CandidateSet base_candidates = select_digit_in_units(step.units);
    CandidateSet cover_candidates = select_digit_in_units(step.crossings);
    const bool are_base_units_disjoint = base_cell_count == 9 * size;
    const bool has_pattern =
        are_base_units_disjoint && step.crossings.size() == size &&
        are_digits_unplaced(board, step) &&
        std::ranges::includes(cover_candidates, base_candidates, std::less{}) &&
        get_cells(base_candidates) == CellSet(step.cells.begin(), step.cells.end());
    std::erase_if(cover_candidates, [&](Candidate candidate) {
        return !has_pattern || base_candidates.contains(candidate);
    });
    return cover_candidates;
}

/// Returns the candidates that a subset of `size` cells and digits in `step.units[0]` removes.
CandidateSet get_subset_removals(const Board& board, const Step& step, std::size_t size,
                                 SubsetKind kind) {
    const bool is_naked = kind == SubsetKind::naked;
    const CandidateSet naked_subset_removals = select_candidates(board, [&](Candidate candidate) {
        return is_in_unit(candidate.cell, step.units[0]) && !contains(step.cells, candidate.cell) &&
               contains(step.digits, candidate.digit);
    });
    const CandidateSet hidden_subset_removals = select_candidates(board, [&](Candidate candidate) {
        return contains(step.cells, candidate.cell) && !contains(step.digits, candidate.digit);
    });
    const bool has_pattern =
        CellSet(step.cells.begin(), step.cells.end()).size() == size &&
        std::set(step.digits.begin(), step.digits.end()).size() == size &&
        are_digits_unplaced(board, step) &&
        all_of(step.cells,
               [&](CellIndex cell) {
                   return is_in_unit(cell, step.units[0]) && !is_satisfied(board, cell);
               }) &&
        (is_naked ? hidden_subset_removals : naked_subset_removals).empty();
    if (!has_pattern) {
        return {};
    }
    return is_naked ? naked_subset_removals : hidden_subset_removals;
}

/// Returns the candidates that an XY-Wing or XYZ-Wing removes. `step.cells` holds the pivot and the
/// two pincers. `step.digits` holds the digit that each pincer shares with the pivot, and then the
/// digit that the pincers share with each other.
CandidateSet get_wing_removals(const Board& board, const Step& step) {
    const bool is_xyz_wing = step.technique == Technique::xyz_wing;
    const CellIndex pivot = step.cells[0];
    const sudoku::Cell shared_digit = step.digits[2];
    CandidateSet pivot_candidates{{pivot, step.digits[0]}, {pivot, step.digits[1]}};
    if (is_xyz_wing) {
        pivot_candidates.insert({pivot, shared_digit});
    }
    bool has_pattern = get_constraint_candidates(board, pivot) == pivot_candidates;
    for (const std::size_t pincer_index : {0U, 1U}) {
        const CellIndex cell = step.cells[pincer_index + 1];
        has_pattern = has_pattern && oracle::are_peers(pivot, cell) &&
                      get_constraint_candidates(board, cell) ==
                          CandidateSet{{cell, step.digits[pincer_index]}, {cell, shared_digit}};
    }
    return select_candidates(board, [&](Candidate candidate) {
        return has_pattern && candidate.digit == shared_digit &&
               oracle::are_peers(candidate.cell, step.cells[1]) &&
               oracle::are_peers(candidate.cell, step.cells[2]) &&
               (!is_xyz_wing || oracle::are_peers(candidate.cell, pivot));
    });
}

/// Returns whether one candidate of each set can be added to `chosen` without a conflict.
// NOLINTNEXTLINE(misc-no-recursion)
bool can_choose_from_each_set(std::vector<CandidateSet> candidate_sets,
                              std::vector<Candidate> chosen) {
    if (candidate_sets.empty()) {
        return true;
    }
    const CandidateSet alternatives = candidate_sets.back();
    candidate_sets.pop_back();
    for (const Candidate alternative : alternatives) {
        if (none_of(chosen, [&](Candidate other) { return are_conflicting(alternative, other); })) {
            chosen.push_back(alternative);
            if (can_choose_from_each_set(candidate_sets, chosen)) {
                return true;
            }
            chosen.pop_back();
        }
    }
    return false;
}

/// Returns whether each candidate that `step` removes is contradictory: if it is true, no
/// conflict-free choice of one candidate from each of `candidate_sets` exists.
bool all_removals_cause_contradiction(const Board& board, const Step& step,
                                      const std::vector<CandidateSet>& candidate_sets) {
    return all_removals_satisfy_predicate(board, step, [&](Candidate removed) {
        return !can_choose_from_each_set(candidate_sets, {removed});
    });
}

bool is_aligned_exclusion(const Board& board, const Step& step, std::size_t size) {
    std::vector<CandidateSet> candidate_sets;
    for (const CellIndex cell : step.related_cells) {
        candidate_sets.push_back(get_constraint_candidates(board, cell));
    }
    for (const CellIndex cell : step.cells) {
        candidate_sets.push_back(get_constraint_candidates(board, cell));
    }
    return step.cells.size() == size && none_of(candidate_sets, &CandidateSet::empty) &&
           all_of(step.remove,
                  [&](Candidate candidate) { return contains(step.cells, candidate.cell); }) &&
           all_removals_cause_contradiction(board, step, candidate_sets);
}

/// The pattern is the candidates of `step.cells` (all cells for a BUG) minus `step.extras`. Returns
/// whether each constraint contains 0 or 2 candidates of the pattern. Such a pattern cannot have a
/// unique solution, so one of `step.extras` is true.
bool is_deadly_pattern(const Board& board, const Step& step) {
    const CandidateSet pattern = select_candidates(board, [&](Candidate candidate) {
        return (step.technique == Technique::bug || contains(step.cells, candidate.cell)) &&
               !contains(step.extras, candidate);
    });
    return !pattern.empty() && all_of(pattern, [&](Candidate candidate) {
        return (step.technique == Technique::bug || contains(step.digits, candidate.digit)) &&
               all_of(get_constraints(candidate), [&](const Constraint& constraint) {
                   return count_if(pattern, [&](Candidate other) {
                              return is_in_constraint(other, constraint);
                          }) == 2;
               });
    });
}

/// Returns whether `step` is a valid unique rectangle, unique loop or BUG.
bool is_uniqueness_step(const Board& board, const Step& step) {
    std::vector<CandidateSet> candidate_sets{CandidateSet(step.extras.begin(), step.extras.end())};
    if (step.uniqueness_type == UniquenessType::naked_subset) {
        for (const CellIndex cell : step.related_cells) {
            candidate_sets.push_back(get_constraint_candidates(board, cell));
        }
    } else {
        for (const sudoku::Cell digit : step.related_digits) {
            candidate_sets.push_back(
                get_constraint_candidates(board, DigitInUnit{digit, step.units[0]}));
        }
    }
    return is_deadly_pattern(board, step) && none_of(candidate_sets, &CandidateSet::empty) &&
           all_removals_cause_contradiction(board, step, candidate_sets);
}

/// Places `assumption` and then each `link.placement` of `chain` on `board`. Returns whether
/// `assumption` was a candidate, and each placement was the only candidate of `link.constraint`.
bool apply_and_verify_chain(Board& board, Candidate assumption,
                            const std::vector<sudoku::Link>& chain) {
    bool is_valid = board.get_candidates().contains(assumption);
    board.place_digit(assumption);
    for (const sudoku::Link& link : chain) {
        is_valid = is_valid && get_constraint_candidates(board, link.constraint) ==
                                   CandidateSet{link.placement};
        board.place_digit(link.placement);
    }
    return is_valid;
}

/// Returns whether `step` removes exactly one candidate and, after that candidate and each
/// placement of `step.chain` are applied, the constraint `step.dead_end` is unsatisfied and has no
/// candidates.
bool is_proof_by_contradiction(const Board& board, const Step& step) {
    const Candidate assumption{step.cells[0], step.digits[0]};
    Board assumed_board = board;
    return apply_and_verify_chain(assumed_board, assumption, step.chain) &&
           !is_satisfied(assumed_board, step.dead_end.value()) &&
           get_constraint_candidates(assumed_board, step.dead_end.value()).empty() &&
           removes_expected_candidates(step, {assumption});
}

/// Returns whether `step.branches` cover every candidate of one constraint, and each branch implies
/// the placement or the removals of `step`.
bool is_case_analysis(const Board& board, const Step& step) {
    CandidateSet assumptions;
    for (const sudoku::Branch& branch : step.branches) {
        assumptions.insert(branch.assumption);
    }
    const Constraint constraint = step.units.empty()
                                      ? Constraint(step.cells[0])
                                      : Constraint(DigitInUnit{step.digits[0], step.units[0]});
    return !assumptions.empty() && assumptions == get_constraint_candidates(board, constraint) &&
           all_of(step.branches, [&](const sudoku::Branch& branch) {
               Board assumed_board = board;
               const Candidate last_placement =
                   branch.chain.empty() ? branch.assumption : branch.chain.back().placement;
               return apply_and_verify_chain(assumed_board, branch.assumption, branch.chain) &&
                      (step.place ? step.place == last_placement && step.remove.empty()
                                  : all_removals_satisfy_predicate(
                                        board, step, [last_placement](Candidate removed) {
                                            return are_conflicting(removed, last_placement);
                                        }));
           });
}

/// Returns whether there are at least four `nodes`, adjacent nodes conflict, and the pairs at the
/// indexes (1, 2), (3, 4), ... are strong links: the only two candidates of a constraint.
bool is_alternating_chain(const Board& board, const std::vector<Candidate>& nodes) {
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        const CandidateSet node_pair{nodes[index - 1], nodes[index]};
        const bool is_strong_link =
            any_of(get_constraints(nodes[index]), [&](const Constraint& constraint) {
                return get_constraint_candidates(board, constraint) == node_pair;
            });
        if (!are_conflicting(nodes[index - 1], nodes[index]) ||
            (index % 2 == 0 && !is_strong_link)) {
            return false;
        }
    }
    constexpr std::size_t min_node_count = 4;
    return nodes.size() >= min_node_count;
}

bool is_forcing_chain(const Board& board, const Step& step) {
    return is_alternating_chain(board, step.nodes) && step.nodes.size() % 2 == 0 &&
           step.nodes.front() == step.nodes.back() &&
           removes_expected_candidates(step, {step.nodes.front()}) &&
           is_proof_by_contradiction(board, step);
}

bool is_cycle(const Board& board, const Step& step) {
    std::vector<Candidate> nodes = step.nodes;
    nodes.push_back(nodes.at(0));
    const auto conflicts_with_even_and_odd_node = [&nodes](Candidate removed) {
        std::set<std::size_t> conflicting_parities;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (are_conflicting(removed, nodes[index])) {
                conflicting_parities.insert(index % 2);
            }
        }
        return conflicting_parities.size() == 2;
    };
    return is_alternating_chain(board, nodes) && step.nodes.size() % 2 == 0 &&
           all_removals_satisfy_predicate(board, step, conflicts_with_even_and_odd_node);
}

bool all_nodes_have_same_digit(const Step& step) {
    const auto has_digit = [&](Candidate candidate) { return candidate.digit == step.digits[0]; };
    return all_of(step.nodes, has_digit) && all_of(step.chain, has_digit, &sudoku::Link::placement);
}

} // namespace

Board::Board(const sudoku::Grid& puzzle) {
    for (CellIndex cell = 0; cell < 81; ++cell) {
        for (sudoku::Cell digit = 1; digit <= 9; ++digit) {
            candidates_.insert({cell, digit});
        }
    }
    for (CellIndex cell = 0; cell < 81; ++cell) {
        if (puzzle[cell] != 0) {
            place_digit({cell, puzzle[cell]});
        }
    }
}

void Board::place_digit(Candidate placed) {
    grid_.at(placed.cell) = placed.digit;
    std::erase_if(candidates_, [placed](Candidate candidate) {
        return candidate == placed || are_conflicting(candidate, placed);
    });
}

void Board::apply_step(const Step& step) {
    if (step.place) {
        place_digit(*step.place);
    }
    for (const Candidate candidate : step.remove) {
        remove_candidate(candidate);
    }
}

bool is_valid_step(const Board& board, const Step& step) {
    const bool is_first_unit_a_box = !step.units.empty() && step.units[0].kind == Unit::box;
    const auto is_fish = [&](std::size_t size) {
        return removes_expected_candidates(step, get_fish_removals(board, step, size));
    };
    const auto is_naked_subset = [&](std::size_t size) {
        return removes_expected_candidates(
            step, get_subset_removals(board, step, size, SubsetKind::naked));
    };
    const auto is_hidden_subset = [&](std::size_t size) {
        return removes_expected_candidates(
            step, get_subset_removals(board, step, size, SubsetKind::hidden));
    };
    const auto is_direct_hidden_subset = [&](std::size_t size) {
        return is_direct_step(
            board, step, get_subset_removals(board, step, size, SubsetKind::hidden), step.units[0]);
    };
    using enum Technique;
    switch (step.technique) {
    case last_cell:
        return places_sole_candidate(board, step, step.cells[0]) &&
               is_in_unit(step.cells[0], step.units[0]) &&
               count_filled_cells(board, [&](Candidate filled_cell) {
                   return is_in_unit(filled_cell.cell, step.units[0]);
               }) == 8;
    case hidden_single_in_box:
    case hidden_single_in_line:
        return is_first_unit_a_box == (step.technique == hidden_single_in_box) &&
               places_sole_candidate(board, step, DigitInUnit{step.digits[0], step.units[0]});
    case naked_single: return places_sole_candidate(board, step, step.cells[0]);
    case direct_pointing:
        return is_first_unit_a_box &&
               is_direct_step(board, step, get_fish_removals(board, step, /*size=*/1),
                              get_unit(Unit::box, step.place.value().cell));
    case pointing: return is_first_unit_a_box && is_fish(1);
    case claiming: return !is_first_unit_a_box && is_fish(1);
    case x_wing: return is_fish(2);
    case swordfish: return is_fish(3);
    case jellyfish: return is_fish(4);
    case direct_hidden_pair: return is_direct_hidden_subset(2);
    case direct_hidden_triple: return is_direct_hidden_subset(3);
    case hidden_pair: return is_hidden_subset(2);
    case hidden_triple: return is_hidden_subset(3);
    case hidden_quad: return is_hidden_subset(4);
    case naked_pair: return is_naked_subset(2);
    case naked_triple: return is_naked_subset(3);
    case naked_quad: return is_naked_subset(4);
    case xy_wing:
    case xyz_wing: return removes_expected_candidates(step, get_wing_removals(board, step));
    case unique_rectangle: return step.cells.size() == 4 && is_uniqueness_step(board, step);
    case unique_loop: return step.cells.size() > 4 && is_uniqueness_step(board, step);
    case bug: return is_uniqueness_step(board, step);
    case aligned_pair_exclusion: return is_aligned_exclusion(board, step, /*size=*/2);
    case aligned_triplet_exclusion: return is_aligned_exclusion(board, step, /*size=*/3);
    case x_cycle: return all_nodes_have_same_digit(step) && is_cycle(board, step);
    case y_cycle:
    case xy_cycle: return is_cycle(board, step);
    case x_chain: return all_nodes_have_same_digit(step) && is_forcing_chain(board, step);
    case forcing_chain: return is_forcing_chain(board, step);
    case nishio: return all_nodes_have_same_digit(step) && is_proof_by_contradiction(board, step);
    case multiple_chain: return is_case_analysis(board, step);
    case dynamic_chain:
        return step.dead_end ? is_proof_by_contradiction(board, step)
                             : is_case_analysis(board, step);
    case search: return step.place && step.remove.empty();
    case none:
    case trial: break;
    }
    return false;
}

} // namespace step_checker
