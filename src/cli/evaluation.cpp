#include "evaluation.hpp"

#include "sudoku/logic.hpp"
#include "sudoku/solver.hpp"

#include <ranges>
#include <utility>

namespace cli {
namespace {

using sudoku::Count;
using sudoku::Flaws;
using sudoku::Grid;

/// Returns the fault mask of a puzzle with `count` solutions.
Flaws get_fault_mask(Count count) {
    return std::array<Flaws, 3>{no_solution, 0, many_solutions}[std::to_underlying(count)];
}

/// Counts the empty cells of `puzzle` in which `answer` equals `solution`.
std::uint64_t count_correct_cells(const Grid& puzzle, const Grid& answer, const Grid& solution) {
    std::uint8_t count = 0; // a byte, so that the loop is vectorised
    for (std::size_t cell = 0; cell < sudoku::cell_count; ++cell) {
        // The same as `puzzle[cell] == 0 && answer[cell] == solution[cell]`, without a branch.
        const bool is_correct = (puzzle[cell] | (answer[cell] ^ solution[cell])) == 0;
        count = static_cast<std::uint8_t>(count + (is_correct ? 1 : 0));
    }
    return count;
}

/// The stages of evaluating one batch. Each stage sets bits in `fault_masks` or fills `results`.
struct Evaluator {
    const Options& options;
    const Batch& batch;
    std::span<Flaws> fault_masks;
    BatchResults& results;

    void check_grids() const {
        // For up to 16 grids (one per lane of an `Isa::baseline` vector), CPU detection costs more
        // time than it saves.
        const sudoku::Isa max_isa =
            std::min(options.max_isa, batch.size <= 16 ? sudoku::Isa::baseline : sudoku::Isa::best);
        if (batch.has_puzzles) {
            sudoku::check_answers(batch.puzzles.data(), batch.grids.data(), batch.size,
                                  fault_masks.data(), max_isa);
        } else {
            sudoku::check_grids(batch.grids.data(), batch.size, fault_masks.data(), max_isa);
        }
    }

    void count_solutions() const {
        std::vector<Count> counts(batch.size);
        sudoku::count_solutions(batch.get_puzzles().data(), batch.size, counts.data(),
                                options.max_isa);
        for (std::size_t index = 0; index < batch.size; ++index) {
            fault_masks[index] |= get_fault_mask(counts[index]);
        }
    }

    void find_solutions() const {
        results.solutions.resize(batch.size);
        sudoku::solve(batch.get_puzzles().data(), batch.size, results.solutions.data(),
                      options.unique ? Count::several : Count::one, options.max_isa);
        for (std::size_t index = 0; index < batch.size; ++index) {
            fault_masks[index] |= get_fault_mask(results.solutions[index].count);
        }
    }

    void rate_puzzles() const {
        results.ratings.resize(batch.size);
        sudoku::rate(batch.get_puzzles().data(), batch.size, results.ratings.data(),
                     options.max_isa);
        // A puzzle that no technique solves has no numeric rating, and compares as infinity.
        constexpr double unrated_value = std::numeric_limits<double>::infinity();
        for (std::size_t index = 0; index < batch.size; ++index) {
            const sudoku::Rating rating = results.ratings[index];
            const auto tenths = rating.tenths();
            const double numeric_rating = tenths ? *tenths / 10.0 : unrated_value;
            if (rating.solutions != Count::one) {
                fault_masks[index] |= get_fault_mask(rating.solutions);
            } else if (numeric_rating < options.min_rating.value_or(0) ||
                       numeric_rating > options.max_rating.value_or(unrated_value)) {
                fault_masks[index] |= rating_out_of_range;
            }
        }
    }

