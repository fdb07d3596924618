// Chains without branches. A chain assumes that one candidate is on (true), and then alternates
// weak links, which turn a candidate off (false), and strong links, which turn a candidate on. A
// chain's length is the number of nodes (on or off candidates), which is even. link_graph.hpp
// defines the links and each `LinkMode`.
//
//   forcing chain   turns its own assumption off, so the assumed candidate is removed
//   cycle           turns its own assumption on again, so either all the on nodes or all the off
//                   nodes are true; a candidate weakly linked to an on and an off node is removed
#ifndef SUDOKU_DETAIL_LOGIC_LINEAR_CHAINS_HPP
#define SUDOKU_DETAIL_LOGIC_LINEAR_CHAINS_HPP

#include "sudoku/detail/logic/implications.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace sudoku::detail::logic {

class LinearChainSearch {
public:
    /// Uses `implications` as scratch space. `graph` must be built from `grid`.
    LinearChainSearch(const CandidateGrid& grid, const LinkGraph& graph, Implications& implications)
        : grid_(grid), graph_(graph), implications_(implications) {}

    /// Returns the step with the lowest `Rank`, or `std::nullopt`. `last_failed_search_candidates`
    /// caches `cells_by_digit` of the last grid without an X-chain. The X-chain search skips digits
    /// whose cells are unchanged.
    std::optional<Step> find_step(CellSetByDigit& last_failed_search_candidates) {
        // Every candidate that a cycle removes also starts a forcing chain, so cycles are searched
        // only if a forcing chain exists.
        search_forcing_chains<LinkMode::x>(
            Technique::x_chain,
            find_skippable_candidates(graph_, grid_, last_failed_search_candidates));
        if (best_step_) {
            search_cycles<LinkMode::x>(Technique::x_cycle);
        } else {
            last_failed_search_candidates = grid_.cells_by_digit;
        }
        search_forcing_chains<LinkMode::xy>(Technique::forcing_chain, graph_.is_in_solution);
        if (best_step_) {
            search_cycles<LinkMode::y>(Technique::y_cycle);
            search_cycles<LinkMode::xy>(Technique::xy_cycle);
        }
        return std::move(best_step_);
    }

private:
    static constexpr std::size_t min_length = 4;

    using OnNode = Implications::OnNode;
    using StrongLinks = InplaceVector<StrongLink, 4>;
    /// The sort key of a step, where lower is better: its rating, length, link mode, assumption and
    /// technique. If all else is equal, the `Technique` order ranks a cycle before a forcing chain.
    using Rank = std::tuple<std::uint8_t, std::size_t, LinkMode, CandidateId, Technique>;

    static Rank get_rank(Technique technique, LinkMode mode, std::size_t length, CandidateId id) {
        return {get_chain_rating_in_tenths(technique, length), length, mode, id, technique};
    }

    /// Returns the greatest length at which a chain of `technique` and `mode` could rank before
    /// `best_step_`. Uses the candidate ID 0, which wins every tie between assumptions.
    [[nodiscard]] std::size_t get_max_length(Technique technique, LinkMode mode) const {
        if (!best_step_) {
            return max_chain_length;
        }
        std::size_t length = 2;
        while (get_rank(technique, mode, length + 2, 0) < best_rank_) {
            length += 2;
        }
        return length;
    }

    /// Updates `best_step_` with the forcing chains of each candidate that is not in `skipped`.
    template <LinkMode Mode>
    void search_forcing_chains(Technique technique, CandidateFlags skipped) {
        std::size_t max_length = get_max_length(technique, Mode);
        for (CandidateId id = 0; id < graph_.candidate_count && max_length >= min_length; ++id) {
            if (skipped[id] != 0) {
                continue;
            }
            // The contrapositive of a forcing chain's second half also starts at the assumption, so
            // a propagation to half the chain's length already finds a contradiction.
            const std::size_t half_length = max_length / 2;
            implications_.propagate_assumption<Mode>(graph_, id, half_length);
            if (!implications_.has_static_contradiction()) {
                implications_.flag_contradiction_free_candidates(skipped, half_length);
                continue;
            }
            // Expanding each on node of depth at most `max_length - 3` reaches depth `max_length -
            // 1`. The final off node makes the length `max_length`.
            implications_.propagate_assumption<Mode>(graph_, id, max_length - 3);
            implications_.derive_off_nodes<Mode>(graph_);
            if (implications_.eliminator_indexes[id] == not_derived) {
                continue;
            }
            const OnNode& last_on_node =
                implications_.on_nodes[implications_.eliminator_indexes[id]];
            const std::size_t length = last_on_node.depth + 1U;
            const Rank rank = get_rank(technique, Mode, length, id);
            if (!best_step_ || rank < best_rank_) {
                // `last_on_node` and the assumption are weakly linked, so at most one of them is
                // on.
                best_step_ = make_contradiction_step(graph_, implications_, {last_on_node, 0},
                                                     technique, length);
                best_step_->nodes = get_chain_nodes(last_on_node, id);
                best_rank_ = rank;
                max_length = length - 2;
            }
        }
    }

    template <LinkMode Mode> void search_cycles(Technique technique) {
        std::size_t max_length = get_max_length(technique, Mode);
        for (CandidateId id = 0; id < graph_.candidate_count && max_length >= min_length; ++id) {
            if (best_rank_ < get_rank(technique, Mode, max_length, id)) {
                max_length -= 2; // at equal length, this and later IDs rank after `best_step_`
            }
            const StrongLinks links = get_strong_links<Mode>(id);
            if (links.empty() || max_length < min_length) {
                continue;
            }
            // All on nodes of a cycle have the same `is_in_solution` value. So if `id` is not in
            // the solution, skip the candidates that are in the solution. The depth limit is the
            // same as in `search_forcing_chains`.
            implications_.propagate_assumption<Mode>(
                graph_, id, max_length - 3,
                graph_.is_in_solution[id] != 0 ? zero_candidate_flags : graph_.is_in_solution);
            if (try_close_cycle<Mode>(technique, links)) {
                max_length = std::get<std::size_t>(best_rank_) - 2;
            }
        }
    }

