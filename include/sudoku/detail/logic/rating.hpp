// Rates puzzles without listing their steps. A puzzle's rating is the maximum over its steps.
//
// The order of basic steps (those rated up to 4.4) does not matter: after one step is applied, the
// removals of any other step still follow from the same technique or an easier one. So the rating
// is determined by the easiest technique T such that the techniques up to T solve the puzzle.
// Let `hardest` be the hardest technique used so far. Techniques up to `hardest` cannot raise the
// rating, so they may run in any order and apply all their steps.
#ifndef SUDOKU_DETAIL_LOGIC_RATING_HPP
#define SUDOKU_DETAIL_LOGIC_RATING_HPP

#include "sudoku/detail/logic/advanced.hpp"
#include "sudoku/detail/logic/basic.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

namespace sudoku::detail::logic {

/// A visitor that applies each step to `board`, and sets `has_progress` once it has applied a step.
template <std::size_t Width> struct StepApplier {
    Board<Width>& board;
    bool has_progress = false;

    SUDOKU_INLINE bool operator()(const Step& step) {
        // Skip a placement whose candidate an earlier step removed. Either the digit is already
        // placed, or the puzzle is contradictory and the board never becomes full.
        if (!step.place || board.has_candidate(*step.place)) {
            board.apply_step(step);
            has_progress = true;
        }
        return false; // continue with the next step
    }
};

/// Returns a harder technique that, together with hidden singles, makes every deduction of
/// `technique`. If there is none, returns the sentinel `Technique::trial`, which compares greater
/// than every basic technique.
constexpr Technique get_subsuming_technique(Technique technique) {
    switch (technique) {
    case Technique::last_cell:
    case Technique::hidden_single_in_box: return Technique::hidden_single_in_line;
    case Technique::direct_pointing: return Technique::pointing;
    case Technique::direct_hidden_pair: return Technique::hidden_pair;
    case Technique::direct_hidden_triple: return Technique::hidden_triple;
    default: return Technique::trial;
    }
}

/// `technique_order_table[hardest]` is the order in which to try the basic techniques when
/// `hardest` is the hardest technique needed so far: the techniques up to `hardest` from fastest to
/// slowest, then the harder techniques in order of rating. A list omits a technique if its
/// subsuming technique is at most `hardest`. `Technique::none` terminates each list.
inline constexpr auto technique_order_table = [] {
    constexpr std::array fastest_first{Technique::hidden_single_in_box,
                                       Technique::last_cell,
                                       Technique::hidden_single_in_line,
                                       Technique::naked_single,
                                       Technique::pointing,
                                       Technique::claiming,
                                       Technique::direct_pointing,
                                       Technique::hidden_pair,
                                       Technique::naked_pair,
                                       Technique::direct_hidden_pair,
                                       Technique::x_wing,
                                       Technique::xy_wing,
                                       Technique::xyz_wing,
                                       Technique::naked_triple,
                                       Technique::hidden_triple,
                                       Technique::direct_hidden_triple,
                                       Technique::swordfish};
    constexpr std::size_t list_size = fastest_first.size() + 1;
    constexpr std::size_t list_count = list_size; // one for each basic technique and for `none`
    std::array<std::array<Technique, list_size>, list_count> table{};
    for (std::size_t hardest_index = 0; hardest_index < list_count; ++hardest_index) {
        const auto hardest = static_cast<Technique>(hardest_index);
        std::size_t count = 0;
        for (const Technique technique : fastest_first) {
            if (technique <= hardest && get_subsuming_technique(technique) > hardest) {
                table[hardest_index][count++] = technique;
            }
        }
        for (Technique technique = hardest; technique != hardest_basic_technique;) {
            table[hardest_index][count++] = technique = get_next_technique(technique);
        }
    }
    return table;
}();

/// Applies basic steps until `board` is full. Returns the maximum of `hardest` and the techniques
/// that were needed, or `Technique::trial` if no step applies while `board` has an empty cell.
template <std::size_t Width>
SUDOKU_INLINE Technique apply_basic_steps(Board<Width>& board, Technique hardest) {
    while (!board.is_full()) {
        StepApplier<Width> applier{board};
        for (const Technique technique : technique_order_table[static_cast<std::size_t>(hardest)]) {
            if (technique == Technique::none) {
                return Technique::trial;
            }
            find_basic_steps(board, technique, applier);
            if (applier.has_progress) {
                hardest = (std::max)(hardest, technique);
                break;
            }
        }
    }
    return hardest;
}

/// For `dispatch_kernel`: loads `puzzle` into `board` unless `puzzle` is null, then applies basic
/// steps to `board` and writes `rating`. `rating.solutions` is `none` if `Board::load_clues` fails,
/// and otherwise `one`, which is meaningful only if `rating.hardest` is not `trial`.
struct BasicRatingKernel {
    const Grid* puzzle;
    BaselineIsaBoard& board;
    Rating& rating;

    template <std::size_t Width> SUDOKU_INLINE void run_kernel() const {
        // A compiler with vectors uses them even for `Isa::plain`: scalar code takes long to
        // compile.
        if constexpr (Width == 0 || Width == 16) {
            run_with_baseline_isa();
        } else {
            run_with_board<Board<Width>>();
        }
    }

    SUDOKU_NO_INLINE void run_with_baseline_isa() const { run_with_board<BaselineIsaBoard>(); }

    template <class KernelBoard> SUDOKU_INLINE void run_with_board() const {
        KernelBoard kernel_board;
        if (puzzle == nullptr) {
            kernel_board.copy_from(board);
        } else if (!kernel_board.load_clues(*puzzle)) {
            rating = {};
            return;
        }
        const Technique hardest = puzzle == nullptr ? hardest_basic_technique : Technique::none;
        rating = {Count::one, apply_basic_steps(kernel_board, hardest)};
        board.copy_from(kernel_board);
    }
};

/// Rates `puzzle`, which has exactly one `solution` and needs more than the basic techniques.
inline Rating rate_advanced_puzzle(const Grid& puzzle, const Grid& solution,
                                   AdvancedStepFinder& step_finder, Isa max_isa) {
    BaselineIsaBoard board{};
    Rating basic_rating;
    Rating rating{Count::one};
    for (const Grid* puzzle_to_load = &puzzle;; puzzle_to_load = nullptr) {
        dispatch_kernel(max_isa, BasicRatingKernel{puzzle_to_load, board, basic_rating});
        if (board.is_full()) {
            return rating;
        }
        const std::optional<Step> step = step_finder.find_step(board, solution);
        if (!step) {
            return {Count::one, Technique::trial};
        }
        board.apply_step(*step);
        if (step->tenths > rating.rating_in_tenths) {
            rating = {Count::one, step->technique, step->tenths};
        }
    }
}

} // namespace sudoku::detail::logic

#endif
