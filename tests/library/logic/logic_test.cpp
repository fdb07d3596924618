// Tests solving with human techniques: `rate` (the difficulty on the scale of Sudoku Explainer),
// `find_path` (all steps to the solution) and `find_hint` (the steps to the next digit).
// `step_checker::is_valid_step` verifies one step independently of the library. A player's grid
// consists of the clues of a puzzle and the "entries": the digits that the player has added.
#include "sudoku/logic.hpp"

#include "catch.hpp"
#include "oracle.hpp"
#include "rated_puzzles.hpp"
#include "samples.hpp"
#include "step_checker.hpp"
#include "supported_isas.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace {

using sudoku::Count;
using sudoku::Grid;
using sudoku::Hint;
using sudoku::Path;
using sudoku::Rating;
using sudoku::Step;
using sudoku::Technique;

using CellIndexes = std::vector<std::size_t>;

const Grid sample_puzzle = samples::parse_grid(samples::puzzle_text);
const Grid sample_solution = samples::parse_grid(samples::solution_text);

CellIndexes to_vector(const sudoku::CellList& cells) { return {cells.begin(), cells.end()}; }

Count count_solutions_naively(const Grid& grid) {
    return static_cast<Count>(oracle::count_solutions(grid, /*max_placements=*/10'000'000).value());
}

Grid copy_with_cell(Grid grid, std::size_t cell, sudoku::Cell value) {
    grid.at(cell) = value;
    return grid;
}

/// Returns each of `rated_puzzles` with an isomorphic copy, followed by `minimal_puzzle_count`
/// random puzzles that have no redundant clue.
std::vector<Grid> make_uniquely_solvable_puzzles(samples::Random& random,
                                                 std::size_t minimal_puzzle_count) {
    std::vector<Grid> puzzles;
    for (const RatedPuzzle& rated_puzzle : rated_puzzles) {
        puzzles.push_back(samples::parse_grid(rated_puzzle.text));
        puzzles.push_back(random.make_isomorphic_grid(puzzles.back()));
    }
    for (std::size_t index = 0; index < minimal_puzzle_count; ++index) {
        Grid& grid = puzzles.emplace_back(random.make_solution());
        for (const std::size_t cell : random.make_permutation<81>()) {
            if (sudoku::count_solutions(copy_with_cell(grid, cell, sudoku::empty_cell)) ==
                Count::one) {
                grid[cell] = 0;
            }
        }
    }
    return puzzles;
}

bool agrees_with_solution(const Step& step, const Grid& expected_solution) {
    const auto is_in_solution = [&](sudoku::Candidate candidate) {
        return expected_solution[candidate.cell] == candidate.digit;
    };
    return (!step.place || is_in_solution(*step.place)) &&
           std::ranges::none_of(step.remove, is_in_solution);
}

bool are_valid_steps(step_checker::Board board, std::span<const Step> steps) {
    return std::ranges::all_of(steps, [&board](const Step& step) {
        const bool is_valid = is_valid_step(board, step);
        board.apply_step(step);
        return is_valid;
    });
}

/// Checks that the steps of `hint` are valid on `grid`, and that only the last step places a digit.
/// If no step is harder than XYZ-Wing, also checks that no step is redundant.
void check_next_digit_hint(const Grid& grid, const Hint& hint, const Grid& expected_solution) {
    CAPTURE(samples::format_line(grid));
    REQUIRE(hint.kind == Hint::Kind::next_digit);
    REQUIRE(hint.steps.back().place.has_value());
    CHECK(agrees_with_solution(hint.steps.back(), expected_solution));
    const step_checker::Board board(grid);
    CHECK(are_valid_steps(board, hint.steps));

    // Skip the redundancy check if a step is harder than XYZ-Wing: `is_valid_step` may accept such
    // a step even if an earlier step that its explanation needs is omitted.
    const bool is_at_most_xyz_wing =
        std::ranges::max(hint.steps, {}, &Step::technique).technique <= Technique::xyz_wing;
    for (std::size_t index = 0; index + 1 < hint.steps.size(); ++index) {
        CHECK_FALSE(hint.steps[index].place.has_value());
        if (is_at_most_xyz_wing) {
            std::vector<Step> other_steps = hint.steps;
            other_steps.erase(other_steps.begin() + static_cast<std::ptrdiff_t>(index));
            CHECK_FALSE(are_valid_steps(board, other_steps));
        }
    }
}

} // namespace

