#include "output/json_members.hpp"

#include "io/append.hpp"
#include "output/faults.hpp"
#include "output/names.hpp"

#include <utility>

namespace cli {
namespace {

using sudoku::side;

/// Appends `[`, then `append_item(output, item)` for each item with commas between them, then `]`.
void append_array(std::string& output, const auto& items, auto append_item) {
    output += '[';
    for (const auto& item : items) {
        if (&item != &*items.begin()) {
            output += ',';
        }
        append_item(output, item);
    }
    output += ']';
}

void append_digit(std::string& output, sudoku::Cell digit) { append_part(output, digit); }

void append_cell(std::string& output, std::size_t cell) {
    output += {'[', "123456789"[cell / side], ',', "123456789"[cell % side], ']'};
}

void append_candidate(std::string& output, sudoku::Candidate candidate) {
    append_parts(output, '[', candidate.cell / side + 1, ',', candidate.cell % side + 1, ',',
                 candidate.digit, ']');
}

void append_link(std::string& output, const sudoku::Link& link) {
    append_candidate(output, link.placement);
}

void append_branch(std::string& output, const sudoku::Branch& branch) {
    append_candidate(output += R"({"assumption":)", branch.assumption);
    append_array(output += R"(,"chain":)", branch.chain, append_link);
    output += '}';
}

void append_constraint(std::string& output, const sudoku::Constraint& constraint) {
    if (const auto* digit_in_unit = std::get_if<sudoku::DigitInUnit>(&constraint)) {
        append_parts(output, R"({"unit":")", get_unit_name(digit_in_unit->unit.kind),
                     R"(","index":)", digit_in_unit->unit.index + 1U, R"(,"digit":)",
                     digit_in_unit->digit);
    } else {
        append_cell(output += R"({"cell":)", std::get<sudoku::CellIndex>(constraint));
    }
    output += '}';
}

void append_step(std::string& output, const sudoku::Step& step) {
    output += R"({"technique":")";
    // Convert the name to snake case, such as `x_wing`.
    for (const char letter : get_technique_name(step.technique)) {
        constexpr char lower_case_bit = 'a' ^ 'A';
        output += letter == ' ' || letter == '-' ? '_' : static_cast<char>(letter | lower_case_bit);
    }
    append_array(output += R"(","cells":)", step.cells, append_cell);
    append_array(output += R"(,"digits":)", step.digits, append_digit);
    output += R"(,"place":)";
    if (step.place) {
        append_candidate(output, *step.place);
    } else {
        output += "null";
    }
    append_array(output += R"(,"remove":)", step.remove, append_candidate);

    const auto append_if_not_empty = [&output](const char* key, const auto& items,
                                               auto append_item) {
        if (!items.empty()) {
            append_parts(output, ",\"", key, "\":");
            append_array(output, items, append_item);
        }
    };
    append_if_not_empty("extras", step.extras, append_candidate);
    append_if_not_empty("related_cells", step.related_cells, append_cell);
    append_if_not_empty("related_digits", step.related_digits, append_digit);
    append_if_not_empty("nodes", step.nodes, append_candidate);
    append_if_not_empty("branches", step.branches, append_branch);
    append_if_not_empty("chain", step.chain, append_link);
    if (step.dead_end) {
        append_constraint(output += R"(,"dead_end":)", *step.dead_end);
    }
    output += '}';
}

/// Appends `{"kind":`, `members`, the member `"cells"` and `},`. `members` are JSON text.
[[gnu::flatten]] void append_json_fault(std::string& output, FaultKind kind,
                                        std::span<const std::uint8_t> cells,
                                        const auto&... members) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"no_answer", "broken_answer", "has_solution", "wrong_entry", "no_solution",
         "many_solutions", "redundant_clue", "rating_out_of_range", "repeat", "empty",
         "changed_clue"});
    append_parts(output, R"({"kind":")", names[std::to_underlying(kind)], '"', members...,
                 R"(,"cells":)");
    append_array(output, cells, append_cell);
    output += "},";
}

} // namespace

void append_json_faults(std::string& output, const EvaluatedRecord& record) {
    for (const auto& [kind, cells, unit] : list_faults(record)) {
        if (kind == FaultKind::broken_answer) {
            append_json_fault(output, kind, {}, R"(,"cause":)", quote_json(record.get_cause()));
        } else if (kind == FaultKind::repeat) {
            append_json_fault(output, kind, cells, R"(,"unit":")", get_unit_name(unit.kind),
                              R"(","index":)", unit.index + 1U, R"(,"digit":)",
                              record.get_faulty_grid()[cells[0]]);
        } else if (kind == FaultKind::changed_clue) {
            for (const std::uint8_t& cell : cells) {
                append_json_fault(output, kind, {&cell, 1}, R"(,"clue":)",
                                  record.get_puzzle()[cell], R"(,"digit":)",
                                  record.get_grid()[cell]);
            }
        } else {
            append_json_fault(output, kind, cells);
        }
    }
    output.pop_back(); // the last comma
}

void append_json_score(std::string& output, CellScore score) {
    append_parts(output, R"(,"cells":{"right":)", score.correct_count, R"(,"blank":)",
                 score.empty_cell_count, '}');
}

void append_json_steps(std::string& output, std::span<const sudoku::Step> steps) {
    append_array(output, steps, append_step);
}

} // namespace cli
