// sudoku-validator for online judges, generated from its headers. MIT licence.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <istream>
#include <optional>
#include <string_view>
#include <variant>

// The words that the whole library uses.
//
//   cell   one of the 81 squares, numbered 0-80 in reading order
//   unit   a row, a column or a 3x3 box; there are nine of each, numbered 0-8 in reading order
//   clue   a digit that a puzzle gives

// Rules are templates that also run on vectors. Inlining compiles them for the caller's processor.
#if defined(__GNUC__)
#define SUDOKU_INLINE [[gnu::always_inline]] inline
#define SUDOKU_UNROLL _Pragma("GCC unroll 27")
#else
#define SUDOKU_INLINE inline
#define SUDOKU_UNROLL
#endif

namespace sudoku {

inline constexpr std::size_t side = 9;
inline constexpr std::size_t cell_count = side * side;

/// A digit 1-9, or `empty_cell`.
using Cell = std::uint8_t;
inline constexpr Cell empty_cell = 0;

/// The cell in row r and column c is `grid[9 * r + c]`.
using Grid = std::array<Cell, cell_count>;

enum class Unit : std::uint8_t { row, column, box };

/// The number of the cell at `place` (0-8) in the row, column or box `index`.
constexpr std::size_t cell_at(Unit unit, std::size_t index, std::size_t place) {
    if (unit == Unit::box) {
        return (index / 3 * 3 + place / 3) * side + index % 3 * 3 + place % 3;
    }
    return unit == Unit::row ? index * side + place : place * side + index;
}

/// What a character means as a cell: `1`-`9` are digits, `0` and `.` are empty.
constexpr std::optional<Cell> to_cell(char symbol) {
    if (symbol >= '0' && symbol <= '9') {
        return static_cast<Cell>(symbol - '0');
    }
    return symbol == '.' ? std::optional<Cell>{empty_cell} : std::nullopt;
}

} // namespace sudoku

// Reads a judge's input: 81 cells with white space between them.

namespace sudoku {

struct ReadError {
    std::size_t line;   ///< from 1
    std::size_t column; ///< in bytes, from 1
    std::string_view cause;
};

/// Reads one grid. It takes nothing from `input` after the last cell, so it does not wait for the
/// end of input, and a second call reads a second grid. Places count from where the call began.
inline std::variant<Grid, ReadError> read_grid(std::istream& input) {
    constexpr int end = std::istream::traits_type::eof();
    const auto is_space = [](int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
    Grid grid{};
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t count = 0; count < cell_count; ++column) {
        const int byte = input.get();
        if (byte == end) {
            return ReadError{line, column, "the input ends before the grid has 81 cells"};
        }
        if (byte == '\n' || (byte == '\r' && input.peek() != '\n')) {
            ++line;
            column = 0;
        } else if (!is_space(byte)) {
            const auto cell = to_cell(static_cast<char>(byte));
            const int next = input.peek();
            if (!cell || (next != end && !is_space(next))) {
                return ReadError{line, column, "a cell is one digit, with white space around it"};
            }
            grid[count++] = *cell;
        }
    }
    return grid;
}

} // namespace sudoku

// The rule of Sudoku: no row, column or box holds a digit twice.

namespace sudoku {

/// Adds to `repeats` every digit that a row, a column or a box holds twice. A `Set` is a bitmask
/// of digits: an integer for one grid, or a vector with one grid in each lane. `to_set(cell, set)`
/// gives the set of a cell, which is empty for an empty cell.
template <class Cells, class ToSet, class Set>
SUDOKU_INLINE constexpr void add_repeats(const Cells& cells, ToSet to_set, Set& repeats) {
    std::array<Set, side> in_column{};
    std::array<Set, 3> in_box{};
    for (std::size_t row = 0; row < side; ++row) {
        Set in_row{};
        SUDOKU_UNROLL
        for (std::size_t column = 0; column < side; ++column) {
            Set digit{};
            to_set(cells[row * side + column], digit);
            repeats |= digit & (in_row | in_column[column] | in_box[column / 3]);
            in_row |= digit;
            in_column[column] |= digit;
            in_box[column / 3] |= digit;
        }
        if (row % 3 == 2) {
            in_box = {};
        }
    }
}

/// True if nothing repeats. Cells may be empty; a value above 9 gives false.
constexpr bool is_consistent(const Grid& grid) {
    Cell greatest = 0;
    for (const Cell cell : grid) {
        greatest = std::max(greatest, cell);
    }
    if (greatest > side) {
        return false;
    }
    std::uint32_t repeats = 0;
    add_repeats(
        grid, [](Cell cell, std::uint32_t& set) { set = (1U << cell) >> 1U; }, repeats);
    return repeats == 0;
}

/// True if no cell is empty.
constexpr bool is_full(const Grid& grid) {
    std::size_t filled = 0;
    for (const Cell cell : grid) {
        filled += cell != empty_cell ? 1 : 0;
    }
    return filled == cell_count;
}

/// True if every row, column and box holds each digit once.
constexpr bool is_solved(const Grid& grid) { return is_full(grid) && is_consistent(grid); }

} // namespace sudoku

// The program for online judges: one grid in, `true` or `false` out.

int main() {
    const auto result = sudoku::read_grid(std::cin);
    if (const auto* error = std::get_if<sudoku::ReadError>(&result)) {
        std::cerr << "<stdin>:" << error->line << ':' << error->column << ": " << error->cause
                  << '\n';
        return 2;
    }
    const bool solved = sudoku::is_solved(*std::get_if<sudoku::Grid>(&result));
    std::cout << (solved ? "true\n" : "false\n") << std::flush;
    return std::cout ? 0 : 2;
}