TEST_CASE("rate returns the expected rating for each of rated_puzzles") {
    for (const RatedPuzzle& rated_puzzle : rated_puzzles) {
        CAPTURE(rated_puzzle.text);
        const Rating rating = sudoku::rate(samples::parse_grid(rated_puzzle.text));
        if (rated_puzzle.technique == Technique::search) {
            CHECK(rating == Rating{Count::one, Technique::trial});
            CHECK_FALSE(rating.tenths());
        } else {
            CHECK(rating.tenths().value() / 10.0 ==
                  std::stod(std::string(rated_puzzle.rate_output)));
        }
    }
}

TEST_CASE("a rating up to 4.4 is the same for isomorphic puzzles") {
    samples::Random random(/*seed=*/1);
    for (const RatedPuzzle& rated_puzzle : rated_puzzles) {
        CAPTURE(rated_puzzle.text);
        for (int index = 0; index < 20 && rated_puzzle.technique <= Technique::xyz_wing; ++index) {
            CHECK(sudoku::rate(random.make_isomorphic_grid(samples::parse_grid(
                      rated_puzzle.text))) == Rating{Count::one, rated_puzzle.technique});
        }
    }
}

TEST_CASE("a solved grid has rating 0 and no steps") {
    CHECK(sudoku::rate(sample_solution).tenths() == 0U);
    const Path path = sudoku::find_path(sample_solution);
    CHECK(path.steps.empty());
    CHECK(path.solution == sample_solution);
}

TEST_CASE("a value above 9 makes a puzzle unsolvable") {
    for (const int value : {10, 16, 255}) {
        const Grid grid =
            copy_with_cell(sample_puzzle, /*cell=*/2, static_cast<sudoku::Cell>(value));
        CHECK(sudoku::rate(grid) == Rating{Count::none, Technique::none});
        CHECK(sudoku::find_path(grid).rating == Rating{Count::none, Technique::none});
    }
}

TEST_CASE(
    "rate agrees with find_path and with the oracle's solution count on every instruction set") {
    samples::Random random(/*seed=*/2);
    std::vector<Grid> puzzles =
        make_uniquely_solvable_puzzles(random, /*minimal_puzzle_count=*/100);
    for (std::size_t index = 0, uniquely_solvable_count = puzzles.size();
         index < uniquely_solvable_count; ++index) {
        puzzles.push_back(random.change_cell(puzzles[index]));
        puzzles.push_back(random.change_cell(random.make_solution()));
        puzzles.push_back(
            random.keep_random_cells(random.make_solution(), 28 + random.generate_index(53)));
        // If a wrong clue repeats no digit, many steps can succeed before a contradiction appears.
        Grid consistent_mutated_puzzle = random.change_cell(puzzles[index]);
        while (!oracle::is_consistent(consistent_mutated_puzzle)) {
            consistent_mutated_puzzle = random.change_cell(puzzles[index]);
        }
        puzzles.push_back(consistent_mutated_puzzle);
    }
    puzzles.emplace_back(); // the empty grid

    std::vector<Rating> expected;
    Path path;
    for (const Grid& grid : puzzles) {
        CAPTURE(samples::format_line(grid));
        sudoku::find_path(grid, path);
        expected.push_back(path.rating);
        REQUIRE(path.rating.solutions == count_solutions_naively(grid));
        if (path.rating.solutions != Count::one) {
            CHECK((path.steps.empty() && path.solution == Grid{} && !path.rating.tenths()));
        }
    }
    for (const sudoku::Isa isa : get_supported_isas()) {
        std::vector<Rating> ratings(puzzles.size());
        sudoku::rate(puzzles.data(), puzzles.size(), ratings.data(), isa);
        CHECK((ratings == expected));
    }
    // The scalar board, which a compiler without vectors uses.
    for (std::size_t index = 0; index < puzzles.size(); ++index) {
        sudoku::detail::logic::BaselineIsaBoard board{};
        Rating rating;
        sudoku::detail::logic::BasicRatingKernel{&puzzles[index], board, rating}
            .run_with_board<sudoku::detail::logic::Board<0>>();
        CHECK((rating.hardest == Technique::trial || rating == expected[index]));
    }
}

