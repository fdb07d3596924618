// Dispatches to the advanced techniques: those with a Sudoku Explainer rating above 4.4. The
// others are called basic.
//
// The choice among advanced steps changes which steps are available next, and so the rating. The
// order of the techniques and all tie-breaks therefore match Sudoku Explainer 1.2.1.
#ifndef SUDOKU_DETAIL_LOGIC_ADVANCED_HPP
#define SUDOKU_DETAIL_LOGIC_ADVANCED_HPP

#include "sudoku/detail/logic/aligned_exclusion.hpp"
#include "sudoku/detail/logic/branching_chains.hpp"
#include "sudoku/detail/logic/bug.hpp"
#include "sudoku/detail/logic/linear_chains.hpp"
#include "sudoku/detail/logic/subsets.hpp"
#include "sudoku/detail/logic/unique_loops.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace sudoku::detail::logic {

/// Returns a step of the first technique that applies, in the order naked quad, jellyfish, hidden
/// quad. Within one technique, prefers boxes to columns, and columns to rows.
inline std::optional<Step> find_quad_or_jellyfish(const BaselineIsaBoard& board) {
    // A quad needs a unit with at least eight empty cells, and a jellyfish needs a digit that is
    // missing from at least eight rows. Otherwise the complement of the pattern is a smaller subset
    // or fish, which a basic technique has already applied.
    bool may_have_quad = false;
    for (std::size_t unit = 0; unit < unit_count; ++unit) {
        may_have_quad = may_have_quad || count_mask_bits(board.get_empty_positions()[unit]) >= 8;
    }
    bool may_have_jellyfish = false;
    for (std::size_t digit_index = 0; digit_index < side; ++digit_index) {
        may_have_jellyfish = may_have_jellyfish ||
                             count_mask_bits(board.get_positions(digit_index).get_nonzero_lanes() &
                                             row_lane_mask) >= 8;
    }

    std::optional<Step> best_step;
    const auto get_sort_key = [](const Step& step) {
        const std::size_t index = step.technique == Technique::jellyfish ? 0 : step.units[0].index;
        // `Unit` is ordered row, column, box, so the negation sorts boxes first.
        return std::pair(-static_cast<int>(step.units[0].kind), index);
    };
    auto update_best_step = [&](const Step& step) {
        if (!best_step || get_sort_key(step) < get_sort_key(*best_step)) {
            best_step = step;
        }
        return false;
    };
    for (const Technique technique :
         {Technique::naked_quad, Technique::jellyfish, Technique::hidden_quad}) {
        if (!best_step &&
            (technique == Technique::jellyfish ? may_have_jellyfish : may_have_quad)) {
            find_subsets<4>(board, technique, update_best_step);
        }
    }
    return best_step;
}

/// Finds advanced steps. An instance reuses its buffers and cached results across calls.
class AdvancedStepFinder {
public:
    /// Returns a step of the first advanced technique that applies, or `std::nullopt`. `board` must
    /// have an empty cell, allow no basic step, and have `solution` as its only solution.
    std::optional<Step> find_step(const BaselineIsaBoard& board, const Grid& solution) {
        const CandidateGrid grid(board);
        if (auto step = UniqueLoopSearch(grid).find_step()) {
            return step;
        }
        if (auto step = find_quad_or_jellyfish(board)) {
            return step;
        }
        if (auto step = find_bug_step(grid)) {
            return step;
        }
        if (auto step = AlignedExclusionSearch<2>(grid, aligned_pair_search_cache_).find_step()) {
            return step;
        }
        build_graph(grid, solution);
        if (auto step = LinearChainSearch(grid, *graph_, implications_[0])
                            .find_step(x_chain_search_cache_)) {
            return step;
        }
        if (auto step =
                AlignedExclusionSearch<3>(grid, aligned_triplet_search_cache_).find_step()) {
            return step;
        }
        if (auto step = BranchingChainSearch(*graph_, implications_)
                            .find_nishio(grid, nishio_search_cache_)) {
            return step;
        }
        implications_.resize(std::max<std::size_t>(implications_.size(), graph_->candidate_count));
        if (auto step = BranchingChainSearch(*graph_, implications_).find_multiple_chain()) {
            return step;
        }
        return BranchingChainSearch(*graph_, implications_).find_dynamic_chain();
    }

private:
    void build_graph(const CandidateGrid& grid, const Grid& solution) {
        if (!graph_) {
            graph_ = std::make_unique<LinkGraph>();
            implications_.resize(1);
        }
        graph_->build(grid, solution);
    }

    // For each technique, the candidates that were last searched without finding a step. The next
    // search skips the cells or digits whose candidates are unchanged.
    DigitMaskByCell aligned_pair_search_cache_{};
    DigitMaskByCell aligned_triplet_search_cache_{};
    CellSetByDigit x_chain_search_cache_{};
    CellSetByDigit nishio_search_cache_{};

    std::unique_ptr<LinkGraph> graph_;       ///< null until the first `build_graph`
    std::vector<Implications> implications_; ///< scratch buffers for the chain searches
};

} // namespace sudoku::detail::logic

#endif
