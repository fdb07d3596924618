#include "output/names.hpp"

#include <utility>

namespace cli {

std::string format_cell(std::size_t cell) {
    return {'r', "123456789"[cell / sudoku::side], 'c', "123456789"[cell % sudoku::side]};
}

std::string_view get_unit_name(sudoku::Unit unit) {
    static constexpr std::array<std::string_view, 3> names{"row", "column", "box"};
    return names.at(std::to_underlying(unit));
}

std::string format_rating(sudoku::Rating rating) {
    if (const auto tenths = rating.tenths()) {
        return std::to_string(*tenths / 10) + '.' + std::to_string(*tenths % 10);
    }
    constexpr std::array text_by_solution_count{"unsolvable", ">9.0", "multiple"};
    return text_by_solution_count.at(std::to_underlying(rating.solutions));
}

} // namespace cli
