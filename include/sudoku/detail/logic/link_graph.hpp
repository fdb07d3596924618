// The graph that the chain techniques search: vertices are candidates, and edges are weak and
// strong links.
//
//   constraint    a cell, or a digit in a unit (row, column or box); exactly one member is true
//   member        a candidate of a constraint
//   on, off       the state of a candidate that is assumed or derived to be true (on) or false
//   weak link     if one member of a constraint is on, then every other member is off
//   strong link   if one member of a two-member constraint is off, then the other is on
//
// Candidates are numbered by cell, then by digit. Links are listed in the order cell, box, row,
// column. Both orders break ties between chains, so changing them changes ratings.
#ifndef SUDOKU_DETAIL_LOGIC_LINK_GRAPH_HPP
#define SUDOKU_DETAIL_LOGIC_LINK_GRAPH_HPP

#include "sudoku/detail/logic/candidate_grid.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sudoku::detail::logic {

using CandidateId = std::uint16_t; ///< an index into `LinkGraph::vertices`
/// 0-80 for a cell, and 81 + 9 * unit + digit - 1 for a digit in a unit.
using ConstraintId = std::uint16_t;

inline constexpr std::size_t min_clue_count = 17; ///< for any puzzle with exactly one solution
inline constexpr std::size_t max_candidate_count = (cell_count - min_clue_count) * side;
inline constexpr std::size_t max_weak_link_count = 8 + 20; ///< 8 in the cell, 20 to other cells
inline constexpr std::size_t constraint_count = cell_count + unit_count * side;

/// 0 or 1 for each candidate.
using CandidateFlags = std::array<std::uint8_t, max_candidate_count>;
inline constexpr CandidateFlags zero_candidate_flags{}; ///< 0 for every candidate

inline Constraint to_constraint(ConstraintId id) {
    if (id < cell_count) {
        return static_cast<CellIndex>(id);
    }
    return DigitInUnit{to_digit(id % side), to_unit_id((id - cell_count) / side)};
}

/// A set of candidate IDs, stored only as the set's size (bits 0-3) and the sum of IDs (bits 4-15,
/// modulo 4096). If the size is 1, then the sum is the only member.
class MemberCountAndSum {
public:
    void add(CandidateId id) { bits_ = static_cast<std::uint16_t>(bits_ + encode(id)); }
    void remove(CandidateId id) { bits_ = static_cast<std::uint16_t>(bits_ - encode(id)); }
    [[nodiscard]] std::size_t size() const { return bits_ & 0xFU; }
    [[nodiscard]] CandidateId get_only_member() const { return bits_ >> 4U; }
    bool operator==(MemberCountAndSum other) const { return bits_ == other.bits_; }

private:
    static unsigned encode(CandidateId id) { return id * 16U + 1; }

    std::uint16_t bits_ = 0;
};

/// If `trigger` is off, then `target` is on, as the only remaining member of `constraint`.
struct StrongLink {
    CandidateId target;
    ConstraintId constraint;
    CandidateId trigger;
};

/// Selects the links that a propagation follows.
enum class LinkMode : std::uint8_t {
    x,       ///< only links in units, so a chain uses one digit
    y,       ///< all weak links, but only the strong links in cells
    xy,      ///< all links
    nishio,  ///< like `x`, plus the strong links that arise as members are turned off
    dynamic, ///< like `xy`, plus the strong links that arise as members are turned off
};

constexpr bool is_dynamic(LinkMode mode) { return mode >= LinkMode::nishio; }

/// Returns the first index in `Vertex::constraints` that `mode` uses: 1 skips the cell constraint.
constexpr std::size_t get_first_constraint_index(LinkMode mode) {
    return mode == LinkMode::x || mode == LinkMode::nishio ? 1 : 0;
}

constexpr bool allows_strong_link(LinkMode mode, ConstraintId constraint) {
    return constraint < cell_count ? get_first_constraint_index(mode) == 0 : mode != LinkMode::y;
}

class LinkGraph {
public:
    struct Vertex {
        Candidate candidate;
        std::uint8_t cell_link_count; ///< the number of leading `weak_links` within the same cell
        std::uint8_t weak_link_count;
        std::uint8_t strong_link_count;
        std::array<ConstraintId, 4> constraints; ///< for the cell, box, row and column
        std::array<StrongLink, 4> strong_links;  ///< triggered by this vertex; one per target
        /// Has one spare element, which the branchless append in `add_weak_links` may overwrite.
        std::array<CandidateId, max_weak_link_count + 1> weak_links;
        /// The vertex's range in `successors`. The entries before `unit_successors_begin` are
        /// reached through a weak link in the cell, and the rest through a weak link in a unit.
        std::uint16_t successors_begin;
        std::uint16_t unit_successors_begin;
        std::uint16_t successors_end;
    };

