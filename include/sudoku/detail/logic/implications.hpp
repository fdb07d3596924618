// Propagates one assumption through a link graph, breadth first, for all chain techniques.
//
//   on, off node   a candidate that is assumed or derived to be true (on) or false (off)
//   constraint     a cell, or a digit in a row, column or box
//   member         a candidate of a constraint
//   weak link      an on node turns off each candidate that shares a constraint with the node
//   eliminator     the first on node that turns a given candidate off
//   strong link    the only member of a constraint that is not off is turned on
//   static mode    uses only the strong links that exist before the assumption
//   dynamic mode   also uses the strong links that arise as members are turned off
#ifndef SUDOKU_DETAIL_LOGIC_IMPLICATIONS_HPP
#define SUDOKU_DETAIL_LOGIC_IMPLICATIONS_HPP

#include "sudoku/detail/logic/link_graph.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

namespace sudoku::detail::logic {

/// An index into `Implications::on_nodes`.
using OnNodeIndex = std::uint16_t;
inline constexpr OnNodeIndex not_derived = UINT16_MAX;

/// The nodes that follow from one assumption, and the first derivation found for each node.
class Implications {
public:
    struct OnNode {
        CandidateId id;
        ConstraintId constraint;       ///< the constraint in which `id` is the only member left
        CandidateId trigger;           ///< the member of `constraint` that was turned off last
        OnNodeIndex predecessor_index; ///< the eliminator of `trigger`
        std::uint16_t depth; ///< the count of on and off nodes from the assumption to here
        std::uint16_t derivation_size; ///< caches `get_derivation_size`; 0 if not computed
    };

    /// The candidate `node.id` is derived to be true, but `on_nodes[eliminator_index]` also turns
    /// it off.
    struct Conflict {
        OnNode node;
        OnNodeIndex eliminator_index;
    };

    std::size_t on_count = 0;         ///< the number of valid elements in `on_nodes`
    std::size_t off_count = 0;        ///< the number of valid elements in `off_nodes`
    std::optional<Conflict> conflict; ///< set only in a dynamic mode
    /// In order of derivation. `on_nodes[0]` is the assumption.
    std::array<OnNode, max_candidate_count + 1> on_nodes;
    std::array<CandidateId, max_candidate_count + 1> off_nodes;
    /// `on_node_indexes[id]` is the index in `on_nodes` of the candidate `id`, and
    /// `eliminator_indexes[id]` is the index of the candidate's eliminator. Each is `not_derived`
    /// if there is no such node.
    std::array<OnNodeIndex, max_candidate_count> on_node_indexes;
    std::array<OnNodeIndex, max_candidate_count> eliminator_indexes;

    /// Assumes that `assumption` is true, and expands each on node whose `depth` is at most
    /// `max_depth`. A dynamic `Mode` stops at the first conflict and sets `conflict`. A static
    /// `Mode` fills `on_nodes` but not `off_nodes`, and omits the candidates in `skipped`.
    template <LinkMode Mode>
    void propagate_assumption(const LinkGraph& graph, CandidateId assumption, std::size_t max_depth,
                              const CandidateFlags& skipped = zero_candidate_flags) {
        conflict.reset();
        on_nodes[0] = {assumption, 0, 0, 0, 1, 1};
        on_count = 1;
        if constexpr (is_dynamic(Mode)) {
            rebuild_node_indexes(graph);
            follow_dynamic_links<Mode>(graph, max_depth);
        } else {
            follow_static_links<Mode>(graph, max_depth, skipped);
        }
    }

    /// Fills `off_nodes`, `on_node_indexes` and `eliminator_indexes`, which a static
    /// `propagate_assumption` leaves unset.
    template <LinkMode Mode> void derive_off_nodes(const LinkGraph& graph) {
        rebuild_node_indexes(graph);
        for (std::size_t index = 0; index < on_count; ++index) {
            follow_weak_links<Mode>(graph, static_cast<OnNodeIndex>(index));
        }
    }

