// The restart policy of one puzzle's search, and the failure counts that guide the search after a
// restart. branching.hpp defines constraints and their failures.
//
// If a contradiction does not depend on the early guesses, the search rederives the contradiction
// in every subtree. So after many backtracks the search restarts, and branches on the constraints
// that fail most. The number of backtracks between restarts grows geometrically, which guarantees
// termination.
#ifndef SUDOKU_DETAIL_SOLVER_RESTARTS_HPP
#define SUDOKU_DETAIL_SOLVER_RESTARTS_HPP

#include "sudoku/detail/solver/board.hpp"
#include "sudoku/detail/solver/branching.hpp"

#include <cstddef>
#include <cstdint>
#include <random>

namespace sudoku::detail {

/// Call `reset` before any other member function. The first restart initialises `failure_counts_`.
class RestartPolicy {
public:
    void reset() {
        backtrack_count_ = 0;
        restart_threshold_ = initial_restart_threshold;
    }

    [[nodiscard]] bool has_restarted() const {
        return restart_threshold_ != initial_restart_threshold;
    }

    /// Returns null before the first restart.
    [[nodiscard]] const FailureCounts* get_failure_counts() const {
        return has_restarted() ? &failure_counts_ : nullptr;
    }

    /// Records a backtrack from `board`, which holds the contradiction or solution that followed a
    /// guess for `constraint`. Returns whether the search should restart.
    template <std::size_t LaneCount>
    SUDOKU_INLINE bool record_backtrack(const LaneView<LaneCount>& board, std::size_t constraint) {
        if (has_restarted()) {
            ++failure_counts_[constraint];
            count_failed_constraints(board, failure_counts_);
        }
        if (++backtrack_count_ < restart_threshold_) {
            return false;
        }
        // Reseed `failure_counts_` on each restart, so that the search branches on other cells.
        std::minstd_rand generator(static_cast<std::uint32_t>(restart_threshold_));
        for (std::uint32_t& count : failure_counts_) {
            count = static_cast<std::uint32_t>(generator() % 2);
        }
        restart_threshold_ += restart_threshold_ / 4;
        backtrack_count_ = 0;
        return true;
    }

private:
    /// Even a hard puzzle with one solution usually needs fewer backtracks than this threshold.
    static constexpr std::uint64_t initial_restart_threshold = 1500;

    std::uint64_t backtrack_count_;   ///< backtracks since the last restart or `reset`
    std::uint64_t restart_threshold_; ///< the value of `backtrack_count_` that triggers a restart
    FailureCounts failure_counts_;
};

} // namespace sudoku::detail

#endif
