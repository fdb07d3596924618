// The names of cells, units and techniques, and the text of a rating.
#include "output/formatting.hpp"

#include <utility>

namespace cli {

std::string format_cell(std::size_t cell) {
    return {'r', "123456789"[cell / sudoku::side], 'c', "123456789"[cell % sudoku::side]};
}

std::string_view get_unit_name(sudoku::Unit unit) {
    static constexpr std::array<std::string_view, 3> names{"row", "column", "box"};
    return names.at(std::to_underlying(unit));
}

std::string_view get_technique_name(sudoku::Technique technique) {
    // clang-format off
    static constexpr auto names = std::to_array<std::string_view>({
        "none", "last cell", "hidden single", "hidden single", "direct pointing",
        "direct hidden pair", "naked single", "direct hidden triple", "pointing", "claiming",
        "naked pair", "X-Wing", "hidden pair", "naked triple", "swordfish", "hidden triple",
        "XY-Wing", "XYZ-Wing", "unique rectangle", "unique loop", "naked quad", "jellyfish",
        "hidden quad", "BUG", "aligned pair exclusion", "X-cycle", "Y-cycle", "X-chain",
        "XY-cycle", "forcing chain", "aligned triplet exclusion", "Nishio", "multiple chain",
        "dynamic chain", "trial", "search"});
    // clang-format on
    static_assert(names.size() == std::to_underlying(sudoku::Technique::search) + 1U);
    return names.at(std::to_underlying(technique));
}

std::string format_rating(sudoku::Rating rating) {
    if (const auto tenths = rating.tenths()) {
        return std::to_string(*tenths / 10) + '.' + std::to_string(*tenths % 10);
    }
    constexpr std::array text_by_solution_count{"unsolvable", ">9.0", "multiple"};
    return text_by_solution_count.at(std::to_underlying(rating.solutions));
}

} // namespace cli
