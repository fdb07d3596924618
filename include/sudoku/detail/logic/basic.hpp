// Dispatches to the basic techniques: those rated up to 4.4 on the scale of Sudoku Explainer.
#ifndef SUDOKU_DETAIL_LOGIC_BASIC_HPP
#define SUDOKU_DETAIL_LOGIC_BASIC_HPP

#include "sudoku/detail/logic/board.hpp"
#include "sudoku/detail/logic/locked.hpp"
#include "sudoku/detail/logic/singles.hpp"
#include "sudoku/detail/logic/subsets.hpp"
#include "sudoku/detail/logic/wings.hpp"

#include <cstddef>

namespace sudoku::detail::logic {

inline constexpr Technique hardest_basic_technique = Technique::xyz_wing;

constexpr Technique get_next_technique(Technique technique) {
    return static_cast<Technique>(static_cast<std::size_t>(technique) + 1);
}

/// Calls `visit(step)` for each step of `technique` on `board`. Stops and returns true as soon as
/// `visit` returns true, and otherwise returns false. `visit` may apply steps to `board`. The
/// `find_` functions called below have the same contract.
template <std::size_t Width, class Visitor>
SUDOKU_INLINE bool find_basic_steps(const Board<Width>& board, Technique technique,
                                    Visitor& visit) {
    switch (technique) {
    case Technique::last_cell: return find_last_cells(board, visit);
    case Technique::hidden_single_in_box: return find_hidden_singles(board, box_lane_mask, visit);
    // `all_units_lane_mask` selects all rows, columns and boxes, so this case also finds
    // `hidden_single_in_box` steps.
    case Technique::hidden_single_in_line:
        return find_hidden_singles(board, all_units_lane_mask, visit);
    case Technique::naked_single: return find_naked_singles(board, visit);
    case Technique::direct_pointing:
    case Technique::pointing:
    case Technique::claiming: return find_locked_candidates(board, technique, visit);
    case Technique::direct_hidden_pair:
    case Technique::naked_pair:
    case Technique::x_wing:
    case Technique::hidden_pair: return find_subsets<2>(board, technique, visit);
    case Technique::direct_hidden_triple:
    case Technique::naked_triple:
    case Technique::swordfish:
    case Technique::hidden_triple: return find_subsets<3>(board, technique, visit);
    case Technique::xy_wing:
    case Technique::xyz_wing: return find_wings(board, technique, visit);
    default: return false;
    }
}

} // namespace sudoku::detail::logic

#endif
