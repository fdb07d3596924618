#include "grading/submission.hpp"

#include "sudoku/validator.hpp"
#include "text/names.hpp"

namespace cli {
namespace {

using sudoku::Grid;
using sudoku::side;

/// The largest puzzle count for which `find_puzzle` falls back to a linear search of all puzzles.
constexpr std::size_t max_linear_search_size = 1000;

class Submission {
public:
    explicit Submission(PuzzleSet& puzzle_set)
        : answers(puzzle_set.puzzles.size()), puzzle_set_(puzzle_set), puzzles_(puzzle_set.puzzles),
          search_starts_(puzzles_.size()) {}

    /// Stores `block` as the answer to the puzzle that `find_puzzle` returns, or else to the puzzle
    /// at `next_index_` if that has no answer. A malformed duplicate overwrites the answer at
    /// `next_index_ - 1`. Ignores a copy of a puzzle. A `BlockKind::words` block, such as `No
    /// solution`, advances `next_index_`, and is an answer only if it claims that there is no
    /// solution.
    void add_block(const Block& block, std::string_view text) {
        const bool is_next_unanswered =
            next_index_ < puzzles_.size() && answers[next_index_].kind == AnswerKind::none;
        if (block.kind == BlockKind::words) {
            if (is_next_unanswered && claims_no_solution(block.get_text(text))) {
                answers[next_index_] = {.kind = AnswerKind::no_solution, .offset = block.begin};
            }
            next_index_ = std::min(next_index_ + 1, puzzles_.size());
            return;
        }
        if (block.kind == BlockKind::grid && !sudoku::is_full(block.grid) &&
            puzzle_set_.contains_puzzle(block.grid)) {
            return;
        }
        std::optional<std::size_t> index =
            is_malformed_duplicate(block) ? next_index_ - 1 : find_puzzle(block);
        if (!index && is_next_unanswered) {
            index = next_index_;
        }
        if (index) {
            answers[*index] = make_answer(block);
            next_index_ = *index + 1;
        }
    }

    /// Returns the index of the puzzle that `attempt` matches. Prefers the *neighbors*: the puzzles
    /// at `next_index_ - 1` and `next_index_`.
    std::optional<std::size_t> find_puzzle(const Block& attempt) {
        const std::optional<std::size_t> neighbor =
            find_best_match(attempt, next_index_ == 0 ? 0 : next_index_ - 1,
                            std::min(next_index_ + 1, puzzles_.size()));
        // Among many puzzles, a correct answer may match a neighbor by chance.
        if (const ClueScore score =
                neighbor ? score_clues(puzzles_[*neighbor], attempt) : ClueScore{0, 1};
            score.kept_count != score.clue_count) {
            if (const std::optional<std::size_t> index = find_puzzle_by_solution(attempt)) {
                return index;
            }
        }
        return neighbor || puzzles_.size() > max_linear_search_size
                   ? neighbor
                   : find_best_match(attempt, 0, puzzles_.size());
    }

    std::vector<Answer> answers; ///< one element per puzzle

private:
    /// Returns true if `attempt` is malformed and has the same first or last row as a well-formed
    /// answer at `next_index_ - 1`.
    [[nodiscard]] bool is_malformed_duplicate(const Block& attempt) const {
        if (attempt.kind != BlockKind::malformed || next_index_ == 0) {
            return false;
        }
        const Answer& answer = answers[next_index_ - 1];
        return answer.kind == AnswerKind::grid &&
               (std::ranges::equal(std::span(answer.grid).first(side),
                                   std::span(attempt.grid).first(side)) ||
                std::ranges::equal(std::span(answer.grid).last(side), attempt.last_cells));
    }

    /// Returns the index in `[begin, end)` of the matching puzzle with the best `ClueScore`. A tie
    /// selects the highest index.
    [[nodiscard]] std::optional<std::size_t>
    find_best_match(const Block& attempt, std::size_t begin, std::size_t end) const {
        std::optional<std::size_t> best_index;
        ClueScore best_score;
        for (std::size_t index = begin; index < end; ++index) {
            const ClueScore score = score_clues(puzzles_[index], attempt);
            if (score.is_match() && !best_score.has_higher_kept_ratio_than(score)) {
                best_index = index;
                best_score = score;
            }
        }
        return best_index;
    }

    /// Of the puzzles whose only solution is `attempt`, returns the index of the first that does
    /// not have that answer yet, or of the last if all have that answer.
    std::optional<std::size_t> find_puzzle_by_solution(const Block& attempt) {
        const auto entries = puzzle_set_.find_entries_by_solution(attempt.grid);
        if (entries.empty() || attempt.kind != BlockKind::grid) {
            return std::nullopt;
        }
        std::size_t& search_start = search_starts_[entries[0].puzzle_index];
        while (search_start + 1 < entries.size() &&
               answers[entries[search_start].puzzle_index].grid == attempt.grid) {
            ++search_start;
        }
        return entries[search_start].puzzle_index;
    }

    PuzzleSet& puzzle_set_;
    std::span<const Grid> puzzles_;
    std::size_t next_index_ = 0; ///< the index after the last puzzle that was answered or skipped
    /// Puzzles with the same solution form a group. Element `i` is for the group whose first puzzle
    /// has the index `i`, and counts the group's leading puzzles that already have the group's
    /// solution as their answer.
    std::vector<std::size_t> search_starts_;
};

} // namespace

std::vector<Answer> assign_attempts(std::string_view text, PuzzleSet& puzzle_set) {
    Submission submission(puzzle_set);
    const auto matches_puzzle = [&submission](const Block& attempt, const Grid& /*previous_grid*/) {
        return submission.find_puzzle(attempt).has_value();
    };
    for (const Block& block : find_attempts(text, matches_puzzle)) {
        submission.add_block(block, text);
    }
    return std::move(submission.answers);
}

} // namespace cli
