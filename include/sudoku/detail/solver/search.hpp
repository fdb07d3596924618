// Solves several puzzles at once, one in each lane (element) of a vector of 32-bit words. All lanes
// propagate constraints together, but each lane guesses and backtracks independently, so a result
// depends neither on other lanes nor on the vector width.
#ifndef SUDOKU_DETAIL_SOLVER_SEARCH_HPP
#define SUDOKU_DETAIL_SOLVER_SEARCH_HPP

#include "sudoku/detail/bits.hpp"
#include "sudoku/detail/solver/board.hpp"
#include "sudoku/detail/solver/branching.hpp"
#include "sudoku/detail/solver/candidates.hpp"
#include "sudoku/detail/solver/lane_search.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/lanes.hpp"
#include "sudoku/solutions.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

namespace sudoku::detail {

/// The outcome of a propagation pass, with one bit per lane in each mask. If a lane has a puzzle
/// but is in no mask, the lane made progress and needs another pass.
struct LaneOutcomes {
    std::uint32_t guess_lanes; ///< the lanes that made no progress, and need a guess
    std::uint32_t solved_lanes;
    std::uint32_t contradictory_lanes;
};

/// The candidates of `lane_count` puzzles, one in each lane of `Word`.
template <class Word> class Boards {
public:
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a scalar `Word` has one lane
    static constexpr std::size_t lane_count = sizeof(Word) / sizeof(std::uint32_t);

    SUDOKU_INLINE LaneView<lane_count> get_board(std::size_t lane) {
        return make_lane_view(state_.data(), lane);
    }
    /// Returns the unsolved and bivalue cells of `lane`, as of the last
    /// `update_unsolved_and_bivalue_masks`.
    SUDOKU_INLINE LaneView<lane_count> get_unsolved_and_bivalue_masks(std::size_t lane) {
        return make_lane_view(unsolved_and_bivalue_masks_.data(), lane);
    }

    /// Runs one propagation pass. The result is limited to `active_lanes`, the lanes with a puzzle.
    SUDOKU_INLINE LaneOutcomes run_propagation_pass(std::uint32_t active_lanes) {
        PropagationResult<Word> result{};
        propagate_constraints(state_, result);
        return pack_outcomes(result, active_lanes);
    }

    SUDOKU_INLINE void update_unsolved_and_bivalue_masks() {
        unsolved_and_bivalue_masks_ = {};
        find_unsolved_and_bivalue_cells(state_, unsolved_and_bivalue_masks_);
    }

private:
    static constexpr std::array<std::uint32_t, 16> lane_bits{
        1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

    /// The cast is valid because GCC and Clang let a vector alias its element type.
    SUDOKU_INLINE static LaneView<lane_count> make_lane_view(Word* words, std::size_t lane) {
        return LaneView<lane_count>(reinterpret_cast<std::uint32_t*>(words) + lane);
    }

    /// Converts `result` to lane masks with one OR reduction. Lane i contributes bit i if it needs
    /// a guess, bit 16 + i if it is contradictory, and both bits if it is solved.
    SUDOKU_INLINE static LaneOutcomes pack_outcomes(const PropagationResult<Word>& result,
                                                    std::uint32_t active_lanes) {
        Word lane_bit{};
        std::memcpy(&lane_bit, lane_bits.data(), sizeof lane_bit);
        Word outcome_bits{};
        select_if_zero<Word>(result.unsolved, lane_bit | lane_bit << 16U, lane_bit, outcome_bits);
        select_if_zero<Word>(result.progress, outcome_bits, Word{}, outcome_bits);
        select_if_zero<Word>(result.contradiction, outcome_bits, lane_bit << 16U, outcome_bits);
        std::array<std::uint32_t, lane_count> lane_outcomes{};
        std::memcpy(&lane_outcomes, &outcome_bits, sizeof outcome_bits);
        std::uint32_t combined = 0;
        for (const std::uint32_t bits : lane_outcomes) {
            combined |= bits;
        }
        const std::uint32_t solved_or_contradictory = combined >> 16U & active_lanes;
        return {combined & active_lanes & ~solved_or_contradictory,
                solved_or_contradictory & combined, solved_or_contradictory & ~combined};
    }

    alignas(max_vector_size) State<Word> state_{};
    alignas(max_vector_size) UnsolvedAndBivalueMasks<Word> unsolved_and_bivalue_masks_{};
};

/// The solver's main loop, for `dispatch_kernel`. Writes the result for `puzzles[i]` to
/// `solutions[i]` or `counts[i]`, whichever array is not null. `Width` is the vector size in bytes.
struct SearchKernel {
    const Grid* puzzles;
    std::size_t puzzle_count;
    Count solution_limit;
    Solutions* solutions;
    Count* counts;

    template <std::size_t Width> SUDOKU_INLINE void run_kernel() const {
        Boards<Vector<std::uint32_t, Width>> boards;
        constexpr std::size_t lane_count = decltype(boards)::lane_count;
        using Searches = std::array<LaneSearch<lane_count>, lane_count>;
        const std::unique_ptr<Searches> searches(new Searches); // make_unique would zero them
        std::uint32_t active_lanes = 0;
        for (std::size_t next_index = 0; active_lanes != 0 || next_index < puzzle_count;) {
            for (std::uint32_t idle_lanes = ~active_lanes & ((1U << lane_count) - 1);
                 idle_lanes != 0 && next_index < puzzle_count; idle_lanes &= idle_lanes - 1) {
                const std::size_t lane = find_lowest_bit(idle_lanes);
                (*searches)[lane].start_puzzle(boards.get_board(lane), puzzles[next_index++]);
                active_lanes |= 1U << lane;
            }
            const LaneOutcomes outcomes = boards.run_propagation_pass(active_lanes);
            push_guesses(outcomes.guess_lanes, boards, searches->data());
            for (std::uint32_t pending_lanes = outcomes.solved_lanes | outcomes.contradictory_lanes;
                 pending_lanes != 0; pending_lanes &= pending_lanes - 1) {
                const std::size_t lane = find_lowest_bit(pending_lanes);
                if (!resume_search((*searches)[lane], boards.get_board(lane),
                                   (outcomes.solved_lanes >> lane & 1U) != 0)) {
                    active_lanes &= ~(1U << lane);
                }
            }
        }
    }

    /// Pushes a guess in each of `pending_lanes`. Calls `update_unsolved_and_bivalue_masks` at most
    /// once.
    template <class Word, std::size_t LaneCount>
    SUDOKU_INLINE static void push_guesses(std::uint32_t pending_lanes, Boards<Word>& boards,
                                           LaneSearch<LaneCount>* searches) {
        for (bool are_masks_current = false; pending_lanes != 0;
             pending_lanes &= pending_lanes - 1) {
            const std::size_t lane = find_lowest_bit(pending_lanes);
            if (!are_masks_current && !searches[lane].skips_branching_heuristics()) {
                boards.update_unsolved_and_bivalue_masks();
                are_masks_current = true;
            }
            searches[lane].push_guess(boards.get_board(lane),
                                      boards.get_unsolved_and_bivalue_masks(lane));
        }
    }

    /// Backtracks from the solution or contradiction on `board`, and returns true. If `search` has
    /// reached `solution_limit` or has no guess to undo, writes the result and returns false.
    template <std::size_t LaneCount>
    [[nodiscard]] SUDOKU_INLINE bool resume_search(LaneSearch<LaneCount>& search,
                                                   const LaneView<LaneCount>& board,
                                                   bool is_solution) const {
        if (is_solution) {
            search.record_solution(board, solutions != nullptr);
        }
        if (search.get_solution_count() < solution_limit && search.backtrack(board)) {
            return true;
        }
        if (solutions != nullptr) {
            solutions[search.get_puzzle() - puzzles] = search.get_solutions();
        }
        if (counts != nullptr) {
            counts[search.get_puzzle() - puzzles] = search.get_solution_count();
        }
        return false;
    }
};

} // namespace sudoku::detail

#endif