    /// After a static `propagate_assumption`, returns whether a candidate is derived to be both
    /// true and false, by testing whether the `trigger` of any on node is itself on.
    [[nodiscard]] bool has_static_contradiction() const {
        return std::any_of(&on_nodes[1], &on_nodes[on_count],
                           [this](const OnNode& node) { return is_visited_[node.trigger] != 0; });
    }

    /// Sets `flags[id]` for every on node, unless `max_depth` truncated the last
    /// `propagate_assumption`. That call must have found no contradiction.
    void flag_contradiction_free_candidates(CandidateFlags& flags, std::size_t max_depth) const {
        if (on_nodes[on_count - 1].depth <= max_depth) {
            for (std::size_t index = 0; index < on_count; ++index) {
                flags[on_nodes[index].id] = 1;
            }
        }
    }

    /// Returns the number of nodes in the derivation of `node`, counting `node` and the assumption.
    std::size_t get_derivation_size(const LinkGraph& graph, OnNode& node) const {
        if (node.derivation_size == 0) {
            Ancestors ancestors;
            add_ancestors(graph, node, ancestors);
            node.derivation_size = static_cast<std::uint16_t>(1 + ancestors.count);
        }
        return node.derivation_size;
    }

    /// Returns the placements that `nodes` depend on, in order of derivation and without the
    /// assumption. Also includes each element of `nodes` that is in `on_nodes`. A `Conflict::node`
    /// can be absent from `on_nodes`, and is then omitted.
    [[nodiscard]] std::vector<Link> get_chain(const LinkGraph& graph,
                                              std::initializer_list<OnNode> nodes) const {
        Ancestors ancestors;
        for (const OnNode& node : nodes) {
            if (node.depth > 1) {
                add_ancestors(graph, node, ancestors);
            }
            ancestors.on.set(node.id);
        }
        std::vector<Link> chain;
        for (std::size_t index = 1; index < on_count; ++index) {
            if (const OnNode& node = on_nodes[index]; ancestors.on[node.id]) {
                chain.push_back(
                    {graph.vertices[node.id].candidate, to_constraint(node.constraint)});
            }
        }
        return chain;
    }

private:
    using ConstraintMemberSummaries = std::array<MemberCountAndSum, constraint_count>;

    /// The nodes of a derivation, by candidate ID. `count` is the number of nodes added.
    struct Ancestors {
        std::bitset<max_candidate_count> on;
        std::bitset<max_candidate_count> off;
        std::size_t count = 0;
    };

    void rebuild_node_indexes(const LinkGraph& graph) {
        std::fill_n(on_node_indexes.begin(), graph.candidate_count, not_derived);
        std::fill_n(eliminator_indexes.begin(), graph.candidate_count, not_derived);
        off_count = 0;
        for (std::size_t index = 0; index < on_count; ++index) {
            on_node_indexes[on_nodes[index].id] = static_cast<OnNodeIndex>(index);
        }
    }

