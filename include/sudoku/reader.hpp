// Reads one grid from a stream. A cell is `1`-`9`, or `0` or `.` if it is empty.
#ifndef SUDOKU_READER_HPP
#define SUDOKU_READER_HPP

#include "sudoku/grid.hpp"

#include <cctype>
#include <istream>
#include <string>
#include <string_view>
#include <variant>

namespace sudoku {

struct ReadError {
    std::size_t line, column; // 1-based, relative to the initial stream position
    std::string_view cause;
};

/// Reads nine rows, each as nine one-cell tokens or one nine-cell token. Stops after cell 81.
inline std::variant<Grid, ReadError> read_grid(std::istream& input) {
    Grid grid{};
    std::string token;
    for (std::size_t index = 0, line = 1, column = 1; index < cell_count; column += token.size()) {
        while (std::isspace(input.peek()) != 0) {
            const int byte = input.get();
            const bool ends_line = byte == '\n' || (byte == '\r' && input.peek() != '\n');
            line += ends_line ? 1 : 0;
            column = ends_line ? 1 : column + 1;
        }
        input.width(side + 1); // a longer token is an error anyway
        if (!(input >> token)) {
            return ReadError{line, column, "the input ends before the grid has 81 cells"};
        }
        const bool size_is_valid = token.size() == 1 || (token.size() == side && index % side == 0);
        if (!size_is_valid || token.find_first_not_of(".0123456789") != std::string::npos) {
            return ReadError{line, column, "expected one digit, or a row of nine digits"};
        }
        for (const char symbol : token) {
            grid[index++] = symbol == '.' ? empty_cell : static_cast<Cell>(symbol - '0');
        }
    }
    return grid;
}

} // namespace sudoku

#endif