    CandidateId candidate_count = 0;
    std::array<Vertex, max_candidate_count> vertices{};
    CandidateFlags is_in_solution{};
    std::array<InplaceVector<CandidateId, side>, constraint_count> members{};
    std::array<MemberCountAndSum, constraint_count> member_counts_and_sums{}; ///< by `ConstraintId`
    /// For each vertex, the concatenated `strong_links` of its weakly linked neighbors. Capacity:
    /// each constraint has at most two directed strong links, and each link is stored once for each
    /// vertex that is weakly linked to its `trigger`. The fixed-size copy in `add_successors` may
    /// write to the 4 spare elements.
    std::array<StrongLink, constraint_count * 2 * max_weak_link_count + 4> successors{};

    /// Rebuilds the graph for the candidates of `grid`, whose only solution is `solution`.
    void build(const CandidateGrid& grid, const Grid& solution) {
        candidate_count = 0;
        members = {};
        member_counts_and_sums = {};
        for (const CellIndex cell : grid.empty_cells) {
            for (const std::size_t digit_index : BitIndexes(grid.digits_by_cell[cell])) {
                add_vertex({cell, to_digit(digit_index)}, solution);
            }
        }
        for (CandidateId id = 0; id < candidate_count; ++id) {
            add_weak_links(id);
            add_strong_links(id);
        }
        std::size_t successor_count = 0;
        for (CandidateId id = 0; id < candidate_count; ++id) {
            add_successors(vertices[id], successor_count);
        }
    }

    /// Returns whether `a` and `b` are in the same cell, or have the same digit and share a unit.
    [[nodiscard]] bool have_common_constraint(CandidateId a, CandidateId b) const {
        std::uint64_t constraints_a = 0;
        std::uint64_t constraints_b = 0;
        std::memcpy(&constraints_a, vertices[a].constraints.data(), sizeof constraints_a);
        std::memcpy(&constraints_b, vertices[b].constraints.data(), sizeof constraints_b);
        // The XOR has a zero 16-bit field for each shared constraint. IDs are below 0x8000, so
        // subtracting 1 from every field sets a field's top bit only if some field is zero.
        return (((constraints_a ^ constraints_b) - 0x0001'0001'0001'0001) &
                0x8000'8000'8000'8000) != 0;
    }

private:
    void add_vertex(Candidate candidate, const Grid& solution) {
        const CandidateId id = candidate_count++;
        Vertex& vertex = vertices[id];
        vertex.candidate = candidate;
        is_in_solution[id] = solution[candidate.cell] == candidate.digit ? 1 : 0;
        vertex.constraints[0] = candidate.cell;
        for (std::size_t index = 0; index < 3; ++index) {
            vertex.constraints[index + 1] = static_cast<ConstraintId>(
                cell_count + units_by_cell[candidate.cell][index] * side + candidate.digit - 1);
        }
        for (const ConstraintId constraint : vertex.constraints) {
            members[constraint].push_back(id);
            member_counts_and_sums[constraint].add(id);
        }
    }

    void add_weak_links(CandidateId id) {
        Vertex& vertex = vertices[id];
        std::size_t count = 0;
        SUDOKU_UNROLL
        for (std::size_t index = 0; index < 4; ++index) {
            for (const CandidateId member : members[vertex.constraints[index]]) {
                // Indexes 2 and 3 (row and column) skip the members that index 1 (box) has added.
                const bool is_new = index < 2
                                        ? member != id
                                        : vertices[member].constraints[1] != vertex.constraints[1];
                vertex.weak_links[count] = member;
                count += is_new ? 1U : 0U;
            }
        }
        vertex.weak_link_count = static_cast<std::uint8_t>(count);
        vertex.cell_link_count =
            static_cast<std::uint8_t>(members[vertex.candidate.cell].size() - 1);
    }

    void add_strong_links(CandidateId id) {
        Vertex& vertex = vertices[id];
        std::size_t count = 0;
        std::array<MemberCountAndSum, 4> other_members;
        SUDOKU_UNROLL
        for (std::size_t index = 0; index < 4; ++index) {
            other_members[index] = member_counts_and_sums[vertex.constraints[index]];
            other_members[index].remove(id);
            const bool duplicates_box_link = index > 1 && other_members[index] == other_members[1];
            vertex.strong_links[count] = {other_members[index].get_only_member(),
                                          vertex.constraints[index], id};
            count += other_members[index].size() == 1 && !duplicates_box_link ? 1U : 0U;
        }
        vertex.strong_link_count = static_cast<std::uint8_t>(count);
    }

    void add_successors(Vertex& vertex, std::size_t& successor_count) {
        const auto append_links = [&](std::size_t first_link, std::size_t end_link) {
            for (std::size_t link_index = first_link; link_index < end_link; ++link_index) {
                // A copy of constant size needs no branch. The next copy overwrites the excess.
                const Vertex& neighbor = vertices[vertex.weak_links[link_index]];
                std::memcpy(&successors[successor_count], neighbor.strong_links.data(),
                            sizeof neighbor.strong_links);
                successor_count += neighbor.strong_link_count;
            }
            return static_cast<std::uint16_t>(successor_count);
        };
        vertex.successors_begin = static_cast<std::uint16_t>(successor_count);
        vertex.unit_successors_begin = append_links(0, vertex.cell_link_count);
        vertex.successors_end = append_links(vertex.cell_link_count, vertex.weak_link_count);
    }
};

} // namespace sudoku::detail::logic

#endif
