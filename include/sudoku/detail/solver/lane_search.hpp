// The depth-first search of one puzzle: its guesses and backtracking.
//
// Each lane (vector element) of the solver holds one puzzle and has its own `LaneSearch`. The
// caller propagates constraints, then calls `push_guess` if propagation makes no progress, or
// `backtrack` after a solution or a contradiction.
#ifndef SUDOKU_DETAIL_SOLVER_LANE_SEARCH_HPP
#define SUDOKU_DETAIL_SOLVER_LANE_SEARCH_HPP

#include "sudoku/detail/solver/board.hpp"
#include "sudoku/detail/solver/branching.hpp"
#include "sudoku/detail/solver/candidates.hpp"
#include "sudoku/detail/solver/restarts.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/solutions.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace sudoku::detail {

/// The members are uninitialised until `start_puzzle`: zeroing `stack_` would take longer than
/// solving most puzzles.
template <std::size_t LaneCount> class LaneSearch {
public:
    using Board = LaneView<LaneCount>;

    SUDOKU_INLINE void start_puzzle(const Board& board, const Grid& puzzle) {
        puzzle_ = &puzzle;
        depth_ = 0;
        restart_policy_.reset();
        solution_count_ = 0;
        std::uint8_t clue_count = 0; // a byte counter vectorises to a few instructions
        for (const Cell cell : puzzle) {
            clue_count = static_cast<std::uint8_t>(clue_count + (cell != empty_cell ? 1 : 0));
        }
        remaining_fast_guess_backtracks_ =
            clue_count >= fast_guess_min_clue_count ? max_fast_guess_backtracks : 0;
        board.load_grid(puzzle);
    }

    /// Returns whether the search makes *fast guesses*, which branch on the first unsolved cell. A
    /// puzzle with many clues that needs guesses usually has many solutions, so almost any guess
    /// succeeds. The branching heuristics start after `max_fast_guess_backtracks` backtracks.
    [[nodiscard]] bool skips_branching_heuristics() const {
        return remaining_fast_guess_backtracks_ > 0;
    }

    /// Chooses a guess, saves `board` on the stack and applies the guess to `board`.
    /// `unsolved_and_bivalue` must hold the `UnsolvedAndBivalueMasks` of `board`, unless
    /// `skips_branching_heuristics()` is true.
    SUDOKU_INLINE void push_guess(const Board& board,
                                  const LaneView<LaneCount>& unsolved_and_bivalue) {
        const Guess guess = choose_guess(board, unsolved_and_bivalue);
        Branch& branch = stack_[depth_++];
        branch.guess = guess;
        last_constraint_ = guess.constraint;
        board.save_state(branch.saved_state);
        board.restrict_candidates(guess.position_major_index, guess.digit_bit);
    }

    /// Counts the solution on `board`, and saves it for `get_solutions` if `save_solution` is true.
    /// After a restart, the search may find the first solution again; the duplicate is not counted.
    /// To detect it, a solution is also saved if it is the first and `depth_ > 0`, or if the search
    /// has restarted.
    SUDOKU_INLINE void record_solution(const Board& board, bool save_solution) {
        if (save_solution || (solution_count_ == 0 && depth_ > 0) ||
            restart_policy_.has_restarted()) {
            board.save_state(solutions_[solution_count_]);
        }
        if (solution_count_ == 0 || !restart_policy_.has_restarted() ||
            solutions_[0] != solutions_[1]) {
            ++solution_count_;
        }
    }

    /// Undoes the last guess and removes the guessed candidate from `board`, or reloads the puzzle
    /// for a restart. Returns false if no guess is left to undo, which ends the search.
    SUDOKU_INLINE bool backtrack(const Board& board) {
        if (depth_ == 0) {
            return false;
        }
        remaining_fast_guess_backtracks_ -= skips_branching_heuristics() ? 1U : 0U;
        if (restart_policy_.record_backtrack(board, last_constraint_)) {
            depth_ = 0;
            board.load_grid(*puzzle_);
        } else {
            const Branch& branch = stack_[--depth_];
            const auto [constraint, position_major_index, digit_bit] = branch.guess;
            last_constraint_ = constraint;
            board.restore_state(branch.saved_state);
            board.restrict_candidates(position_major_index,
                                      board.get_candidates(position_major_index) & ~digit_bit);
        }
        return true;
    }

    [[nodiscard]] const Grid* get_puzzle() const { return puzzle_; }
    [[nodiscard]] Count get_solution_count() const { return static_cast<Count>(solution_count_); }
    [[nodiscard]] SUDOKU_INLINE Solutions get_solutions() {
        Solutions solutions{get_solution_count(), {}, {}};
        for (std::size_t index = 0; index < solution_count_; ++index) {
            LaneView<1>(solutions_[index].data())
                .store_grid(index == 0 ? solutions.first : solutions.second);
        }
        return solutions;
    }

private:
    static constexpr std::size_t fast_guess_min_clue_count = 32;
    static constexpr std::size_t max_fast_guess_backtracks = 8;

    /// A guess, and the board as it was before the guess.
    struct Branch {
        State<std::uint32_t> saved_state;
        Guess guess;
    };

    [[nodiscard]] SUDOKU_INLINE Guess
    choose_guess(const Board& board, const LaneView<LaneCount>& unsolved_and_bivalue) const {
        if (skips_branching_heuristics()) {
            return make_cell_guess(board, find_first_unsolved_cell(board));
        }
        const std::size_t position_major_index = restart_policy_.has_restarted()
                                                     ? no_cell
                                                     : find_best_bivalue_cell(unsolved_and_bivalue);
        return position_major_index != no_cell
                   ? make_cell_guess(board, position_major_index)
                   : choose_weighted_guess(board, restart_policy_.get_failure_counts());
    }

    const Grid* puzzle_;
    std::size_t remaining_fast_guess_backtracks_;
    std::size_t depth_; ///< the number of guesses on `stack_`
    std::size_t solution_count_;
    std::size_t last_constraint_; ///< `Guess::constraint` of the guess last applied or undone
    std::array<State<std::uint32_t>, 2> solutions_; ///< the boards that `record_solution` saved
    RestartPolicy restart_policy_;
    std::array<Branch, cell_count> stack_; ///< each guess fills a cell, so 81 entries suffice
};

} // namespace sudoku::detail

#endif
