// Sample grids, conversions between grids and text, and a seeded generator of random grids.
#pragma once

#include "sudoku/grid.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

namespace samples {

using sudoku::Cell;
using sudoku::Grid;

inline constexpr std::string_view solution_text =
    "375428619684719325129563487932875146817346592546291873251687934793154268468932751";
/// A puzzle whose only solution is `solution_text`.
inline constexpr std::string_view puzzle_text =
    "37..28...68......512.5.3....3.8.5..68.734...2.....1873..1..7.3...3..42..4.89.2.51";
/// A puzzle with few clues and no solution. A poor branching heuristic needs minutes to prove it
/// unsolvable.
inline constexpr std::string_view sparse_unsolvable_puzzle_text =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

/// Parses 81 characters, each a digit or `.`.
inline Grid parse_grid(std::string_view text) {
    Grid grid{};
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        grid[cell] = text.at(cell) == '.' ? Cell{0} : static_cast<Cell>(text[cell] - '0');
    }
    return grid;
}

/// Formats 81 characters, with `empty_symbol` for an empty cell and no line terminator.
inline std::string format_line(const Grid& grid, char empty_symbol = '.') {
    std::string text;
    for (const Cell cell : grid) {
        text += cell == 0 ? empty_symbol : static_cast<char>('0' + cell);
    }
    return text;
}

/// Formats nine lines, with `separator` between cells.
inline std::string format_rows(const Grid& grid, std::string_view separator = " ",
                               std::string_view line_end = "\n", char empty_symbol = '.') {
    std::string text;
    std::size_t formatted_cell_count = 0;
    for (const char symbol : format_line(grid, empty_symbol)) {
        text += symbol;
        text += ++formatted_cell_count % 9 == 0 ? line_end : separator;
    }
    return text;
}

/// Generates random numbers and grids. A `seed` gives the same values with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::size_t generate_index(std::size_t bound) { return engine_() % bound; }
    Cell generate_digit() { return static_cast<Cell>(1 + generate_index(9)); }

    /// Returns a random grid that is isomorphic to `grid`. Permutes the digits, bands (groups of
    /// three rows), stacks (groups of three columns), rows and columns, and may transpose the grid.
    Grid make_isomorphic_grid(const Grid& grid) {
        const auto digit_permutation = make_permutation<9>();
        const auto row_order = make_row_or_column_order();
        const auto column_order = make_row_or_column_order();
        const bool is_transposed = generate_index(2) == 0;
        Grid result{};
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            const Cell value = grid[row_order[cell / 9] * 9 + column_order[cell % 9]];
            result[is_transposed ? cell % 9 * 9 + cell / 9 : cell] =
                value == 0 || value > 9 ? value
                                        : static_cast<Cell>(digit_permutation[value - 1U] + 1);
        }
        return result;
    }

    Grid make_solution() { return make_isomorphic_grid(parse_grid(solution_text)); }

    /// Returns `grid` with all but `kept_count` random cells emptied.
    Grid keep_random_cells(Grid grid, std::size_t kept_count) {
        const auto order = make_permutation<81>();
        for (std::size_t index = kept_count; index < order.size(); ++index) {
            grid[order[index]] = 0;
        }
        return grid;
    }

    /// Returns `grid` with one random cell set to a different random digit (1 to 8 if it was
    /// empty).
    Grid change_cell(Grid grid) {
        Cell& value = grid[generate_index(81)];
        value = static_cast<Cell>((value + generate_index(8)) % 9 + 1);
        return grid;
    }

    template <std::size_t Size> std::array<std::size_t, Size> make_permutation() {
        std::array<std::size_t, Size> order{};
        // Avoid std::shuffle, whose result differs between standard libraries.
        for (std::size_t index = 0; index < Size; ++index) {
            order[index] = index;
            std::swap(order[index], order[generate_index(index + 1)]);
        }
        return order;
    }

private:
    /// Returns a random permutation of 0 to 8 in which 0-2, 3-5 and 6-8 each stay adjacent.
    std::array<std::size_t, 9> make_row_or_column_order() {
        std::array<std::size_t, 9> order{};
        std::size_t index = 0;
        for (const std::size_t group : make_permutation<3>()) {
            for (const std::size_t offset_in_group : make_permutation<3>()) {
                order[index++] = group * 3 + offset_in_group;
            }
        }
        return order;
    }

    std::mt19937_64 engine_;
};

} // namespace samples
