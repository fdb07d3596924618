// The answer of a record, or its only grid.
#pragma once

#include "sudoku/grid.hpp"

#include <string>

namespace cli {

enum class AnswerKind : std::uint8_t {
    grid,
    none,        ///< under `--grade`: the text has no attempt
    broken,      ///< under `--grade`: the last attempt is not a whole grid
    no_solution, ///< the answer says that its puzzle has no solution
};

struct Answer {
    AnswerKind kind = AnswerKind::none;
    sudoku::Grid grid{};    ///< for `broken`, the rows that were parsed
    std::string cause{};    ///< for `broken`, what is wrong with the attempt
    std::size_t offset = 0; ///< where the answer starts in a free-form text
};

} // namespace cli
