#pragma once

#include "sudoku/grid.hpp"

#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

/// Reads the file at `path`, which has one grid of 81 cells per line; `.` is an empty cell.
inline std::vector<sudoku::Grid> read_grid_file(const std::string& path) {
    std::vector<sudoku::Grid> grids;
    std::ifstream file(path);
    for (std::string line; file >> line;) {
        sudoku::Grid& grid = grids.emplace_back();
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            grid[cell] = static_cast<sudoku::Cell>(line.at(cell) == '.' ? 0 : line[cell] - '0');
        }
    }
    return grids;
}
