// Compares an answer with the clues (the given digits) of a puzzle.
#ifndef SUDOKU_CLUES_HPP
#define SUDOKU_CLUES_HPP

#include "sudoku/detail/inline.hpp"
#include "sudoku/grid.hpp"

#include <cstddef>

namespace sudoku {

/// Makes `changes` non-zero if `clue` is not empty and differs from `cell`. `Word` is `Cell` or a
/// vector of cells.
template <class Word>
SUDOKU_INLINE constexpr void accumulate_clue_change(const Word& clue, const Word& cell,
                                                    Word& changes) {
    // min(clue, difference) is 0 only if `clue` is empty or equals `cell`. Unlike `if (clue != 0)`,
    // the minimum needs no unpredictable branch.
    const auto difference = static_cast<Word>(clue ^ cell);
    changes |= clue < difference ? clue : difference;
}

/// Returns whether `answer` equals `puzzle` in every cell that is not empty in `puzzle`.
constexpr bool keeps_clues(const Grid& puzzle, const Grid& answer) {
    Cell changes = 0;
    for (std::size_t cell_index = 0; cell_index < cell_count; ++cell_index) {
        accumulate_clue_change(puzzle[cell_index], answer[cell_index], changes);
    }
    return changes == 0;
}

} // namespace sudoku

#endif
