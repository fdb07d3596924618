// The solver's result types.
#ifndef SUDOKU_SOLUTIONS_HPP
#define SUDOKU_SOLUTIONS_HPP

#include "sudoku/grid.hpp"

#include <cstdint>

namespace sudoku {

/// The number of solutions. It is `none` if the puzzle repeats a digit or has a value above 9.
enum class Count : std::uint8_t { none, one, several };

/// Up to two solutions of a puzzle, chosen deterministically. Every cell of `first` is empty if
/// `count` is `none`, and every cell of `second` is empty unless `count` is `several`.
struct Solutions {
    Count count;
    Grid first;
    Grid second;
};

} // namespace sudoku

#endif
