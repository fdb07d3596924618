// Prints true for a solved Sudoku, or else false.
#include "sudoku/reader.hpp"
#include "sudoku/validator.hpp"

#include <iostream>
#include <string>
#include <variant>

int main() {
    const auto result = sudoku::read_grid(std::cin);
    if (const auto* err = std::get_if<sudoku::ReadError>(&result)) {
        std::cerr << "<stdin>:" << err->line << ':' << err->column << ": " << err->cause << '\n';
        return 2;
    }
    std::string rest;
    if (std::getline(std::cin, rest) && rest.find_first_not_of(" \t\v\f\r") != std::string::npos) {
        std::cerr << "<stdin>: unexpected text after the 81st cell\n";
        return 2;
    }
    std::cout << (sudoku::is_solved(*std::get_if<sudoku::Grid>(&result)) ? "true\n" : "false\n");
    return std::cout.flush() ? 0 : 2;
}
