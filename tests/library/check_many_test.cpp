// Compares `check_grids` and `check_answers` with oracle.hpp, on each instruction set (ISA).
// `Flaws` is a bit mask of `inconsistent`, `unfinished` (a cell is empty) and `changed_clue`.
#include "sudoku/check_many.hpp"

#include "catch.hpp"
#include "oracle.hpp"
#include "samples.hpp"
#include "supported_isas.hpp"

using namespace sudoku;

TEST_CASE("check_grids and check_answers agree with the oracle for batches of 0 to 139 grids") {
    samples::Random random(/*seed=*/7);
    for (std::size_t grid_count = 0; grid_count < 140; ++grid_count) {
        std::vector<Grid> puzzles;
        std::vector<Grid> answers;
        std::vector<Flaws> expected_grid_masks;
        std::vector<Flaws> expected_answer_masks;
        for (std::size_t index = 0; index < grid_count; ++index) {
            Grid grid = random.make_solution();
            puzzles.push_back(random.keep_random_cells(grid, /*kept_count=*/30));
            // Keep only 10 to 81 cells in half of the grids. Independently, overwrite one cell in
            // half of the grids, possibly with a value above 9.
            grid = random.generate_index(2) == 0
                       ? grid
                       : random.keep_random_cells(grid, 10 + random.generate_index(72));
            if (random.generate_index(2) == 0) {
                grid[random.generate_index(81)] =
                    static_cast<Cell>(random.generate_index(index % 4 == 0 ? 256 : 11));
            }
            answers.push_back(grid);
            expected_grid_masks.push_back((oracle::is_consistent(grid) ? 0 : inconsistent) |
                                          (std::ranges::count(grid, 0) == 0 ? 0 : unfinished));
            expected_answer_masks.push_back(
                expected_grid_masks.back() |
                (oracle::keeps_clues(puzzles.back(), grid) ? 0 : changed_clue));
        }
        for (const Isa isa : get_supported_isas()) {
            CAPTURE(grid_count, isa);
            std::vector<Flaws> fault_masks(grid_count, 0xFF); // an unwritten element fails the test
            check_grids(answers.data(), grid_count, fault_masks.data(), isa);
            REQUIRE(fault_masks == expected_grid_masks);
            check_answers(puzzles.data(), answers.data(), grid_count, fault_masks.data(), isa);
            REQUIRE(fault_masks == expected_answer_masks);
        }
    }
}

TEST_CASE("check_grids reports two equal digits as inconsistent only if their cells share a unit") {
    std::vector<Grid> grids;
    std::vector<Flaws> expected;
    for (Cell digit = 1; digit <= 9; ++digit) {
        for (std::size_t cell_b = 0; cell_b < cell_count; ++cell_b) {
            for (std::size_t cell_a = 0; cell_a < cell_count; ++cell_a) {
                Grid& grid = grids.emplace_back();
                grid[cell_a] = grid[cell_b] = digit;
                expected.push_back(unfinished |
                                   (oracle::are_peers(cell_a, cell_b) ? inconsistent : 0));
            }
        }
    }
    for (const Isa isa : get_supported_vector_isas()) {
        std::vector<Flaws> fault_masks(grids.size());
        check_grids(grids.data(), grids.size(), fault_masks.data(), isa);
        CHECK((fault_masks == expected));
    }
}

#if defined(SUDOKU_X86_64)
TEST_CASE("select_isa agrees with __builtin_cpu_supports") {
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    const bool has_avx512 =
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    CHECK((sudoku::select_isa() >= sudoku::Isa::avx2) == has_avx2);
    CHECK((sudoku::select_isa() == sudoku::Isa::avx512) == has_avx512);
    CHECK((sudoku::select_isa(sudoku::Isa::avx2) == sudoku::Isa::avx2) == has_avx2);
}
#endif
