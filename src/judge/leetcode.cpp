// LeetCode's "Valid Sudoku": true if no digit repeats.
#include "sudoku/validator.hpp"

#include <vector>

using std::vector;

class Solution { // NOLINT(misc-use-internal-linkage): LeetCode's signature
public:
    bool isValidSudoku(vector<vector<char>>& board) { // NOLINT(*-to-static): LeetCode's signature
        sudoku::Grid grid{};
        for (std::size_t cell = 0; cell < sudoku::cell_count; ++cell) {
            const char symbol = board[cell / sudoku::side][cell % sudoku::side];
            if (symbol != '.') {
                grid[cell] = static_cast<sudoku::Cell>(symbol - '0');
            }
        }
        return sudoku::is_consistent(grid);
    }
};
