// An independent checker for the solving steps that the library reports. The checker uses only
// the data types of the library, not its algorithms.
#pragma once

#include "sudoku/steps.hpp"

#include <set>

namespace step_checker {

/// A grid and the remaining candidates of its empty cells.
class Board {
public:
    explicit Board(const sudoku::Grid& puzzle);

    [[nodiscard]] const sudoku::Grid& get_grid() const { return grid_; }
    [[nodiscard]] const std::set<sudoku::Candidate>& get_candidates() const { return candidates_; }

    void place_digit(sudoku::Candidate placed);
    void remove_candidate(sudoku::Candidate candidate) { candidates_.erase(candidate); }
    void apply_step(const sudoku::Step& step);

private:
    sudoku::Grid grid_{};
    std::set<sudoku::Candidate> candidates_;
};

/// Returns whether `board` contains the pattern that `step` describes, such as an X-Wing, and the
/// pattern justifies the placement or the candidate removals of `step`. A `Technique::search` step
/// has no pattern, so any placement is accepted.
bool is_valid_step(const Board& board, const sudoku::Step& step);

} // namespace step_checker