    /// A clue is redundant if the puzzle still has one solution without it. For each cell index,
    /// one batched `count_solutions` call tests that cell's clue in every puzzle.
    void find_redundant_clues() const {
        // Unless all redundant clues are printed, skip a puzzle after its first redundant clue is
        // found.
        const Flaws skip_puzzle_mask =
            no_solution | many_solutions | (options.prints_fault_cells() ? 0 : redundant_clue);
        std::vector<std::size_t> record_indexes;
        std::vector<Grid> reduced_puzzles;
        std::vector<Count> counts(batch.size);
        for (std::size_t cell = 0; cell < sudoku::cell_count; ++cell) {
            record_indexes.clear();
            reduced_puzzles.clear();
            for (std::size_t index = 0; index < batch.size; ++index) {
                const Grid& puzzle = batch.get_puzzles()[index];
                if (puzzle[cell] != sudoku::empty_cell &&
                    (fault_masks[index] & skip_puzzle_mask) == 0) {
                    record_indexes.push_back(index);
                    reduced_puzzles.emplace_back(puzzle)[cell] = sudoku::empty_cell;
                }
            }
            sudoku::count_solutions(reduced_puzzles.data(), record_indexes.size(), counts.data(),
                                    options.max_isa);
            for (const auto [index, count] : std::views::zip(record_indexes, counts)) {
                if (count == Count::one) {
                    fault_masks[index] |= redundant_clue;
                    results.fault_cells[index].push_back(static_cast<sudoku::CellIndex>(cell));
                }
            }
        }
    }

    void find_paths() const {
        results.solution_paths.resize(batch.size);
        for (std::size_t index = 0; index < batch.size; ++index) {
            if (fault_masks[index] == 0) {
                sudoku::find_path(batch.get_puzzles()[index], results.solution_paths[index]);
            } else {
                results.solution_paths[index] = {};
            }
        }
    }

    void find_hints() const {
        using Kind = sudoku::Hint::Kind;
        results.hints.clear();
        results.ratings.assign(options.json ? batch.size : 0, {});
        for (std::size_t index = 0; index < batch.size; ++index) {
            const Grid& grid = batch.grids[index];
            const sudoku::Hint& hint = results.hints.emplace_back(
                sudoku::find_hint(grid, batch.has_puzzles ? batch.puzzles[index] : Grid{}));
            results.fault_cells[index] = hint.cells;
            switch (hint.kind) {
            case Kind::broken_rule:
                fault_masks[index] &= static_cast<Flaws>(~sudoku::unfinished);
                break;
            case Kind::unsolvable_puzzle:
            case Kind::wrong_entry:
            case Kind::no_solution: fault_masks[index] = no_solution; break;
            case Kind::many_solutions: fault_masks[index] = many_solutions; break;
            case Kind::solved:
            case Kind::next_digit: fault_masks[index] = 0; break;
            }
            if (options.json && options.prints_records() && fault_masks[index] == 0) {
                sudoku::rate(&grid, 1, &results.ratings[index], options.max_isa);
            }
        }
    }

    /// Calls `visit(index, solutions)` for each record whose fault mask satisfies `predicate`.
    void solve_records_if(auto predicate, auto visit) const {
        std::vector<std::size_t> record_indexes;
        std::vector<Grid> puzzles;
        for (std::size_t index = 0; index < batch.size; ++index) {
            if (predicate(fault_masks[index])) {
                record_indexes.push_back(index);
                puzzles.push_back(batch.get_puzzles()[index]);
            }
        }
        std::vector<sudoku::Solutions> solutions_by_puzzle(puzzles.size());
        solve_puzzles(puzzles, solutions_by_puzzle, options.max_isa);
        for (const auto [index, solutions] : std::views::zip(record_indexes, solutions_by_puzzle)) {
            visit(index, solutions);
        }
    }

    /// Sets `results.fault_cells`. For `many_solutions`, these are the cells in which two solutions
    /// differ. Under `--explain`, for a consistent grid with `no_solution` and no separate puzzle,
    /// they are the result of `find_suspects`.
    void find_fault_cells() const {
        solve_records_if([](Flaws fault_mask) { return (fault_mask & many_solutions) != 0; },
                         [&](std::size_t index, const sudoku::Solutions& solutions) {
                             results.fault_cells[index] =
                                 sudoku::select_cells([&](std::size_t cell) {
                                     return solutions.first[cell] != solutions.second[cell];
                                 });
                         });
        if (!options.explain || batch.has_puzzles) {
            return;
        }
        for (std::size_t index = 0; index < batch.size; ++index) {
            if (fault_masks[index] == no_solution && sudoku::is_consistent(batch.grids[index])) {
                results.fault_cells[index] = sudoku::find_suspects(batch.grids[index]);
            }
        }
    }

