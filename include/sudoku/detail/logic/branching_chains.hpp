// Nishio, multiple chains and dynamic chains. A node is a candidate that is derived to be on (true)
// or off (false). A constraint is a cell, or a digit in a row, column or box. A member is a
// candidate of a constraint. A branch is all nodes that one member implies. The kinds of step are:
//
//   contradiction   an assumption derives a candidate both on and off, so the assumption is false
//   reduction       every member of a constraint derives the same node, so that node holds;
//                   also known as a cell forcing chain or a unit forcing chain
//
// The length of a step is the total number of nodes in the derivations of its conclusion. Static
// links exist before any assumption; dynamic links also arise as candidates are turned off.
#ifndef SUDOKU_DETAIL_LOGIC_BRANCHING_CHAINS_HPP
#define SUDOKU_DETAIL_LOGIC_BRANCHING_CHAINS_HPP

#include "sudoku/detail/logic/implications.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace sudoku::detail::logic {

class BranchingChainSearch {
public:
    /// Uses `implications` as scratch space. `find_nishio` needs one element, and the other
    /// searches need one for each candidate of `graph`.
    BranchingChainSearch(const LinkGraph& graph, std::vector<Implications>& implications)
        : graph_(graph), implications_(implications) {}

    /// Returns the shortest contradiction that uses only one digit. `last_failed_search_candidates`
    /// caches `cells_by_digit` of the last grid without a Nishio. Digits whose cells are unchanged
    /// are skipped.
    std::optional<Step> find_nishio(const CandidateGrid& grid,
                                    CellSetByDigit& last_failed_search_candidates) {
        search_contradictions<LinkMode::nishio>(
            Technique::nishio,
            find_skippable_candidates(graph_, grid, last_failed_search_candidates));
        if (!best_step_) {
            last_failed_search_candidates = grid.cells_by_digit;
        }
        return std::move(best_step_);
    }

    /// Returns the shortest reduction with static links. The grid must have no linear
    /// (non-branching) chain.
    std::optional<Step> find_multiple_chain() {
        for (CandidateId id = 0; id < graph_.candidate_count; ++id) {
            implications_[id].propagate_assumption<LinkMode::xy>(graph_, id, max_length_);
            implications_[id].derive_off_nodes<LinkMode::xy>(graph_);
        }
        search_reductions(Technique::multiple_chain);
        return std::move(best_step_);
    }

    /// Returns the shortest reduction or contradiction with dynamic links.
    std::optional<Step> find_dynamic_chain() {
        search_contradictions<LinkMode::dynamic>(Technique::dynamic_chain, graph_.is_in_solution);
        ++max_length_; // at equal length, a reduction replaces the contradiction in `best_step_`
        for (CandidateId id = 0; id < graph_.candidate_count; ++id) {
            if (graph_.is_in_solution[id] != 0) {
                implications_[id].propagate_assumption<LinkMode::dynamic>(graph_, id, max_length_);
            }
        }
        search_reductions(Technique::dynamic_chain);
        return std::move(best_step_);
    }

private:
    struct Node {
        CandidateId id;
        bool is_on;
    };

    /// Updates `best_step_` with the shortest contradiction of any candidate not in `skipped`.
    template <LinkMode Mode>
    void search_contradictions(Technique technique, CandidateFlags skipped) {
        for (CandidateId id = 0; id < graph_.candidate_count; ++id) {
            if (skipped[id] != 0) {
                continue;
            }
            Implications& branch = implications_[Mode == LinkMode::nishio ? 0 : id];
            branch.propagate_assumption<Mode>(graph_, id, max_length_);
            if (!branch.conflict) {
                // In `LinkMode::dynamic`, add no candidates to `skipped`: `search_reductions` needs
                // the implications of every candidate.
                if (Mode == LinkMode::nishio) {
                    branch.flag_contradiction_free_candidates(skipped, max_length_);
                }
                continue;
            }
            auto& [node, eliminator_index] = *branch.conflict;
            const std::size_t length =
                branch.get_derivation_size(graph_, node) +
                branch.get_derivation_size(graph_, branch.on_nodes[eliminator_index]) + 1;
            if (length <= max_length_) {
                best_step_ =
                    make_contradiction_step(graph_, branch, *branch.conflict, technique, length);
                max_length_ = length - 1;
            }
        }
    }

    /// Searches the cell constraints (index 0 of a vertex's `constraints`), then the box, row and
    /// column constraints (indexes 1-3). Each pass is ordered by the ID of the first member.
    void search_reductions(Technique technique) {
        for (const auto& [first_index, end_index] : {std::pair(0U, 1U), std::pair(1U, 4U)}) {
            for (CandidateId id = 0; id < graph_.candidate_count; ++id) {
                const auto& constraints = graph_.vertices[id].constraints;
                // As in Sudoku Explainer, multiple chains skip each constraint whose first member
                // is in a cell with two candidates.
                if (technique == Technique::multiple_chain &&
                    graph_.members[constraints[0]].size() == 2) {
                    continue;
                }
                for (std::size_t index = first_index; index < end_index; ++index) {
                    // With static links, a reduction over two members would be a linear chain.
                    const auto& members = graph_.members[constraints[index]];
                    if (members[0] == id &&
                        (members.size() > 2 || technique != Technique::multiple_chain)) {
                        search_constraint(technique, constraints[index]);
                    }
                }
            }
        }
    }

