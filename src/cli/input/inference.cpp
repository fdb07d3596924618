// A *candidate field* (unrelated to a cell's candidate digits) is a field whose content or name
// suggests that it holds the puzzle or the answer. A *reference* is a known solution, and a
// *response* is the answer that the user wants to check. A field named like `solution` may hold
// either.
#include "input/inference.hpp"

#include "text/characters.hpp"

#include <format>
#include <map>
#include <ranges>
#include <utility>

namespace cli {
namespace {

using FieldGroups = std::vector<FieldGroup>;

constexpr std::size_t max_fields_in_message = 12;

bool has_full_grid(const FieldGroup& field) {
    return field.summary.content == ContentKind::full_grid;
}
bool has_unfinished_grid(const FieldGroup& field) {
    return field.summary.content == ContentKind::unfinished_grid;
}
bool is_grid_like(const FieldGroup& field) { return field.summary.is_grid_like(); }
bool has_number_or_boolean(const FieldGroup& field) {
    return field.summary.content == ContentKind::number_or_boolean;
}
bool has_puzzle_name(const FieldGroup& field) { return field.name_class == NameClass::puzzle; }
bool has_answer_name(const FieldGroup& field) { return is_answer_or_response(field.name_class); }

bool is_candidate_field(const FieldGroup& field) {
    return is_grid_like(field) || (has_answer_name(field) && !has_number_or_boolean(field)) ||
           (has_puzzle_name(field) &&
            (field.sample_text.empty() ||
             equals_any_ignoring_case(field.sample_text, {"N/A", "#N/A", "NA", "null", "None"})));
}

/// Returns true if `field` is one of these:
/// - a field that `--id` names;
/// - a number or a Boolean, unless it may be a response;
/// - a `NameClass::identifier` field whose value is neither a grid nor a sentence.
bool is_metadata(const FieldGroup& field, const InputOptions& options) {
    const auto matches_field = [&field](const std::string& path) {
        return equals_ignoring_case(field.path, path) || field.path.ends_with('.' + path);
    };
    if (std::ranges::any_of(options.id_fields, matches_field)) {
        return true;
    }
    if (has_number_or_boolean(field)) {
        // A numeric field is metadata unless it has a response name. `attempt` and plurals such as
        // `guesses` are counters, so they are metadata too.
        return field.name_class != NameClass::response || field.path.ends_with('s') ||
               equals_ignoring_case(field.path, "attempt");
    }
    return field.name_class == NameClass::identifier && !is_grid_like(field) &&
           !is_no_answer_message(field.sample_text) && !field.sample_text.ends_with('.');
}

FieldGroups filter_groups(FieldGroups fields,
                          const std::function<bool(const FieldGroup&)>& predicate) {
    std::erase_if(fields, std::not_fn(predicate));
    return fields;
}

/// Returns the candidates that most likely hold the puzzle.
FieldGroups find_puzzle_fields(const FieldGroups& candidates) {
    const FieldGroups unfinished = filter_groups(candidates, [](const FieldGroup& field) {
        return has_unfinished_grid(field) && !has_answer_name(field);
    });
    const FieldGroups puzzle_named_fields =
        filter_groups(unfinished.empty() ? candidates : unfinished, has_puzzle_name);
    return puzzle_named_fields.empty() ? unfinished : puzzle_named_fields;
}

/// Swaps `first` and `second` if their names show that `second` is the puzzle. Returns false if
/// their names and contents do not identify a puzzle and its answer.
bool try_order_puzzle_and_answer(FieldGroup& first, FieldGroup& second) {
    if (has_answer_name(first) || has_puzzle_name(second)) {
        std::swap(first, second);
    }
    if (has_answer_name(first) || has_puzzle_name(second)) {
        return false;
    }
    if (has_puzzle_name(first) || (is_digit_sequence(first.path) &&
                                   is_digit_sequence(second.path) && !has_answer_name(second))) {
        return !has_full_grid(first) || !has_unfinished_grid(second);
    }
    // A full grid that is not named as a puzzle may be a reference solution.
    return has_answer_name(second) ? !has_full_grid(first)
                                   : is_plausible_pair(first.summary, second.summary);
}

/// Returns a sort key, which is lower if `field` is more likely to be the response.
int rank_answer(const FieldGroup& field) {
    if (field.name_class == NameClass::response) {
        return field.sample_text.empty() ? 2 : 0;
    }
    if (!field.summary.has_grid() && (field.sample_text.contains(' ') || is_grid_like(field))) {
        return 1;
    }
    return has_full_grid(field) ? 3 : 4;
}

std::string describe_value(const FieldGroup& field) {
    switch (field.summary.content) {
    case ContentKind::number_or_boolean: return "a number";
    case ContentKind::text: return "text: " + quote_text(field.sample_text);
    case ContentKind::malformed_grid: return "a malformed grid";
    case ContentKind::unfinished_grid: return "an unfinished grid";
    case ContentKind::full_grid:
        return field.name_class == NameClass::response ? "a full grid"
                                                       : "a full grid, perhaps the reference";
    default: return "empty";
    }
}

std::string quote_for_shell(const std::string& text) {
    const auto is_safe = [](char byte) {
        return is_letter(byte) || is_digit(byte) || std::string_view("_.,-").contains(byte);
    };
    return std::ranges::all_of(text, is_safe) ? text : '\'' + text + '\'';
}

std::string get_printed_path(const FieldGroup& field) {
    return field.path.empty() ? "*" : field.path;
}

/// Returns the message that lists the plausible `--columns` choices, the most likely first.
std::string format_column_choices(const FieldGroups& fields, const InputOptions& options) {
    const FieldGroups candidates = filter_groups(fields, is_candidate_field);
    const FieldGroups puzzle_fields = find_puzzle_fields(candidates);
    const FieldGroups answer_fields =
        filter_groups(options.grade ? fields : candidates, [&](const FieldGroup& field) {
            return !std::ranges::contains(puzzle_fields, field.path, &FieldGroup::path) &&
                   !has_puzzle_name(field) && !is_metadata(field, options);
        });
    const bool choices_include_puzzle =
        !answer_fields.empty() && !puzzle_fields.empty() && options.role == FileRole::grids;
    std::multimap<std::pair<int, std::ptrdiff_t>, const FieldGroup*> ranked_answers;
    for (const FieldGroup& answer : answer_fields.empty() ? candidates : answer_fields) {
        // Among equal ranks, the field with the most values is first.
        ranked_answers.emplace(
            std::pair(rank_answer(answer), -static_cast<std::ptrdiff_t>(answer.value_count)),
            &answer);
    }
    const auto listed_answers =
        ranked_answers | std::views::values | std::views::take(max_fields_in_message);

    std::vector<std::string> choices;
    for (const FieldGroup* answer : listed_answers) {
        choices.push_back(quote_for_shell(
            (choices_include_puzzle ? get_printed_path(puzzle_fields[0]) + ',' : "") +
            get_printed_path(*answer)));
    }
    const std::size_t width = std::ranges::max(choices, {}, &std::string::size).size();
    std::string message = "several fields may hold the answer; choose one:";
    for (const auto& [choice, answer] : std::views::zip(choices, listed_answers)) {
        message += std::format("\n  --columns {:{}}    {}", choice, width, describe_value(*answer));
    }
    return message;
}

/// Returns the path of the puzzle in a document of the `--puzzle` file, or no path if it has none.
std::vector<std::string> infer_puzzle_column(const Document& document,
                                             const FieldGroups& candidates) {
    FieldGroups puzzle_fields = find_puzzle_fields(candidates);
    puzzle_fields = puzzle_fields.empty() ? filter_groups(candidates, is_grid_like) : puzzle_fields;
    for (const FieldGroup& other : puzzle_fields | std::views::drop(1)) {
        // Several candidates are allowed only if each later one may be an answer to the first.
        if (!puzzle_fields[0].summary.has_grid() ||
            !is_plausible_pair(puzzle_fields[0].summary, other.summary)) {
            throw document.make_error(std::format(
                "the fields {} and {} may both hold the puzzle: name only one of them 'puzzle'",
                quote_text(puzzle_fields[0].path), quote_text(other.path)));
        }
    }
    return puzzle_fields.empty() ? std::vector<std::string>{} : std::vector{puzzle_fields[0].path};
}

} // namespace

std::vector<std::string> infer_columns(const Document& document, const InputOptions& options) {
    const FieldGroups fields = list_field_groups(document);
    FieldGroups candidates = filter_groups(fields, is_candidate_field);
    const auto is_null = [](const FieldGroup& field) {
        return field.summary.content == ContentKind::null;
    };
    if (std::ranges::all_of(candidates, is_null)) {
        return {};
    }
    if (options.role == FileRole::puzzles) {
        return infer_puzzle_column(document, candidates);
    }
    if (options.grade && std::ranges::all_of(candidates, has_puzzle_name)) {
        return {}; // a later document may have an answer field
    }
    const bool allows_pair = options.grade || options.role == FileRole::grids;
    const bool is_unambiguous =
        candidates.size() == 1 || (candidates.size() == 2 && allows_pair &&
                                   try_order_puzzle_and_answer(candidates[0], candidates[1]));
    // Under `--grade`, the answer field may hold a reference solution. Throw if it lacks a response
    // name and another field may be the response.
    const auto may_be_response = [&](const FieldGroup& field) {
        return !is_candidate_field(field) && !is_metadata(field, options);
    };
    if (!is_unambiguous || (options.grade && candidates.back().name_class != NameClass::response &&
                            std::ranges::any_of(fields, may_be_response))) {
        throw document.make_error(format_column_choices(fields, options));
    }
    return candidates | std::views::transform(&FieldGroup::path) | std::ranges::to<std::vector>();
}

std::string describe_fields(const Document& document) {
    const FieldGroups fields = list_field_groups(document);
    std::string text;
    for (const FieldGroup& field : fields | std::views::take(max_fields_in_message)) {
        text += (text.empty() ? "; the fields are " : ", ") +
                escape_text(get_printed_path(field).substr(0, 80));
    }
    return fields.size() > max_fields_in_message ? text + ", ..." : text;
}

} // namespace cli
