#include "output/json_members.hpp"

#include "output/append.hpp"
#include "output/names.hpp"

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

/// Appends `{"kind":`, `json_fragments`, the member `"cells"` and `},`. `json_fragments` are JSON
/// text: the value of `"kind"`, followed by any other members.
void append_json_fault(std::string& output, std::span<const std::uint8_t> cells,
                       const auto&... json_fragments) {
    append_parts(output, R"({"kind":)", json_fragments..., R"(,"cells":)");
    append_array(output, cells, append_cell);
    output += "},";
}

} // namespace

void append_json_faults(std::string& output, const EvaluatedRecord& record) {
    if (record.get_status() == RecordStatus::no_answer) {
        append_json_fault(output, {}, R"("no_answer")");
    } else if (record.get_status() == RecordStatus::broken_answer) {
        append_json_fault(output, {}, R"("broken_answer","cause":)",
                          quote_json(record.failure->error.message));
    } else if (record.has_flaw(no_solution | many_solutions | redundant_clue)) {
        std::string_view kind = "redundant_clue";
        if (record.has_flaw(no_solution)) {
            kind = record.has_hint(sudoku::Hint::Kind::wrong_entry) ? "wrong_entry" : "no_solution";
        } else if (record.has_flaw(many_solutions)) {
            kind = "many_solutions";
        }
        append_json_fault(output, record.results.fault_cells[record.index], '"', kind, '"');
    }
    if (record.has_flaw(rating_out_of_range)) {
        append_json_fault(output, {}, R"("rating_out_of_range")");
    }
    for (const sudoku::Repeat& repeat : record.find_repeats()) {
        append_json_fault(output, repeat.cells, R"("repeat","unit":")", get_unit_name(repeat.unit),
                          R"(","index":)", repeat.index + 1U, R"(,"digit":)", repeat.digit);
    }
    if (record.has_flaw(sudoku::unfinished)) {
        append_json_fault(output, sudoku::find_empty_cells(record.get_grid()), R"("empty")");
    }
    if (record.has_flaw(sudoku::changed_clue)) {
        for (const std::uint8_t& cell : record.find_changed_clues()) {
            append_json_fault(output, {&cell, 1}, R"("changed_clue","clue":)",
                              record.get_puzzle()[cell], R"(,"digit":)", record.get_grid()[cell]);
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
