// A conventional Sudoku validator, which tools/bench uses as a baseline. Reads grids with `cin >>`,
// and prints true or false for each.
#include <array>
#include <cstddef>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (;;) {
        // Indexed by [unit][digit]. Units 0-8 are the rows, 9-17 the columns and 18-26 the boxes.
        std::array<std::array<bool, 10>, 27> seen{};
        bool is_valid = true;
        for (std::size_t row = 0; row < 9; ++row) {
            for (std::size_t column = 0; column < 9; ++column) {
                int value = 0;
                if (!(std::cin >> value) || value < 0 || value > 9) {
                    return 0;
                }
                for (const std::size_t unit : {row, 9 + column, 18 + row / 3 * 3 + column / 3}) {
                    bool& was_seen = seen[unit][static_cast<std::size_t>(value)];
                    is_valid = is_valid && value != 0 && !was_seen;
                    was_seen = true;
                }
            }
        }
        std::cout << (is_valid ? "true\n" : "false\n");
    }
}
