#include "output/steps.hpp"

#include "io/append.hpp"
#include "io/error.hpp"
#include "output/names.hpp"

#include <cctype>
#include <ranges>

namespace cli {
namespace {

using sudoku::Candidate;
using sudoku::Cell;
using sudoku::CellIndex;
using sudoku::DigitInUnit;
using sudoku::Link;
using sudoku::Step;
using sudoku::Technique;
using sudoku::UniquenessType;
using sudoku::UnitId;

std::string format_unit(UnitId unit) {
    return concatenate(get_unit_name(unit.kind), ' ', unit.index + 1U);
}

/// Returns, for example, `r2c5 = 7` if `relation` is `=`.
std::string format_candidate(Candidate candidate, std::string_view relation = "=") {
    return concatenate(format_cell(candidate.cell), " ", relation, " ", candidate.digit);
}

std::string format_cells(std::span<const CellIndex> cells, std::string_view separator = " and ") {
    return format_list(cells, separator, format_cell);
}

std::string format_digits(std::span<const Cell> digits, std::string_view separator = " and ") {
    return format_list(digits, separator, [](Cell digit) { return std::to_string(digit); });
}

/// Returns, for example, `rows 1 and 4`.
std::string format_rows_or_columns(std::span<const UnitId> units) {
    return concatenate(
        get_unit_name(units[0].kind), "s ",
        format_list(units, " and ", [](UnitId unit) { return std::to_string(unit.index + 1); }));
}

/// The Cartesian product of `cells` and `digits`.
struct CandidateGroup {
    std::vector<CellIndex> cells;
    std::vector<Cell> digits;
};

/// Groups cells by their set of candidate digits. `candidates` must be sorted by cell.
std::vector<CandidateGroup> group_candidates(std::span<const Candidate> candidates) {
    std::vector<CandidateGroup> groups;
    const auto have_same_cell = [](Candidate left, Candidate right) {
        return left.cell == right.cell;
    };
    for (const auto cell_candidates : std::views::chunk_by(candidates, have_same_cell)) {
        const CellIndex cell = cell_candidates.front().cell;
        std::vector<Cell> digits(std::from_range,
                                 std::views::transform(cell_candidates, &Candidate::digit));
        const auto group = std::ranges::find(groups, digits, &CandidateGroup::digits);
        if (group == groups.end()) {
            groups.push_back({{cell}, std::move(digits)});
        } else {
            group->cells.push_back(cell);
        }
    }
    return groups;
}

/// Returns, for example, `r1c4 and r1c6 cannot be 8, and r1c7 cannot be 2 or 8`.
std::string format_removals(const Step& step) {
    return format_list(group_candidates(step.remove), ", and ", [](const CandidateGroup& group) {
        return format_cells(group.cells) + " cannot be " + format_digits(group.digits, " or ");
    });
}

std::string describe_wing(const Step& step) {
    // `step.cells` is the pivot and two pincers. `step.digits` is x, y and the removed digit z.
    const bool pivot_has_z = step.technique == Technique::xyz_wing;
    std::array digits{step.digits[0], step.digits[1], step.digits[2]};
    const auto pivot_digits = std::span(digits).first(pivot_has_z ? 3 : 2);
    std::ranges::sort(pivot_digits);
    return concatenate(format_cell(step.cells[0]), " is ", format_digits(pivot_digits, " or "),
                       ". If ", step.digits[0], ", then ", format_cell(step.cells[1]), " is ",
                       step.digits[2], "; if ", step.digits[1], ", then ",
                       format_cell(step.cells[2]), " is ", step.digits[2], ". One of ",
                       pivot_has_z ? "the three" : "those two", " is ", step.digits[2]);
}

/// Describes the pattern of a locked candidate, a subset, a fish, a wing or an aligned exclusion.
std::string describe_pattern(const Step& step) {
    using enum Technique;
    switch (step.technique) {
    case direct_pointing:
    case pointing:
    case claiming:
        return concatenate(format_unit(step.units[0]), " has its ", step.digits[0], " in ",
                           format_unit(step.crossings[0]));
    case naked_pair:
    case naked_triple:
    case naked_quad:
        return concatenate("in ", format_unit(step.units[0]), ", ", format_cells(step.cells),
                           " can hold only ", format_digits(step.digits));
    case x_wing:
    case swordfish:
    case jellyfish:
        return concatenate(format_rows_or_columns(step.units), " have room for ", step.digits[0],
                           " only in ", format_rows_or_columns(step.crossings));
    case xy_wing:
    case xyz_wing: return describe_wing(step);
    case aligned_pair_exclusion:
    case aligned_triplet_exclusion:
        return concatenate(
            "every way to fill ", format_cells(step.cells), " with ",
            format_list(step.remove, " or ", [](Candidate item) { return format_candidate(item); }),
            " repeats a digit in a unit or leaves no digit for ",
            format_cells(step.related_cells, " or "));
    default:
        return concatenate(format_unit(step.units[0]), " has room for ", format_digits(step.digits),
                           " only in ", format_cells(step.cells));
    }
}

/// Returns the sentence that describes the subset (type 3) or the locked digit (type 4) of a
/// uniqueness step.
std::string describe_uniqueness_type_3_or_4(const Step& step) {
    const std::string unit = format_unit(step.units[0]);
    const std::string cells = format_cells(step.related_cells);
    const std::string digits = format_digits(step.related_digits);
    switch (step.uniqueness_type) {
    case UniquenessType::naked_subset:
        return concatenate("In ", unit, ", that cell and ", cells, " must then hold ", digits);
    case UniquenessType::hidden_subset:
        return concatenate("That leaves ", unit, " room for ", digits,
                           " only in the other of those two cells and in ", cells);
    default:
        return concatenate("Since ", unit, " has room for ", digits,
                           " only in those two cells, the other one is ", digits);
    }
}

std::string describe_uniqueness(const Step& step) {
    const bool is_bivalue_universal_grave = step.technique == Technique::bug;
    const std::string pattern =
        is_bivalue_universal_grave
            ? "every empty cell would have two candidates and every candidate two places in "
              "each unit, which rules out a unique solution"
            : concatenate(format_cells(step.cells), " could swap ", format_digits(step.digits),
                          ", giving two solutions");
    if (step.uniqueness_type == UniquenessType::single_cell) {
        return concatenate("if ", format_cell(step.remove[0].cell), " were ", step.remove[0].digit,
                           " or ", step.remove[1].digit, ", then ", pattern, ". So ",
                           format_cell(step.remove[0].cell), " is neither");
    }
    const std::string extras =
        format_list(group_candidates(step.extras), ", or ", [](const CandidateGroup& group) {
            return format_cells(group.cells, " or ") + " is " + format_digits(group.digits, " or ");
        });
    return concatenate(extras, ", or else ", pattern, ". ",
                       step.units.empty() ? "So" : describe_uniqueness_type_3_or_4(step) + ", so",
                       " ", format_removals(step));
}

/// Returns a note such as ` (box 6)` if `placement` is a digit's last place in a unit of the chain.
/// Returns an empty string if it is a cell's last candidate.
std::string format_unit_note(const Step& step, Candidate placement) {
    // In a contradiction, `dead_end` is the constraint of the one placement that `chain` omits.
    const auto link = std::ranges::find(step.chain, placement, &Link::placement);
    const auto* const digit_in_unit =
        std::get_if<DigitInUnit>(link != step.chain.end() ? &link->constraint : &*step.dead_end);
    return digit_in_unit != nullptr ? " (" + format_unit(digit_in_unit->unit) + ')' : "";
}

/// Returns the implications of a cycle or a forcing chain, starting with the second node.
std::string format_implications(const Step& step) {
    std::string text;
    for (std::size_t index = 1; index < step.nodes.size(); ++index) {
        const Candidate node = step.nodes[index];
        text += index == 1 ? "then " : ", so ";
        text += index % 2 == 0 ? format_candidate(node) + format_unit_note(step, node)
                               : format_candidate(node, "is not");
    }
    return text;
}

std::string format_chain(std::span<const Link> chain) {
    return format_list(chain, " and ", [](const Link& link) {
        const auto* digit_in_unit = std::get_if<DigitInUnit>(&link.constraint);
        return format_candidate(link.placement) +
               (digit_in_unit != nullptr
                    ? " (its last place in " + format_unit(digit_in_unit->unit) + ')'
                    : "");
    });
}

std::string describe_contradiction(const Step& step,
                                   const sudoku::Constraint& violated_constraint) {
    const auto* digit_in_unit = std::get_if<DigitInUnit>(&violated_constraint);
    return concatenate("if ", format_candidate(step.remove[0], "were"), ", then ",
                       format_chain(step.chain), ", leaving no ",
                       digit_in_unit != nullptr
                           ? concatenate("place for ", digit_in_unit->digit, " in ",
                                         format_unit(digit_in_unit->unit))
                           : "digit for " + format_cell(std::get<CellIndex>(violated_constraint)),
                       ". So ", format_candidate(step.remove[0], "is not"));
}

std::string describe_branches(const Step& step) {
    const std::string conclusion = step.place ? format_candidate(*step.place, "is")
                                              : format_candidate(step.remove[0], "is not");
    std::string text =
        step.units.empty()
            ? concatenate(format_cell(step.cells[0]), " is ", format_digits(step.digits, " or "))
            : concatenate(format_unit(step.units[0]), " has its ", step.digits[0], " in ",
                          format_cells(step.cells, " or "));
    text += ", and in each case " + conclusion;
    for (const sudoku::Branch& branch : step.branches) {
        text += ".\n      If " + format_candidate(branch.assumption) + ", then ";
        text += format_chain(branch.chain);
        if (branch.chain.empty()) {
            text += conclusion;
        } else if (!step.place) {
            text += ", so " + conclusion;
        }
    }
    return text;
}

/// Returns the justification and the placement or removals of `step`, without the final period.
/// `step.technique` must not be `last_cell`, a hidden single or `naked_single`.
std::string describe_non_single_step(const Step& step) {
    if (step.uniqueness_type != UniquenessType::none) {
        return describe_uniqueness(step);
    }
    if (!step.branches.empty()) {
        return describe_branches(step);
    }
    if (step.dead_end) {
        return step.nodes.empty() ? describe_contradiction(step, *step.dead_end)
                                  : concatenate("if ", format_candidate(step.nodes[0], "were"),
                                                ", ", format_implications(step));
    }
    if (!step.nodes.empty()) {
        return concatenate(
            "if ", format_candidate(step.nodes[0]), ", ", format_implications(step), ", so ",
            format_candidate(step.nodes[0]), format_unit_note(step, step.nodes[0]),
            " again. These statements are therefore all true or all false. Either way, ",
            format_removals(step));
    }
    if (!step.place) {
        return describe_pattern(step) + ", so " + format_removals(step);
    }
    const auto [cell, digit] = *step.place;
    if (step.technique == Technique::search) {
        return "no technique finds a digit here. Trying every possibility shows that " +
               format_candidate(*step.place, "is");
    }
    if (step.technique == Technique::direct_pointing) {
        return concatenate(describe_pattern(step), ", so in ", format_unit(sudoku::get_box(cell)),
                           ", only ", format_cell(cell), " can hold ", digit);
    }
    return concatenate(describe_pattern(step), ", so its only place for ", digit, " is ",
                       format_cell(cell));
}

/// Appends the description of `step`. Singles are about 90% of steps, so they avoid `std::format`.
void append_step_description(std::string& output, const Step& step) {
    const auto [cell, digit] = step.place.value_or(Candidate{});
    const UnitId unit = step.units.empty() ? UnitId{} : step.units[0];
    switch (step.technique) {
    case Technique::last_cell:
        return append_parts(output, format_cell(cell), " is the only empty cell of ",
                            get_unit_name(unit.kind), ' ', unit.index + 1U, ", so it is ", digit);
    case Technique::hidden_single_in_box:
    case Technique::hidden_single_in_line:
        return append_parts(output, "in ", get_unit_name(unit.kind), ' ', unit.index + 1U,
                            ", only ", format_cell(cell), " can hold ", digit);
    case Technique::naked_single:
        return append_parts(output, "every digit but ", digit, " is ruled out for ",
                            format_cell(cell), ", so it is ", digit);
    default: output += describe_non_single_step(step);
    }
}

} // namespace

void append_steps(std::string& output, std::span<const Step> steps) {
    for (std::size_t number = 1; const Step& step : steps) {
        const std::string_view name = get_technique_name(step.technique);
        append_parts(output, number < 10 ? " " : "", number, ". ",
                     static_cast<char>(std::toupper(name[0])), name.substr(1), ": ");
        append_step_description(output, step);
        output += ".\n";
        ++number;
    }
}

} // namespace cli
