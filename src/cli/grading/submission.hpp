// A *submission* is a text file under `--grade`. It may answer several puzzles, in any order.
#pragma once

#include "grading/attempts.hpp"
#include "grading/puzzle_set.hpp"

namespace cli {

/// Returns, for each puzzle, the last attempt assigned to it. Takes time linear
/// in the size of `text`.
std::vector<Answer> assign_attempts(std::string_view text, PuzzleSet& puzzle_set);

} // namespace cli
