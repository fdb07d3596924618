// The solving techniques of sudoku/logic.hpp, with their ratings and names.
#ifndef SUDOKU_TECHNIQUES_HPP
#define SUDOKU_TECHNIQUES_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sudoku {

/// The solving techniques, in ascending order of `get_min_rating_in_tenths`, followed by `trial`
/// and `search`, which denote a backtracking search and are unrated.
enum class Technique : std::uint8_t {
    none, ///< the puzzle is already solved, or does not have exactly one solution
    last_cell,
    hidden_single_in_box,
    hidden_single_in_line,
    direct_pointing,
    direct_hidden_pair,
    naked_single,
    direct_hidden_triple,
    pointing,
    claiming,
    naked_pair,
    x_wing,
    hidden_pair,
    naked_triple,
    swordfish,
    hidden_triple,
    xy_wing,
    xyz_wing,
    unique_rectangle,
    unique_loop,
    naked_quad,
    jellyfish,
    hidden_quad,
    bug, ///< bivalue universal grave
    aligned_pair_exclusion,
    x_cycle,
    y_cycle,
    x_chain,
    xy_cycle,
    forcing_chain,
    aligned_triplet_exclusion,
    nishio,
    multiple_chain,
    dynamic_chain,
    trial,  ///< only in a `Rating`: the puzzle needs a `search` step, so it has no numeric rating
    search, ///< only in a `Step`: no technique applies, so the digit comes from the solver
};

namespace detail {

struct TechniqueInfo {
    Technique technique;
    std::uint8_t min_rating_in_tenths;
    std::string_view name;
};

inline constexpr std::array<TechniqueInfo, static_cast<std::size_t>(Technique::search) + 1>
    technique_table{{
        {Technique::none, 0, "none"},
        {Technique::last_cell, 10, "last cell"},
        {Technique::hidden_single_in_box, 12, "hidden single"},
        {Technique::hidden_single_in_line, 15, "hidden single"},
        {Technique::direct_pointing, 17, "direct pointing"},
        {Technique::direct_hidden_pair, 20, "direct hidden pair"},
        {Technique::naked_single, 23, "naked single"},
        {Technique::direct_hidden_triple, 25, "direct hidden triple"},
        {Technique::pointing, 26, "pointing"},
        {Technique::claiming, 28, "claiming"},
        {Technique::naked_pair, 30, "naked pair"},
        {Technique::x_wing, 32, "X-Wing"},
        {Technique::hidden_pair, 34, "hidden pair"},
        {Technique::naked_triple, 36, "naked triple"},
        {Technique::swordfish, 38, "swordfish"},
        {Technique::hidden_triple, 40, "hidden triple"},
        {Technique::xy_wing, 42, "XY-Wing"},
        {Technique::xyz_wing, 44, "XYZ-Wing"},
        {Technique::unique_rectangle, 45, "unique rectangle"},
        {Technique::unique_loop, 46, "unique loop"},
        {Technique::naked_quad, 50, "naked quad"},
        {Technique::jellyfish, 52, "jellyfish"},
        {Technique::hidden_quad, 54, "hidden quad"},
        {Technique::bug, 56, "BUG"},
        {Technique::aligned_pair_exclusion, 62, "aligned pair exclusion"},
        {Technique::x_cycle, 65, "X-cycle"},
        {Technique::y_cycle, 65, "Y-cycle"},
        {Technique::x_chain, 66, "X-chain"},
        {Technique::xy_cycle, 70, "XY-cycle"},
        {Technique::forcing_chain, 70, "forcing chain"},
        {Technique::aligned_triplet_exclusion, 75, "aligned triplet exclusion"},
        {Technique::nishio, 75, "Nishio"},
        {Technique::multiple_chain, 80, "multiple chain"},
        {Technique::dynamic_chain, 85, "dynamic chain"},
        {Technique::trial, 0, "trial"},
        {Technique::search, 0, "search"},
    }};

constexpr bool is_technique_table_in_enum_order() {
    for (std::size_t index = 0; index < technique_table.size(); ++index) {
        if (technique_table[index].technique != static_cast<Technique>(index)) {
            return false;
        }
    }
    return true;
}
static_assert(is_technique_table_in_enum_order());

} // namespace detail

/// Returns the lowest rating of a step of `technique` in tenths, or 0 if the technique is unrated.
constexpr std::uint8_t get_min_rating_in_tenths(Technique technique) {
    return detail::technique_table[static_cast<std::size_t>(technique)].min_rating_in_tenths;
}

/// Returns the name as it is written within a sentence, such as `hidden pair` or `X-Wing`.
constexpr std::string_view get_technique_name(Technique technique) {
    return detail::technique_table[static_cast<std::size_t>(technique)].name;
}

} // namespace sudoku

#endif