TEST_CASE("every step from find_path is valid, and the steps reach the solution") {
    samples::Random random(/*seed=*/3);
    std::set<Technique> techniques;
    std::set<std::pair<Technique, sudoku::UniquenessType>> uniqueness_kinds;
    // Each element is (technique, whether it branches on a cell, whether it places a digit).
    std::set<std::tuple<Technique, bool, bool>> case_analysis_kinds;
    for (const Grid& grid : make_uniquely_solvable_puzzles(random, /*minimal_puzzle_count=*/100)) {
        CAPTURE(samples::format_line(grid));
        const Path path = sudoku::find_path(grid);
        REQUIRE((oracle::is_solved(path.solution) && oracle::keeps_clues(grid, path.solution)));
        step_checker::Board board(grid);
        for (const Step& step : path.steps) {
            CAPTURE(&step - path.steps.data());
            REQUIRE(is_valid_step(board, step));
            REQUIRE(agrees_with_solution(step, path.solution));
            board.apply_step(step);
            techniques.insert(step.technique);
            if (!step.extras.empty()) {
                uniqueness_kinds.emplace(step.technique, step.uniqueness_type);
            } else if (!step.branches.empty()) {
                case_analysis_kinds.emplace(step.technique, step.units.empty(),
                                            step.remove.empty());
            }
        }
        CHECK(board.get_grid() == path.solution);
    }
    // Every technique occurred, except `none` and `trial`, which are valid only in a `Rating`.
    CHECK(techniques.size() == std::to_underlying(Technique::search) - 1U);
    // There are 5 unique rectangle types, 5 unique loop types and 4 bivalue universal grave types.
    CHECK(uniqueness_kinds.size() == 5 + 5 + 4);
    // 2 x 2 x 2 kinds: `multiple_chain` or `dynamic_chain`; branches on a cell or a unit; places a
    // digit or removes a candidate.
    CHECK(case_analysis_kinds.size() == 8);
}

TEST_CASE("is_valid_step rejects a step whose conclusion contradicts the solution") {
    for (const RatedPuzzle& rated_puzzle : rated_puzzles) {
        const Grid grid = samples::parse_grid(rated_puzzle.text);
        const Path path = sudoku::find_path(grid);
        step_checker::Board board(grid);
        for (const Step& step : path.steps) {
            Step wrong_step = step;
            if (step.place) {
                wrong_step.place->digit = static_cast<sudoku::Cell>(step.place->digit % 9 + 1);
            } else {
                wrong_step.remove.begin()->digit = path.solution[step.remove[0].cell];
            }
            // A `search` step has no pattern to verify, so any placement is accepted.
            CHECK(is_valid_step(board, wrong_step) == (step.technique == Technique::search));
            board.apply_step(step);
        }
    }
}

TEST_CASE("each hint has valid steps from the player's grid to one correct digit") {
    samples::Random random(/*seed=*/4);
    std::size_t max_step_count = 0;
    for (const Grid& clues : make_uniquely_solvable_puzzles(random, /*minimal_puzzle_count=*/10)) {
        const Grid expected_solution = sudoku::solve(clues).first;
        for (Grid grid = clues; grid != expected_solution;) {
            const Hint hint = sudoku::find_hint(grid, clues);
            check_next_digit_hint(grid, hint, expected_solution);
            max_step_count = std::max(max_step_count, hint.steps.size());
            const sudoku::Candidate placement = hint.steps.back().place.value();
            REQUIRE(grid[placement.cell] == 0);
            grid[placement.cell] = expected_solution[placement.cell];
        }
    }
    CHECK(max_step_count > 4); // the inputs include hints with many steps
}

TEST_CASE("a hint reports a repeated digit or an erased clue as broken_rule") {
    const Hint repeated_digit_hint =
        sudoku::find_hint(copy_with_cell(sample_puzzle, /*cell=*/2, /*value=*/2), sample_puzzle);
    CHECK(repeated_digit_hint.kind == Hint::Kind::broken_rule);
    CHECK(to_vector(repeated_digit_hint.repeats.at(0).cells) == CellIndexes{2, 4});
    CHECK(repeated_digit_hint.cells.empty());

    const Hint erased_clue_hint = sudoku::find_hint(
        copy_with_cell(sample_puzzle, /*cell=*/1, sudoku::empty_cell), sample_puzzle);
    CHECK(erased_clue_hint.kind == Hint::Kind::broken_rule);
    CHECK(erased_clue_hint.repeats.empty());
    CHECK(to_vector(erased_clue_hint.cells) == CellIndexes{1});
}

