// Tests `evaluate_batch`, which sets the fault mask of each record.
#include "evaluation.hpp"

#include "builders.hpp"
#include "catch.hpp"
#include "oracle.hpp"
#include "puzzles.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

using namespace cli;
using namespace puzzles;

namespace {

using FaultMasks = std::vector<unsigned>;

FaultMasks evaluate_fault_masks(const Options& options, Batch batch) {
    BatchResults results;
    evaluate_batch(options, batch, results);
    return {batch.fault_masks.begin(), batch.fault_masks.end()};
}

} // namespace

TEST_CASE("--partial ignores empty cells, but not repeated digits or changed clues") {
    const Batch batch = make_batch({easy_puzzle, duplicate_clue_puzzle, solution},
                                   {easy_puzzle, easy_puzzle, easy_puzzle});
    CHECK(evaluate_fault_masks(make_options({"--partial"}), batch) ==
          FaultMasks{0, sudoku::inconsistent | sudoku::changed_clue, 0});
}

TEST_CASE("if the fault masks are precomputed, --partial applies to them") {
    Batch batch;
    batch.size = 2;
    batch.has_precomputed_fault_masks = true;
    batch.fault_masks = {sudoku::unfinished, sudoku::inconsistent};
    CHECK(evaluate_fault_masks(make_options({"--partial"}), batch) ==
          FaultMasks{0, sudoku::inconsistent});
}

TEST_CASE("--unique checks the answer as well as the puzzle, but --rate alone ignores the answer") {
    const Batch batch = make_batch({solution, solution, easy_puzzle},
                                   {easy_puzzle, two_solution_puzzle, easy_puzzle});
    const FaultMasks expected{0, many_solutions, sudoku::unfinished};
    CHECK(evaluate_fault_masks(make_options({"--unique"}), batch) == expected);
    CHECK(evaluate_fault_masks(make_options({"--unique", "--rate"}), batch) == expected);
    CHECK(evaluate_fault_masks(make_options({"--rate"}), batch) ==
          FaultMasks{0, many_solutions, 0});
}

TEST_CASE("--solve accepts several solutions unless --unique is set") {
    const Batch batch = make_batch({two_solution_puzzle, unsolvable_puzzle});
    CHECK(evaluate_fault_masks(make_options({"--solve"}), batch) == FaultMasks{0, no_solution});
    CHECK(evaluate_fault_masks(make_options({"--solve", "--unique"}), batch) ==
          FaultMasks{many_solutions, no_solution});
}

TEST_CASE("the fault mask of an unreadable record is no_grid") {
    Batch batch = make_batch({solution, solution});
    batch.errors[1] = {{"bad"}, ErrorScope::record};
    for (const std::string option : {"--partial", "--unique", "--minimal", "--hint"}) {
        CAPTURE(option);
        CHECK(evaluate_fault_masks(make_options({option}), batch)[1] == no_grid);
    }
}

TEST_CASE("--minimal finds exactly the clues that are redundant according to the oracle") {
    constexpr std::size_t max_placements = 1'000'000;
    samples::Random random(/*seed=*/1);
    std::vector<std::string> puzzle_texts{minimal_puzzle};
    while (puzzle_texts.size() < 20) {
        const sudoku::Grid puzzle =
            random.keep_random_cells(random.make_solution(), /*kept_count=*/36);
        if (oracle::count_solutions(puzzle, max_placements) == 1) {
            puzzle_texts.push_back(samples::format_line(puzzle));
        }
    }
    Batch batch = make_batch(puzzle_texts);
    BatchResults results;
    evaluate_batch(make_options({"--minimal", "--json"}), batch, results);
    for (std::size_t index = 0; index < batch.size; ++index) {
        std::vector<std::size_t> expected;
        for (std::size_t cell = 0; cell < sudoku::cell_count; ++cell) {
            sudoku::Grid reduced_puzzle = batch.grids[index];
            reduced_puzzle[cell] = sudoku::empty_cell;
            if (reduced_puzzle != batch.grids[index] &&
                oracle::count_solutions(reduced_puzzle, max_placements) == 1) {
                expected.push_back(cell);
            }
        }
        const sudoku::CellList& actual = results.fault_cells[index];
        CAPTURE(puzzle_texts[index]);
        CHECK(std::vector<std::size_t>(actual.begin(), actual.end()) == expected);
        CHECK(batch.fault_masks[index] == (expected.empty() ? 0 : redundant_clue));
    }
}

TEST_CASE("correct_count is the number of empty puzzle cells that the answer fills correctly") {
    const auto count_correct_cells = [](const std::string& puzzle, const std::string& answer) {
        const Options options = make_options({"--grade", "--count"});
        return make_report(options, make_batch({answer}, {puzzle}))
            .totals.score.value_or(CellScore{})
            .correct_count;
    };
    CHECK(count_correct_cells(easy_puzzle, solution) == 45);
    CHECK(count_correct_cells(easy_puzzle, "374" + solution.substr(3)) == 44);
    CHECK(count_correct_cells(easy_puzzle, "375" + easy_puzzle.substr(3)) == 1);
    CHECK(count_correct_cells(unsolvable_puzzle, "374" + solution.substr(3)) == 0);

    SECTION("correct_count is 0 if the answer changes or erases a clue") {
        CHECK(count_correct_cells(easy_puzzle, '9' + solution.substr(1)) == 0);
        CHECK(count_correct_cells(easy_puzzle, '.' + solution.substr(1)) == 0);
    }
    SECTION("correct_count uses the closer solution if the puzzle has two solutions") {
        for (const char digit : {'2', '3'}) {
            std::string answer = two_solution_puzzle;
            answer[answer.find('.')] = digit;
            CHECK(count_correct_cells(two_solution_puzzle, answer) == 1);
        }
    }
}
