// Fuzz target: compares `read_grid`, `is_solved` and `is_consistent` with naive implementations.
#include "fuzz.hpp"
#include "oracle.hpp"
#include "samples.hpp"
#include "sudoku/reader.hpp"
#include "sudoku/validator.hpp"

#include <optional>
#include <sstream>
#include <string>

namespace {

/// Parses nine rows, each either one token of nine cells or nine tokens of one cell. Returns
/// `std::nullopt` if `data` is malformed.
std::optional<sudoku::Grid> read_grid_naively(std::string_view data) {
    std::istringstream tokens{std::string(data)};
    std::string cells;
    for (int row_index = 0; row_index < 9; ++row_index) {
        std::string row;
        tokens >> row;
        if (row.size() == 1) {
            for (std::string token; row.size() < 9 && tokens >> token;) {
                row += token.size() == 1 ? token[0] : '?'; // '?' is rejected below
            }
        }
        if (row.size() != 9 || row.find_first_not_of(".0123456789") != std::string::npos) {
            return std::nullopt;
        }
        cells += row;
    }
    return samples::parse_grid(cells);
}

} // namespace

void test_one_input(std::string_view data) {
    const auto expected = read_grid_naively(data);
    std::istringstream input{std::string(data)};
    const auto result = sudoku::read_grid(input);
    const auto* const grid = std::get_if<sudoku::Grid>(&result);
    abort_unless((grid != nullptr) == expected.has_value(), data);
    if (grid != nullptr) {
        abort_unless(*grid == expected, data);
        abort_unless(sudoku::is_solved(*grid) == oracle::is_solved(*grid), data);
        abort_unless(sudoku::is_consistent(*grid) == oracle::is_consistent(*grid), data);
    }
}