    /// Updates `best_step_` if `constraint` has a reduction of at most `max_length_` nodes.
    void search_constraint(Technique technique, ConstraintId constraint) {
        const auto& members = graph_.members[constraint];
        const CandidateId smallest_branch_member =
            *std::min_element(members.begin(), members.end(), [this](CandidateId a, CandidateId b) {
                return implications_[a].off_count < implications_[b].off_count;
            });
        // A reduction's node is in every branch, so test the smallest branch first. On success,
        // repeat with the first member's branch, whose order of derivation breaks ties.
        if (find_shortest_reduction(constraint, smallest_branch_member)) {
            const auto [node, length] = find_shortest_reduction(constraint, members[0]).value();
            best_step_ = make_reduction_step(technique, constraint, node, length);
            max_length_ = length - 1;
        }
    }

    /// Returns the node and the length of the shortest reduction of `constraint`, or `std::nullopt`
    /// if no reduction is within `max_length_`. Tries the nodes in the branch of `member`. In a
    /// tie, prefers an on node, and then the node that was derived first.
    std::optional<std::pair<Node, std::size_t>> find_shortest_reduction(ConstraintId constraint,
                                                                        CandidateId member) {
        std::optional<std::pair<Node, std::size_t>> shortest;
        const auto update_shortest = [&](Node node) {
            const std::size_t length = get_reduction_length(constraint, node);
            if (length <= max_length_ && (!shortest || length < shortest->second)) {
                shortest = {node, length};
            }
        };
        const Implications& branch = implications_[member];
        for (std::size_t index = 0; index < branch.on_count; ++index) {
            update_shortest({branch.on_nodes[index].id, true});
        }
        for (std::size_t index = 0; index < branch.off_count; ++index) {
            update_shortest({branch.off_nodes[index], false});
        }
        return shortest;
    }

    /// Returns the index of the last on node in the derivation of `node` from `member`. That node
    /// is `node` itself if `node.is_on`. Returns `not_derived` if `member` does not derive `node`.
    [[nodiscard]] OnNodeIndex get_last_on_node_index(CandidateId member, Node node) const {
        const Implications& branch = implications_[member];
        return (node.is_on ? branch.on_node_indexes : branch.eliminator_indexes)[node.id];
    }

    /// Returns the total size of the derivations of `node` from all members of `constraint`, or a
    /// value above `max_length_` if some member does not derive `node`.
    std::size_t get_reduction_length(ConstraintId constraint, Node node) {
        const auto& members = graph_.members[constraint];
        std::size_t bitwise_or_of_indexes = 0; // 0xFFFF if any index is `not_derived` (0xFFFF)
        for (const CandidateId member : members) {
            bitwise_or_of_indexes |= get_last_on_node_index(member, node);
        }
        if (bitwise_or_of_indexes == not_derived) {
            return max_length_ + 1;
        }
        std::size_t length = node.is_on ? 0 : members.size(); // an off node adds 1 per branch
        for (const CandidateId member : members) {
            Implications& branch = implications_[member];
            length += branch.get_derivation_size(
                graph_, branch.on_nodes[get_last_on_node_index(member, node)]);
        }
        return length;
    }

    [[nodiscard]] Step make_reduction_step(Technique technique, ConstraintId constraint, Node node,
                                           std::size_t length) const {
        Step step{technique, get_chain_rating_in_tenths(technique, length)};
        const bool is_cell_constraint = constraint < cell_count;
        for (const CandidateId member : graph_.members[constraint]) {
            const Implications& branch = implications_[member];
            const Candidate assumption = graph_.vertices[member].candidate;
            if (!is_cell_constraint || step.branches.empty()) {
                step.cells.push_back(assumption.cell);
            }
            if (is_cell_constraint || step.branches.empty()) {
                step.digits.push_back(assumption.digit);
            }
            step.branches.push_back(
                {assumption, branch.get_chain(
                                 graph_, {branch.on_nodes[get_last_on_node_index(member, node)]})});
        }
        if (!is_cell_constraint) {
            step.units.push_back(std::get<DigitInUnit>(to_constraint(constraint)).unit);
        }
        if (node.is_on) {
            step.place = graph_.vertices[node.id].candidate;
        } else {
            step.remove.push_back(graph_.vertices[node.id].candidate);
        }
        return step;
    }

    const LinkGraph& graph_;
    std::vector<Implications>& implications_;
    std::optional<Step> best_step_;
    /// The greatest length at which a step replaces `best_step_`.
    std::size_t max_length_ = max_chain_length;
};

} // namespace sudoku::detail::logic

#endif
