// Tests the functions that locate the faults in a grid. A "repeat" is a digit that occurs more than
// once in one unit (a row, column or box).
#include "sudoku/faults.hpp"

#include "catch.hpp"
#include "oracle.hpp"
#include "samples.hpp"

#include <map>
#include <tuple>

using namespace sudoku;

namespace {

using CellIndexes = std::vector<std::size_t>;
using RepeatKey = std::tuple<Unit, std::size_t, Cell>; // unit kind, unit index, digit
using RepeatEntry = std::pair<RepeatKey, CellIndexes>;

CellIndexes to_vector(const CellList& cells) { return {cells.begin(), cells.end()}; }

std::vector<RepeatEntry> find_repeats_naively(const Grid& grid) {
    std::map<RepeatKey, CellIndexes> cells_by_key;
    for (std::size_t cell = 0; cell < 81; ++cell) {
        if (grid[cell] >= 1 && grid[cell] <= 9) {
            cells_by_key[{Unit::row, cell / 9, grid[cell]}].push_back(cell);
            cells_by_key[{Unit::column, cell % 9, grid[cell]}].push_back(cell);
            cells_by_key[{Unit::box, oracle::get_box_index(cell), grid[cell]}].push_back(cell);
        }
    }
    std::erase_if(cells_by_key, [](const auto& entry) { return entry.second.size() < 2; });
    return {cells_by_key.begin(), cells_by_key.end()};
}

} // namespace

TEST_CASE("find_repeats returns every repeat with its cells, sorted by unit and then by digit") {
    samples::Random random(/*seed=*/6);
    for (std::size_t iteration = 0; iteration < 500; ++iteration) {
        Grid grid = random.make_solution();
        // Overwrite up to 99 cells. In every seventh iteration, the values range up to 255.
        for (std::size_t edit_index = 0; edit_index < iteration % 100; ++edit_index) {
            grid[random.generate_index(81)] =
                static_cast<Cell>(random.generate_index(iteration % 7 == 0 ? 256 : 10));
        }
        if (iteration < 10) {
            grid.fill(static_cast<Cell>(iteration));
        }
        std::vector<RepeatEntry> actual;
        for (const Repeat& repeat : find_repeats(grid)) {
            actual.push_back({{repeat.unit, repeat.index, repeat.digit}, to_vector(repeat.cells)});
        }
        REQUIRE((actual == find_repeats_naively(grid)));
    }
}

TEST_CASE("find_empty_cells and find_changed_clues return cell indexes in ascending order") {
    const Grid puzzle = samples::parse_grid(samples::puzzle_text);
    Grid answer = samples::parse_grid(samples::solution_text);
    CHECK(find_empty_cells(answer).empty());
    CHECK(find_changed_clues(puzzle, answer).empty());
    answer[0] = 9;
    answer[2] = answer[80] = 0;
    CHECK(to_vector(find_empty_cells(answer)) == CellIndexes{2, 80});
    CHECK(to_vector(find_changed_clues(puzzle, answer)) == CellIndexes{0, 80});
    CHECK(find_empty_cells(Grid{}).size() == 81);
}
