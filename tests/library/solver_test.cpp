// Compares the solver with the naive implementations in oracle.hpp, on each instruction set (ISA).
#include "sudoku/solver.hpp"

#include "catch.hpp"
#include "oracle.hpp"
#include "samples.hpp"
#include "supported_isas.hpp"

using namespace sudoku;

namespace {

bool is_solution(const Grid& puzzle, const Grid& grid) {
    return oracle::is_solved(grid) && oracle::keeps_clues(puzzle, grid);
}

/// Returns whether the grids in `solutions` agree with `solutions.count`: both are empty for
/// `none`, only `second` is empty for `one`, and they differ for `several`. Each grid that is not
/// empty must solve `puzzle`.
bool has_expected_solution_grids(const Grid& puzzle, const Solutions& solutions) {
    return (solutions.count == Count::none ? solutions.first == Grid{}
                                           : is_solution(puzzle, solutions.first)) &&
           (solutions.count == Count::several
                ? is_solution(puzzle, solutions.second) && solutions.second != solutions.first
                : solutions.second == Grid{});
}

/// Requires that the single-puzzle and batch functions return the `expected` solution counts and
/// identical solutions, on every instruction set.
void require_solution_counts(const std::vector<Grid>& puzzles, const std::vector<Count>& expected) {
    std::vector<Solutions> unbatched_results;
    for (const Grid& puzzle : puzzles) {
        unbatched_results.push_back(solve(puzzle));
        CAPTURE(samples::format_line(puzzle));
        REQUIRE(unbatched_results.back().count == expected[unbatched_results.size() - 1]);
        REQUIRE(has_expected_solution_grids(puzzle, unbatched_results.back()));
    }
    for (const Isa isa : get_supported_isas()) {
        std::vector<Count> counts(puzzles.size());
        std::vector<Solutions> batch_results(puzzles.size());
        std::vector<Solutions> first_solution_results(puzzles.size());
        count_solutions(puzzles.data(), puzzles.size(), counts.data(), isa);
        solve(puzzles.data(), puzzles.size(), batch_results.data(), Count::several, isa);
        solve(puzzles.data(), puzzles.size(), first_solution_results.data(), Count::one, isa);
        REQUIRE((counts == expected));
        for (std::size_t index = 0; index < puzzles.size(); ++index) {
            CAPTURE(isa, index);
            REQUIRE((batch_results[index].first == unbatched_results[index].first &&
                     batch_results[index].second == unbatched_results[index].second));
            REQUIRE(first_solution_results[index].first == unbatched_results[index].first);
            REQUIRE(first_solution_results[index].count == std::min(expected[index], Count::one));
        }
    }
}

} // namespace

TEST_CASE("solution counts agree with the oracle on random puzzles") {
    samples::Random random(/*seed=*/8);
    std::vector<Grid> puzzles;
    std::vector<Count> expected;
    while (puzzles.size() < 4000) {
        Grid puzzle =
            random.keep_random_cells(random.make_solution(), 22 + random.generate_index(30));
        puzzle = random.generate_index(3) == 0 ? random.change_cell(puzzle) : puzzle;
        if (const auto count = oracle::count_solutions(puzzle, /*max_placements=*/100'000)) {
            puzzles.push_back(puzzle);
            expected.push_back(static_cast<Count>(*count));
        }
    }
    for (const Count count : {Count::none, Count::one, Count::several}) {
        REQUIRE(std::ranges::count(expected, count) > 500); // each solution count is frequent
    }
    require_solution_counts(puzzles, expected);
}

TEST_CASE("the solver finds exactly one solution of puzzles that have no redundant clue") {
    samples::Random random(/*seed=*/9);
    std::vector<Grid> puzzles;
    while (puzzles.size() < 60) {
        Grid puzzle =
            solve(random.keep_random_cells(random.make_solution(), /*kept_count=*/12)).first;
        for (const std::size_t cell : random.make_permutation<81>()) {
            const Cell clue = std::exchange(puzzle[cell], empty_cell);
            puzzle[cell] = count_solutions(puzzle) == Count::one ? empty_cell : clue;
        }
        REQUIRE(oracle::count_solutions(puzzle, /*max_placements=*/10'000'000) == 1);
        puzzles.push_back(puzzle);
    }
    require_solution_counts(puzzles, std::vector(puzzles.size(), Count::one));
}

TEST_CASE("an empty grid has several solutions, a solved grid has 1 and an invalid grid has 0") {
    const Grid solved_grid = samples::parse_grid(samples::solution_text);
    Grid duplicate_clue_grid{};
    Grid all_ones_grid{};
    Grid out_of_range_grid = solved_grid;
    duplicate_clue_grid[0] = duplicate_clue_grid[10] = 9; // both cells are in the top left box
    all_ones_grid.fill(1);
    out_of_range_grid[40] = 200;
    require_solution_counts(
        {Grid{}, solved_grid, duplicate_clue_grid, all_ones_grid, out_of_range_grid},
        {Count::several, Count::one, Count::none, Count::none, Count::none});
}

TEST_CASE("the solver terminates on unsolvable puzzles with few clues") {
    samples::Random random(/*seed=*/10);
    std::vector<Grid> puzzles;
    // The last three puzzles were found by searching for the solver's slowest inputs.
    for (const std::string_view text :
         {samples::sparse_unsolvable_puzzle_text,
          {".........9..1.5..7...4.7..8......7..2.85.16.......4.............2.......51.....4."},
          {"7.4....1...................63...1......4.7...14......9..3....5.8..7.4....791....."},
          {"...................1....76........7...7..1......6.71.9......2.3...7.6.9...412...."}}) {
        puzzles.push_back(samples::parse_grid(text));
        puzzles.push_back(random.make_isomorphic_grid(puzzles.back()));
    }
    require_solution_counts(puzzles, std::vector(puzzles.size(), Count::none));
}

// `LaneSearch<1>` is the backtracking state of one puzzle. The search restarts from the clues after
// 1500 backtracks. The test loads grids into `board` instead of propagating constraints.
TEST_CASE("a solution that the search finds again after a restart is counted once") {
    std::array<std::uint32_t, detail::state_size> board_storage{};
    const detail::LaneView<1> board(board_storage.data());
    detail::UnsolvedAndBivalueMasks<std::uint32_t> zero_masks{}; // no bivalue cell
    const Grid empty_grid{};
    const Grid solution = samples::parse_grid(samples::solution_text);
    const auto search = std::make_unique<detail::LaneSearch<1>>();
    const auto push_guess_and_load_grid = [&](const Grid& grid) {
        board.load_grid(empty_grid);
        search->push_guess(board, detail::LaneView<1>(zero_masks.data()));
        board.load_grid(grid);
    };
    search->start_puzzle(board, empty_grid);
    push_guess_and_load_grid(solution);
    search->record_solution(board, /*save_solution=*/false);
    REQUIRE(search->backtrack(board));
    // Backtrack 2000 times to force a restart.
    for (int backtrack_count = 0; backtrack_count < 2000; ++backtrack_count) {
        push_guess_and_load_grid(empty_grid);
        REQUIRE(search->backtrack(board));
    }
    push_guess_and_load_grid(solution);
    search->record_solution(board, /*save_solution=*/false);
    CHECK(search->get_solution_count() == Count::one);
    push_guess_and_load_grid(samples::Random(/*seed=*/11).make_solution());
    search->record_solution(board, /*save_solution=*/false);
    CHECK(search->get_solution_count() == Count::several);
}
