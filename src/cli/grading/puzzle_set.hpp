// The puzzles of the `--puzzle` file, which can be looked up by their clues or by their solutions.
#pragma once

#include "sudoku/clues.hpp"
#include "sudoku/solutions.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

namespace cli {

/// Any thread may query the set. Each lookup table is built on first use.
class PuzzleSet {
public:
    using Solver = std::function<void(std::span<const sudoku::Grid>, std::span<sudoku::Solutions>)>;

    struct HashEntry {
        std::size_t hash; ///< the hash of the puzzle or of its solution
        std::size_t puzzle_index;
        auto operator<=>(const HashEntry&) const = default;
    };

    PuzzleSet(std::span<const sudoku::Grid> grids, Solver solver)
        : puzzles(grids), solver_(std::move(solver)) {}

    /// Returns true if `grid` is one of the puzzles.
    bool contains_puzzle(const sudoku::Grid& grid) {
        std::call_once(entries_by_puzzle_once_, [this] {
            for (const sudoku::Grid& puzzle : puzzles) {
                entries_by_puzzle_.emplace_back(hash_grid(puzzle), entries_by_puzzle_.size());
            }
            std::ranges::sort(entries_by_puzzle_);
        });
        return std::ranges::any_of(
            std::ranges::equal_range(entries_by_puzzle_, hash_grid(grid), {}, &HashEntry::hash),
            [&](HashEntry entry) { return puzzles[entry.puzzle_index] == grid; });
    }

    /// Returns an entry for each puzzle whose only solution is `grid`, sorted by `puzzle_index`.
    std::span<const HashEntry> find_entries_by_solution(const sudoku::Grid& grid) {
        std::call_once(entries_by_solution_once_, [this] {
            std::vector<sudoku::Solutions> solutions(puzzles.size());
            solver_(puzzles, solutions);
            for (std::size_t index = 0; index < puzzles.size(); ++index) {
                if (solutions[index].count == sudoku::Count::one) {
                    entries_by_solution_.emplace_back(hash_grid(solutions[index].first), index);
                }
            }
            std::ranges::sort(entries_by_solution_);
        });
        const std::span<const HashEntry> entries =
            std::ranges::equal_range(entries_by_solution_, hash_grid(grid), {}, &HashEntry::hash);
        const bool is_hash_collision =
            !entries.empty() && !sudoku::keeps_clues(puzzles[entries[0].puzzle_index], grid);
        return is_hash_collision ? entries.first(0) : entries;
    }

    const std::span<const sudoku::Grid> puzzles;

private:
    static std::size_t hash_grid(const sudoku::Grid& grid) {
        return std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(grid.data()), grid.size()});
    }

    Solver solver_;
    std::once_flag entries_by_puzzle_once_;
    std::once_flag entries_by_solution_once_;
    std::vector<HashEntry> entries_by_puzzle_;   ///< sorted by `hash`
    std::vector<HashEntry> entries_by_solution_; ///< sorted by `hash`
};

} // namespace cli
