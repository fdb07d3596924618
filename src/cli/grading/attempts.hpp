// An *attempt* is an answer grid, well-formed or malformed, in the free-form text of a response.
#pragma once

#include "text/answer.hpp"
#include "text/assembler.hpp"

namespace cli {

/// `clue_count` is the number of a puzzle's clues in the parsed cells of an attempt, and
/// `kept_count` is how many of those are unchanged. The attempt *matches* if it keeps more than
/// half.
struct ClueScore {
    std::size_t kept_count = 0;
    std::size_t clue_count = 0;

    [[nodiscard]] bool is_match() const { return 2 * kept_count > clue_count; }
    [[nodiscard]] bool has_higher_kept_ratio_than(ClueScore other) const {
        return kept_count * other.clue_count > other.kept_count * clue_count;
    }
};

ClueScore score_clues(const sudoku::Grid& puzzle, const Block& attempt);

/// Returns true if the well-formed grid `attempt` matches a puzzle. `previous_grid` is the last
/// well-formed attempt before `attempt` in the text.
using MatchPredicate = std::function<bool(const Block& attempt, const sudoku::Grid& previous_grid)>;

/// Yields each attempt, including copies of a puzzle, and each line such as `No solution`. Skips
/// reasoning. If `text` has `<answer>` elements, reads only those.
std::generator<const Block&> find_attempts(std::string_view text, MatchPredicate matches_puzzle);

Answer make_answer(const Block& attempt);

/// The size of nine spaced rows, with which most replies end.
inline constexpr std::size_t default_part_size = 160;

/// Returns the last attempt, in the last `<answer>` element if there is one. Ignores an attempt
/// that equals `*puzzle`, unless `*puzzle` has no empty cell. `puzzle` may be null. Reads backward,
/// `part_size` bytes or more at a time, until earlier text cannot change the result.
Answer find_last_attempt(std::string_view text, const sudoku::Grid* puzzle,
                         std::size_t part_size = default_part_size);

} // namespace cli