TEST_CASE("a hint reports entries that differ from the solution, even if no digit repeats") {
    Grid grid = sample_puzzle;
    grid[2] = 4;
    grid[3] = 1;
    grid[6] = sample_solution[6];
    const Hint hint = sudoku::find_hint(grid, sample_puzzle);
    CHECK(hint.kind == Hint::Kind::wrong_entry);
    CHECK(to_vector(hint.cells) == CellIndexes{2, 3});
    CHECK(hint.steps.empty());
    CHECK(sudoku::find_hint(grid, copy_with_cell(sample_puzzle, /*cell=*/2, /*value=*/4)).kind ==
          Hint::Kind::unsolvable_puzzle);
}

TEST_CASE("a no_solution hint lists each cell that can be emptied to make the grid solvable") {
    samples::Random random(/*seed=*/5);
    std::size_t multi_cell_hint_count = 0;
    for (int iteration = 0; iteration < 300; ++iteration) {
        const Grid grid =
            random.change_cell(random.keep_random_cells(random.make_solution(), /*kept_count=*/34));
        if (!oracle::is_consistent(grid) || count_solutions_naively(grid) != Count::none) {
            continue;
        }
        CellIndexes expected;
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            if (count_solutions_naively(copy_with_cell(grid, cell, sudoku::empty_cell)) !=
                Count::none) {
                expected.push_back(cell);
            }
        }
        const Hint hint = sudoku::find_hint(grid);
        CHECK(hint.kind == Hint::Kind::no_solution);
        CHECK(to_vector(hint.cells) == expected);

        if (expected.size() > 1) {
            ++multi_cell_hint_count;
            // The hint must not list the cell that is a clue of `one_clue_puzzle`.
            const Grid one_clue_puzzle = copy_with_cell(Grid{}, expected[0], grid[expected[0]]);
            expected.erase(expected.begin());
            CHECK(to_vector(sudoku::find_hint(grid, one_clue_puzzle).cells) == expected);
        }
    }
    CHECK(multi_cell_hint_count > 0);
}

TEST_CASE("a hint has steps only if the grid is unfinished and has one solution") {
    CHECK(sudoku::find_hint(sample_solution).kind == Hint::Kind::solved);
    CHECK(sudoku::find_hint(sample_solution, sample_puzzle).kind == Hint::Kind::solved);

    const Grid one_clue_puzzle = copy_with_cell(Grid{}, /*cell=*/0, sample_solution[0]);
    const Hint hint = sudoku::find_hint(one_clue_puzzle, one_clue_puzzle);
    CHECK(hint.kind == Hint::Kind::many_solutions);
    CHECK((!hint.cells.empty() && hint.steps.empty()));
    // `one_clue_puzzle` has many solutions, but `player_grid` has only one.
    const Grid& player_grid = sample_puzzle;
    check_next_digit_hint(player_grid, sudoku::find_hint(player_grid, one_clue_puzzle),
                          sample_solution);
}

TEST_CASE(
    "rate, find_path and find_suspects remain compatible with the documented API of version 2") {
    const Rating rating = sudoku::rate(samples::parse_grid(
        ".8...9.4...3.6.7..2.5........4....26.2..3....6.......7....97...5.6283.....7.5...4"));
    CHECK(rating.solutions == Count::one);
    CHECK(rating.hardest == Technique::pointing);
    CHECK(rating.tenths() == 26U);
    CHECK(rating == Rating{Count::one, Technique::pointing});

    const Path path = sudoku::find_path(samples::parse_grid(
        "...53.....3.6....9..4..928..8.......1.......2..6..5..42....3.97..37...4..7.89...."));
    const auto step = std::ranges::find_if(
        path.steps, [](const Step& path_step) { return !path_step.chain.empty(); });
    REQUIRE(step != path.steps.end());
    const auto& [cell, digit] = step->chain.front().placement;
    CHECK((cell < 81 && digit == step->digits[0]));
    CHECK((step->dead_end && !step->place && step->units.empty() && step->crossings.empty()));
    CHECK(step->remove[0] == sudoku::Candidate{step->cells[0], step->digits[0]});

    const sudoku::CellList suspects =
        sudoku::find_suspects(copy_with_cell(sample_puzzle, /*cell=*/2, /*value=*/4));
    CHECK(std::count(suspects.begin(), suspects.end(), 2) == 1);
}
