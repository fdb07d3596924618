// The test oracle: naive reference implementations that share no code with the library.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace oracle {

/// The cells in row-major order; 0 is an empty cell.
using Grid = std::array<std::uint8_t, 81>;

inline std::size_t get_box_index(std::size_t cell) { return cell / 27 * 3 + cell % 9 / 3; }

inline bool are_in_same_row(std::size_t cell_a, std::size_t cell_b) {
    return cell_a / 9 == cell_b / 9;
}
inline bool are_in_same_column(std::size_t cell_a, std::size_t cell_b) {
    return cell_a % 9 == cell_b % 9;
}
inline bool are_in_same_box(std::size_t cell_a, std::size_t cell_b) {
    return get_box_index(cell_a) == get_box_index(cell_b);
}
inline bool are_peers(std::size_t cell_a, std::size_t cell_b) {
    return cell_a != cell_b &&
           (are_in_same_row(cell_a, cell_b) || are_in_same_column(cell_a, cell_b) ||
            are_in_same_box(cell_a, cell_b));
}

/// Returns whether two cells that satisfy `are_related` hold the same nonzero value.
template <class Predicate> bool has_duplicate(const Grid& grid, Predicate are_related) {
    for (std::size_t cell_a = 0; cell_a < 81; ++cell_a) {
        for (std::size_t cell_b = 0; cell_b < cell_a; ++cell_b) {
            if (grid[cell_a] != 0 && grid[cell_a] == grid[cell_b] && are_related(cell_a, cell_b)) {
                return true;
            }
        }
    }
    return false;
}

/// Returns whether no cell exceeds 9 and no digit repeats in a row, column or box.
inline bool is_consistent(const Grid& grid) {
    return *std::max_element(grid.begin(), grid.end()) <= 9 && !has_duplicate(grid, are_peers);
}

inline bool is_solved(const Grid& grid) {
    return std::count(grid.begin(), grid.end(), 0) == 0 && is_consistent(grid);
}

inline bool keeps_clues(const Grid& puzzle, const Grid& answer) {
    return std::equal(puzzle.begin(), puzzle.end(), answer.begin(),
                      [](int clue, int value) { return clue == 0 || clue == value; });
}

/// Counts solutions by backtracking on the cell with the fewest candidates. Stops after finding two
/// solutions or placing `max_placements` digits.
class SolutionCounter {
public:
    SolutionCounter(const Grid& puzzle, std::size_t max_placements)
        : grid_(puzzle), remaining_placements_(max_placements) {
        if (is_consistent(puzzle)) {
            for (std::size_t cell = 0; cell < 81; ++cell) {
                set_digit_used(cell, /*is_used=*/true);
            }
            search_solutions();
        }
    }

    /// Returns 0, 1 or 2, or `std::nullopt` if the search reached `max_placements`.
    [[nodiscard]] std::optional<int> get_solution_count() const {
        return remaining_placements_ > 0 ? std::optional(solution_count_) : std::nullopt;
    }

private:
    /// Marks the value `grid_[cell]` as used or unused in the row, column and box of `cell`.
    void set_digit_used(std::size_t cell, bool is_used) {
        const std::size_t digit = grid_[cell];
        used_in_row_[cell / 9][digit] = used_in_column_[cell % 9][digit] =
            used_in_box_[get_box_index(cell)][digit] = is_used;
    }

    [[nodiscard]] bool is_candidate(std::size_t cell, std::size_t digit) const {
        return !used_in_row_[cell / 9][digit] && !used_in_column_[cell % 9][digit] &&
               !used_in_box_[get_box_index(cell)][digit];
    }

    void search_solutions() { // NOLINT(misc-no-recursion)
        constexpr std::size_t no_empty_cell = 81;
        std::size_t branch_cell = no_empty_cell;
        int min_candidate_count = 10;
        for (std::size_t cell = 0; cell < 81 && min_candidate_count > 1; ++cell) {
            int candidate_count = 0;
            for (std::size_t digit = 1; digit <= 9 && grid_[cell] == 0; ++digit) {
                candidate_count += is_candidate(cell, digit) ? 1 : 0;
            }
            if (grid_[cell] == 0 && candidate_count < min_candidate_count) {
                branch_cell = cell;
                min_candidate_count = candidate_count;
            }
        }
        solution_count_ += branch_cell == no_empty_cell ? 1 : 0;
        for (std::uint8_t digit = 1; branch_cell != no_empty_cell && digit <= 9 &&
                                     solution_count_ < 2 && remaining_placements_ > 0;
             ++digit) {
            if (is_candidate(branch_cell, digit)) {
                --remaining_placements_;
                grid_[branch_cell] = digit;
                set_digit_used(branch_cell, /*is_used=*/true);
                search_solutions();
                set_digit_used(branch_cell, /*is_used=*/false);
                grid_[branch_cell] = 0;
            }
        }
    }

    using UsedDigits = std::array<std::array<bool, 10>, 9>; // [row, column or box index][digit]
    Grid grid_;
    std::size_t remaining_placements_;
    UsedDigits used_in_row_{};
    UsedDigits used_in_column_{};
    UsedDigits used_in_box_{};
    int solution_count_ = 0;
};

/// Returns the number of solutions, capped at 2, or `std::nullopt` if the search reaches
/// `max_placements` placed digits.
inline std::optional<int> count_solutions(const Grid& puzzle, std::size_t max_placements) {
    return SolutionCounter(puzzle, max_placements).get_solution_count();
}

} // namespace oracle