    /// Sets `results.scores`. `correct_count` counts all empty cells for a correct answer, and is 0
    /// for an answer that changes a clue. For any other answer, it is the number of empty cells in
    /// which the answer equals a solution, maximised over the first two solutions.
    void score_answers() const {
        for (std::size_t index = 0; index < batch.size; ++index) {
            const auto empty_cell_count = static_cast<std::uint64_t>(
                batch.origins[index].lacks_puzzle
                    ? 0
                    : std::ranges::count(batch.puzzles[index], sudoku::empty_cell));
            const bool is_correct = (fault_masks[index] & ~puzzle_fault_mask) == 0;
            results.scores.push_back({is_correct ? empty_cell_count : 0, empty_cell_count});
        }
        const auto needs_comparison = [](Flaws fault_mask) {
            return (fault_mask & ~puzzle_fault_mask) != 0 &&
                   (fault_mask & (sudoku::changed_clue | no_grid)) == 0;
        };
        solve_records_if(needs_comparison, [&](std::size_t index, const auto& solutions) {
            const auto count_matches = [&](const Grid& solution) {
                return count_correct_cells(batch.puzzles[index], batch.grids[index], solution);
            };
            CellScore& score = results.scores[index];
            score.correct_count = std::min(
                score.empty_cell_count,
                std::max(solutions.count != Count::none ? count_matches(solutions.first) : 0,
                         solutions.count == Count::several ? count_matches(solutions.second) : 0));
        });
    }

    /// Such a record is `true` only if it claims that an unsolvable puzzle has no solution.
    void check_records_without_grid() const {
        for (const auto& [index, answer] : batch.non_grid_answers) {
            if (answer.kind != AnswerKind::no_solution) {
                fault_masks[index] = no_grid;
            } else if (options.mode == Mode::check) {
                Count count{};
                sudoku::count_solutions(&batch.puzzles[index], 1, &count, options.max_isa);
                fault_masks[index] = count == Count::none ? 0 : no_grid;
            }
        }
        for (const auto& [index, error] : batch.errors) {
            fault_masks[index] = no_grid;
        }
    }

    void evaluate_puzzles() const {
        if (options.needs_ratings()) {
            rate_puzzles();
        } else if (options.mode == Mode::solve) {
            find_solutions();
        } else {
            count_solutions();
        }
        if (options.minimal) {
            find_redundant_clues();
        }
        if (options.mode == Mode::steps && options.prints_records()) {
            find_paths();
        }
        if (options.prints_fault_cells()) {
            find_fault_cells();
        }
    }
};

} // namespace

void evaluate_batch(const Options& options, Batch& batch, BatchResults& results) {
    const std::span fault_masks = std::span(batch.fault_masks).first(batch.size);
    const Evaluator evaluator{options, batch, fault_masks, results};

    for (const auto& [index, answer] : batch.non_grid_answers) {
        if (answer.kind == AnswerKind::no_solution) { // a mode other than `check` sees no entries
            batch.grids[index] = batch.puzzles[index];
        }
    }

    // A mode that evaluates the puzzle ignores a pair's answer, unless `--unique` is its verdict.
    const bool is_unique_answer_required = options.unique && batch.has_puzzles &&
                                           options.mode != Mode::solve &&
                                           options.mode != Mode::steps;
    const bool needs_grid_check =
        options.mode == Mode::check || options.mode == Mode::hint || is_unique_answer_required;
    if (!needs_grid_check) {
        std::ranges::fill(fault_masks, 0);
    } else if (!batch.has_precomputed_fault_masks) {
        evaluator.check_grids();
    }

    if (options.mode == Mode::hint || options.minimal ||
        (options.mode != Mode::check && options.prints_fault_cells())) {
        results.fault_cells.assign(batch.size, {});
    }
    if (options.mode == Mode::hint) {
        evaluator.find_hints();
    } else if (options.mode != Mode::check) {
        evaluator.evaluate_puzzles();
    }
    evaluator.check_records_without_grid();

    results.scores.clear();
    if (options.input.grade && batch.has_puzzles && (options.count || options.json) &&
        options.mode != Mode::hint) {
        evaluator.score_answers();
    }
    if (options.partial) {
        for (Flaws& fault_mask : fault_masks) {
            fault_mask &= static_cast<Flaws>(~sudoku::unfinished);
        }
    }
}

void solve_puzzles(std::span<const Grid> puzzles, std::span<sudoku::Solutions> solutions,
                   sudoku::Isa max_isa) {
    sudoku::solve(puzzles.data(), puzzles.size(), solutions.data(), Count::several, max_isa);
}

} // namespace cli
