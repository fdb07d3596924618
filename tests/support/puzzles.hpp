// Grids with known properties, each as 81 characters with `.` for an empty cell. Ratings are
// difficulties on the scale of Sudoku Explainer.
#pragma once

#include "samples.hpp"

#include <string>

namespace puzzles {

inline const std::string solution(samples::solution_text);
/// Has 45 empty cells, the rating 1.2, and `solution` as its only solution.
inline const std::string easy_puzzle(samples::puzzle_text);
/// `easy_puzzle` with the clue 7 in row 1, column 2 changed to 3, so that row 1 repeats 3.
inline const std::string duplicate_clue_puzzle = "33" + easy_puzzle.substr(2);
/// `easy_puzzle` with a 4 in row 1, column 3. No digit repeats, but there is no solution.
inline const std::string unsolvable_puzzle = "374" + easy_puzzle.substr(3);
/// `solution` with four cells emptied. The digits 2 and 3 can fill those cells in two ways.
inline const std::string two_solution_puzzle =
    "375428619684719325129563487932875146817.4659.546.9187.251687934793154268468932751";
/// Has one solution. Removing any one clue leaves a puzzle with several solutions.
inline const std::string minimal_puzzle =
    "..5.7..6..18.......9.3...7....6.....6.2.5.4.7..3..1.2.....6..4......5.......876.1";
/// Has the rating 2.6: the hardest required technique is pointing.
inline const std::string puzzle_rated_2_6 =
    ".1..5..7...28971..7.9...4.8.........98..4..37...1.2...4.......6.3.....8..26.7.31.";

} // namespace puzzles