    /// Fills `on_nodes`. Each entry of `graph.successors` is a weak link followed by a strong link,
    /// so following an entry leads directly to the next on node and adds 2 to the depth.
    template <LinkMode Mode>
    void follow_static_links(const LinkGraph& graph, std::size_t max_depth,
                             const CandidateFlags& skipped) {
        struct QueueEntry {
            std::uint16_t successor_index;
            OnNodeIndex predecessor_index;
        };
        std::array<QueueEntry, max_candidate_count + 1> queue; // parallel to `on_nodes`
        std::copy_n(skipped.begin(), graph.candidate_count, is_visited_.begin());
        is_visited_[on_nodes[0].id] = 1;
        std::size_t count = 1;
        for (std::size_t current = 0; current < count; ++current) {
            OnNode& node = on_nodes[current];
            if (current > 0) {
                const auto [successor_index, predecessor_index] = queue[current];
                const auto [target, constraint, trigger] = graph.successors[successor_index];
                const auto depth =
                    static_cast<std::uint16_t>(on_nodes[predecessor_index].depth + 2);
                node = {target, constraint, trigger, predecessor_index, depth, depth};
            }
            if (node.depth > max_depth) {
                continue;
            }
            const LinkGraph::Vertex& vertex = graph.vertices[node.id];
            const std::size_t end = vertex.successors_end;
            for (std::size_t index = Mode == LinkMode::x ? vertex.unit_successors_begin
                                                         : vertex.successors_begin;
                 index < end; ++index) {
                // Branchless append: `count` advances only if the target is newly visited.
                const StrongLink& link = graph.successors[index];
                const std::uint8_t was_visited = is_visited_[link.target];
                const auto is_visited = static_cast<std::uint8_t>(
                    was_visited | (allows_strong_link(Mode, link.constraint) ? 1 : 0));
                is_visited_[link.target] = is_visited;
                queue[count] = {static_cast<std::uint16_t>(index),
                                static_cast<OnNodeIndex>(current)};
                count += is_visited ^ was_visited;
            }
        }
        on_count = count;
    }

    template <LinkMode Mode>
    void follow_dynamic_links(const LinkGraph& graph, std::size_t max_depth) {
        ConstraintMemberSummaries remaining_members = graph.member_counts_and_sums;
        for (std::size_t next_on = 0, next_off = 0;; ++next_off) {
            for (; next_on < on_count; ++next_on) {
                if (on_nodes[next_on].depth > max_depth ||
                    !follow_weak_links<Mode>(graph, static_cast<OnNodeIndex>(next_on))) {
                    return;
                }
            }
            if (next_off == off_count ||
                !follow_strong_links<Mode>(graph, off_nodes[next_off], remaining_members)) {
                return;
            }
        }
    }

    /// Derives the off nodes of `on_nodes[eliminator_index]`. Returns false after setting
    /// `conflict`.
    template <LinkMode Mode>
    bool follow_weak_links(const LinkGraph& graph, OnNodeIndex eliminator_index) {
        const LinkGraph::Vertex& vertex = graph.vertices[on_nodes[eliminator_index].id];
        const std::size_t first_link =
            get_first_constraint_index(Mode) == 0 ? 0 : vertex.cell_link_count;
        for (std::size_t link_index = first_link; link_index < vertex.weak_link_count;
             ++link_index) {
            const CandidateId id = vertex.weak_links[link_index];
            if (is_dynamic(Mode) && on_node_indexes[id] != not_derived) {
                conflict = Conflict{on_nodes[on_node_indexes[id]], eliminator_index};
                return false;
            }
            // Branchless: whether `id` is already off is unpredictable.
            off_nodes[off_count] = id;
            off_count += eliminator_indexes[id] == not_derived ? 1U : 0U;
            eliminator_indexes[id] = (std::min)(eliminator_indexes[id], eliminator_index);
        }
        return true;
    }

    /// Removes the off node `trigger` from its constraints in `remaining_members`, and turns on any
    /// member that is then alone in a constraint. Returns false after setting `conflict`.
    template <LinkMode Mode>
    bool follow_strong_links(const LinkGraph& graph, CandidateId trigger,
                             ConstraintMemberSummaries& remaining_members) {
        SUDOKU_UNROLL
        for (std::size_t index = get_first_constraint_index(Mode); index < 4; ++index) {
            const ConstraintId constraint = graph.vertices[trigger].constraints[index];
            MemberCountAndSum& summary = remaining_members[constraint];
            summary.remove(trigger);
            if (summary.size() != 1 || on_node_indexes[summary.get_only_member()] != not_derived) {
                continue;
            }
            const auto depth =
                static_cast<std::uint16_t>(on_nodes[eliminator_indexes[trigger]].depth + 2);
            const CandidateId target = summary.get_only_member();
            const OnNode node{target, constraint, trigger, eliminator_indexes[trigger], depth, 0};
            if (eliminator_indexes[node.id] != not_derived) {
                conflict = Conflict{node, eliminator_indexes[node.id]};
                return false;
            }
            on_node_indexes[node.id] = static_cast<OnNodeIndex>(on_count);
            on_nodes[on_count++] = node;
        }
        return true;
    }