    template <LinkMode Mode> [[nodiscard]] StrongLinks get_strong_links(CandidateId id) const {
        StrongLinks links;
        const LinkGraph::Vertex& vertex = graph_.vertices[id];
        for (std::size_t index = 0; index < vertex.strong_link_count; ++index) {
            const StrongLink link = vertex.strong_links[index];
            links.push_back_if(allows_strong_link(Mode, link.constraint), link);
        }
        return links;
    }

    /// Tries to close a cycle from each on node through one of the assumption's strong `links`.
    /// Returns whether `best_step_` was replaced.
    template <LinkMode Mode> bool try_close_cycle(Technique technique, const StrongLinks& links) {
        for (std::size_t index = 1; index < implications_.on_count; ++index) {
            const OnNode& last_on_node = implications_.on_nodes[index];
            if (std::none_of(links.begin(), links.end(), [&](StrongLink link) {
                    return graph_.have_common_constraint(last_on_node.id, link.target);
                })) {
                continue;
            }
            const Rank rank =
                get_rank(technique, Mode, last_on_node.depth + 1U, implications_.on_nodes[0].id);
            for (std::size_t constraint_index = get_first_constraint_index(Mode);
                 constraint_index < 4; ++constraint_index) {
                const ConstraintId constraint =
                    graph_.vertices[last_on_node.id].constraints[constraint_index];
                for (const StrongLink link : links) {
                    if (graph_.vertices[link.target].constraints[constraint_index] == constraint &&
                        link.target != last_on_node.id &&
                        try_accept_cycle(rank, last_on_node, link)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /// Builds the cycle that runs from the assumption to `last_on_node` and returns through
    /// `closing_link`. If the cycle uses no off node twice and removes a candidate, sets
    /// `best_step_` and `best_rank_` and returns true.
    bool try_accept_cycle(const Rank& rank, const OnNode& last_on_node, StrongLink closing_link) {
        std::array<CellSet, side> peers_of_on_nodes{};
        std::array<CellSet, side> peers_of_off_nodes{};
        CellSet cycle_cells;
        const auto add_node = [&](CandidateId id, std::array<CellSet, side>& peers) {
            const Candidate candidate = graph_.vertices[id].candidate;
            peers[candidate.digit - 1U] |= peer_set_by_cell[candidate.cell];
            cycle_cells |= CellSet(candidate.cell);
        };
        add_node(closing_link.target, peers_of_off_nodes);
        add_node(implications_.on_nodes[0].id, peers_of_on_nodes);
        for (const OnNode* node = &last_on_node; node->depth > 1;
             node = &implications_.on_nodes[node->predecessor_index]) {
            if (node->trigger == closing_link.target) {
                return false; // the cycle would use an off node twice
            }
            add_node(node->id, peers_of_on_nodes);
            add_node(node->trigger, peers_of_off_nodes);
        }
        std::array<CellSet, side> removable_cells;
        CellSet all_removable_cells;
        for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
            // As in Sudoku Explainer, a cycle removes nothing from its own cells.
            removable_cells[digit_index] =
                (peers_of_on_nodes[digit_index] & peers_of_off_nodes[digit_index] &
                 grid_.cells_by_digit[digit_index]) -
                cycle_cells;
            all_removable_cells |= removable_cells[digit_index];
        }
        if (all_removable_cells.empty()) {
            return false;
        }
        Step step{std::get<Technique>(rank), std::get<0>(rank)};
        for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
            grid_.add_removals(step, removable_cells[digit_index], to_single_bit_mask(digit_index));
        }
        step.nodes = get_chain_nodes(last_on_node, closing_link.target);
        for (const OnNode* node = &last_on_node; node->depth > 1;
             node = &implications_.on_nodes[node->predecessor_index]) {
            step.chain.insert(step.chain.begin(), {graph_.vertices[node->id].candidate,
                                                   to_constraint(node->constraint)});
        }
        step.chain.push_back({step.nodes[0], to_constraint(closing_link.constraint)});
        step.cells.push_back(step.nodes[0].cell);
        step.digits.push_back(step.nodes[0].digit);
        best_step_ = std::move(step);
        best_rank_ = rank;
        return true;
    }

    /// Returns the path from the assumption to `last_on_node`, followed by `final_off_id`.
    [[nodiscard]] std::vector<Candidate> get_chain_nodes(const OnNode& last_on_node,
                                                         CandidateId final_off_id) const {
        std::vector<Candidate> nodes(last_on_node.depth + 1U);
        nodes.back() = graph_.vertices[final_off_id].candidate;
        for (const OnNode* node = &last_on_node;;
             node = &implications_.on_nodes[node->predecessor_index]) {
            nodes[node->depth - 1U] = graph_.vertices[node->id].candidate;
            if (node->depth == 1) {
                return nodes;
            }
            nodes[node->depth - 2U] = graph_.vertices[node->trigger].candidate;
        }
    }

    const CandidateGrid& grid_;
    const LinkGraph& graph_;
    Implications& implications_;
    std::optional<Step> best_step_;
    Rank best_rank_{}; ///< the rank of `best_step_`; unused until a step is found
};

} // namespace sudoku::detail::logic

#endif
