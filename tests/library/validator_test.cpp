// Compares the validator with the naive implementations in oracle.hpp. A grid is "consistent" if no
// cell exceeds 9 and no digit repeats in a unit (a row, column or box); empty cells are allowed.
#include "sudoku/validator.hpp"

#include "catch.hpp"
#include "oracle.hpp"
#include "samples.hpp"
#include "sudoku/clues.hpp"

#include <numeric>

using namespace sudoku;

namespace {

/// A solved grid in which each row is a rotation of the digits 1 to 9.
constexpr Grid cyclic_solution = [] {
    Grid grid{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        grid[cell] = static_cast<Cell>((cell % 9 + cell / 9 * 3 + cell / 27) % 9 + 1);
    }
    return grid;
}();
static_assert(is_solved(cyclic_solution) && keeps_clues(Grid{}, cyclic_solution));
static_assert(is_consistent(Grid{}) && !is_solved(Grid{}));

} // namespace

TEST_CASE("is_solved and is_consistent agree with the oracle for every value of every cell") {
    samples::Random random(/*seed=*/1);
    for (const Grid& original_grid :
         {random.make_solution(),
          random.keep_random_cells(random.make_solution(), /*kept_count=*/25)}) {
        for (std::size_t cell = 0; cell < cell_count; ++cell) {
            for (int value = 0; value < 256; ++value) {
                Grid grid = original_grid;
                grid[cell] = static_cast<Cell>(value);
                CAPTURE(cell, value);
                REQUIRE(is_solved(grid) == oracle::is_solved(grid));
                REQUIRE(is_consistent(grid) == oracle::is_consistent(grid));
            }
        }
    }
}

TEST_CASE(
    "a grid with one digit in two cells is inconsistent if and only if the cells share a unit") {
    for (std::size_t cell_a = 0; cell_a < cell_count; ++cell_a) {
        for (std::size_t cell_b = 0; cell_b < cell_a; ++cell_b) {
            for (Cell digit = 1; digit <= 9; ++digit) {
                Grid grid{};
                grid[cell_a] = grid[cell_b] = digit;
                CAPTURE(cell_a, cell_b, digit);
                REQUIRE(is_consistent(grid) == !oracle::are_peers(cell_a, cell_b));
            }
        }
    }
}

TEST_CASE("a full grid with duplicates in only rows, only columns or only boxes is not solved") {
    samples::Random random(/*seed=*/2);
    for (std::size_t index = 0; index < side; ++index) {
        const std::size_t next_index_in_box = index / 3 * 3 + (index + 1) % 3;
        Grid row_duplicate_grid = random.make_solution();
        Grid column_duplicate_grid = row_duplicate_grid;
        Grid swapped_rows_grid = cyclic_solution;
        // A swap within one box and column creates duplicates only in rows. A swap within one box
        // and row creates duplicates only in columns.
        std::swap(row_duplicate_grid[index * side], row_duplicate_grid[next_index_in_box * side]);
        std::swap(column_duplicate_grid[index], column_duplicate_grid[next_index_in_box]);
        // Swapping rows of different bands keeps rows and columns valid, but may invalidate boxes.
        std::swap_ranges(&swapped_rows_grid[index * side], &swapped_rows_grid[index * side] + side,
                         &swapped_rows_grid[(index + 4) % side * side]);
        const auto has_duplicates_per_unit_kind = [](const Grid& grid) {
            return std::array{oracle::has_duplicate(grid, oracle::are_in_same_row),
                              oracle::has_duplicate(grid, oracle::are_in_same_column),
                              oracle::has_duplicate(grid, oracle::are_in_same_box)};
        };
        CAPTURE(index);
        REQUIRE(has_duplicates_per_unit_kind(row_duplicate_grid) == std::array{true, false, false});
        REQUIRE(has_duplicates_per_unit_kind(column_duplicate_grid) ==
                std::array{false, true, false});
        CHECK_FALSE(is_solved(row_duplicate_grid));
        CHECK_FALSE(is_solved(column_duplicate_grid));
        CHECK(is_solved(swapped_rows_grid) ==
              !oracle::has_duplicate(swapped_rows_grid, oracle::are_in_same_box));
    }
    Grid latin_square{};
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        latin_square[cell] = static_cast<Cell>((cell / 9 + cell) % 9 + 1);
    }
    CHECK_FALSE(is_solved(latin_square));
}

TEST_CASE("a grid whose units all sum to 45 is not solved if digits repeat") {
    samples::Random random(/*seed=*/3);
    for (int iteration = 0; iteration < 200; ++iteration) {
        Grid grid = random.make_solution();
        const auto low_digit = static_cast<Cell>(1 + random.generate_index(7));
        // Replacing `low_digit` and `low_digit + 2` with `low_digit + 1` preserves each unit sum.
        for (Cell& value : grid) {
            value = value == low_digit || value == low_digit + 2 ? static_cast<Cell>(low_digit + 1)
                                                                 : value;
        }
        REQUIRE(std::accumulate(grid.begin(), grid.begin() + side, 0) == 45);
        REQUIRE_FALSE(is_solved(grid));
    }
}

TEST_CASE("keeps_clues compares only the cells that are filled in the puzzle") {
    samples::Random random(/*seed=*/4);
    const Grid solution = random.make_solution();
    const Grid puzzle = random.keep_random_cells(solution, /*kept_count=*/40);
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        for (Cell value = 0; value <= 9; ++value) {
            Grid answer = solution;
            answer[cell] = value;
            REQUIRE(keeps_clues(puzzle, answer) == oracle::keeps_clues(puzzle, answer));
            REQUIRE(keeps_clues(solution, answer) == (value == solution[cell]));
        }
    }
}