    /// Adds the on and off nodes from which `node` is derived to `ancestors`.
    // NOLINTNEXTLINE(misc-no-recursion): bounded by `on_count`
    void add_ancestors(const LinkGraph& graph, const OnNode& node, Ancestors& ancestors) const {
        for (const CandidateId member : graph.members[node.constraint]) {
            if (member == node.id || ancestors.off[member]) {
                continue;
            }
            ancestors.off.set(member);
            ++ancestors.count;
            const OnNode& eliminator = on_nodes[eliminator_indexes[member]];
            if (!ancestors.on[eliminator.id]) {
                ancestors.on.set(eliminator.id);
                ++ancestors.count;
                if (eliminator.depth > 1) {
                    add_ancestors(graph, eliminator, ancestors);
                }
            }
        }
    }

    /// The on nodes and skipped candidates of a static `propagate_assumption`.
    CandidateFlags is_visited_;
};

/// Returns the increase in rating, in units of 0.1, for a chain of `length` nodes.
constexpr std::size_t get_rating_increment_for_length(std::size_t length) {
    // Add 1 for each of the thresholds 4, 6, 8, 12, 16, 24... that `length - 2` exceeds.
    std::size_t increment = 0;
    while (length > 2 + ((increment % 2 == 0 ? std::size_t{4} : 6) << (increment / 2))) {
        ++increment;
    }
    return increment;
}

constexpr std::uint8_t get_chain_rating_in_tenths(Technique technique, std::size_t length) {
    return static_cast<std::uint8_t>(get_min_rating_in_tenths(technique) +
                                     get_rating_increment_for_length(length));
}

/// An upper bound on the length of a chain, which has at most 9 branches. A branch has at most one
/// on node and one off node per candidate.
inline constexpr std::size_t max_chain_length = 2 * side * max_candidate_count;

/// Flags each candidate that cannot lead to a single-digit contradiction: the candidate is in the
/// solution, or its digit has the same cells as in `last_failed_search_candidates`, an earlier grid
/// without such a contradiction.
inline CandidateFlags
find_skippable_candidates(const LinkGraph& graph, const CandidateGrid& grid,
                          const CellSetByDigit& last_failed_search_candidates) {
    CandidateFlags flags = graph.is_in_solution;
    for (CandidateId id = 0; id < graph.candidate_count; ++id) {
        const std::size_t digit_index = graph.vertices[id].candidate.digit - 1U;
        flags[id] = grid.cells_by_digit[digit_index] != last_failed_search_candidates[digit_index]
                        ? flags[id]
                        : 1;
    }
    return flags;
}

/// Returns a step that eliminates the candidate assumed in `implications`, because it leads to
/// `conflict`.
SUDOKU_NO_INLINE inline Step make_contradiction_step(const LinkGraph& graph,
                                                     const Implications& implications,
                                                     const Implications::Conflict& conflict,
                                                     Technique technique, std::size_t length) {
    const Candidate assumption = graph.vertices[implications.on_nodes[0].id].candidate;
    Step step{technique, get_chain_rating_in_tenths(technique, length)};
    step.cells.push_back(assumption.cell);
    step.digits.push_back(assumption.digit);
    step.remove.push_back(assumption);
    step.chain = implications.get_chain(
        graph, {conflict.node, implications.on_nodes[conflict.eliminator_index]});
    const Candidate conflicting = graph.vertices[conflict.node.id].candidate;
    step.chain.erase(
        std::remove_if(step.chain.begin(), step.chain.end(),
                       [&](const Link& link) { return link.placement == conflicting; }),
        step.chain.end());
    step.dead_end = to_constraint(conflict.node.constraint);
    return step;
}

} // namespace sudoku::detail::logic

#endif
