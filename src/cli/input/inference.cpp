// A *candidate field* (unrelated to a cell's candidate digits) is a field whose content or name
// suggests that it holds the puzzle or the answer. A *reference* is a known solution, and a
// *response* is the answer that the user wants to check. A field named like `solution` may hold
// either.
#include "input/inference.hpp"

#include "text/characters.hpp"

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
    const bool is_truncated_grid =
        field.sample_text.size() >= sudoku::side && is_digit_sequence(field.sample_text);
    return is_grid_like(field) ||
           (has_answer_name(field) && (!has_number_or_boolean(field) || is_truncated_grid)) ||
           (has_puzzle_name(field) &&
            (field.sample_text.empty() ||
             equals_any_ignoring_case(field.sample_text, {"N/A", "#N/A", "NA", "null", "None"})));
}

/// Returns true if `field` is one of these:
/// - a field that `--id` or `--group-by` names;
/// - a number or a Boolean, unless it has an answer's name;
/// - a `NameClass::identifier` field whose value is neither a grid nor a sentence.
bool is_metadata(const FieldGroup& field, const InputOptions& options) {
    const auto matches_field = [&field](const std::string& path) {
        return equals_ignoring_case(field.path, path) || field.path.ends_with('.' + path);
    };
    if (std::ranges::any_of(options.id_fields, matches_field) ||
        std::ranges::any_of(options.group_fields, matches_field)) {
        return true;
    }
    if (has_number_or_boolean(field)) {
        return !has_answer_name(field);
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
    if (has_unfinished_grid(second) && first.summary.grid == second.summary.grid &&
        !has_answer_name(second) && !second.summary.has_any_full_grid) {
        return false; // the puzzle is stored twice
    }
    if (has_puzzle_name(first) || (is_digit_sequence(first.path) &&
                                   is_digit_sequence(second.path) && !has_answer_name(second))) {
        return !has_full_grid(first) || !has_unfinished_grid(second);
    }
    // A full grid that is not named as a puzzle may be a reference solution.
    return has_answer_name(second) ? !has_full_grid(first)
                                   : is_plausible_pair(first.summary, second.summary);
}

std::string get_printed_path(const FieldGroup& field) {
    return field.path.empty() ? "*" : field.path;
}

FieldGroups list_field_groups(const Document& document) {
    FieldList list;
    list.add_document(document);
    return std::move(list.groups);
}

/// Under `--grade`: returns true unless `answer` may be a reference, while the response is in
/// `puzzle`, which may be null, or in another of `fields`.
bool is_only_possible_response(const FieldGroup& answer, const FieldGroup* puzzle,
                               const FieldGroups& fields, const InputOptions& options) {
    return std::ranges::none_of(fields, [&](const FieldGroup& field) {
        if (field.path == answer.path || has_puzzle_name(field) || is_metadata(field, options)) {
            return false;
        }
        const bool is_only_puzzle = puzzle != nullptr && field.path == puzzle->path &&
                                    has_unfinished_grid(field) && !field.summary.has_any_full_grid;
        return has_answer_name(field) ||
               (answer.name_class != NameClass::response && !is_only_puzzle);
    });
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
            throw document.make_error(concatenate(
                "the fields ", quote_text(puzzle_fields[0].path), " and ", quote_text(other.path),
                " may both hold the puzzle: name only one of them 'puzzle'"));
        }
    }
    return puzzle_fields.empty() ? std::vector<std::string>{} : std::vector{puzzle_fields[0].path};
}

} // namespace

std::optional<std::vector<std::string>> infer_columns(const Document& document,
                                                      const InputOptions& options) {
    const FieldGroups fields = list_field_groups(document);
    FieldGroups candidates = filter_groups(fields, is_candidate_field);
    const auto is_null = [](const FieldGroup& field) {
        return field.summary.content == ContentKind::null;
    };
    if (std::ranges::all_of(candidates, is_null) ||
        (options.has_free_form_answers() && std::ranges::all_of(candidates, has_puzzle_name))) {
        return std::vector<std::string>{};
    }
    if (options.role == FileRole::puzzles) {
        return infer_puzzle_column(document, candidates);
    }
    if (options.grade) {
        // A prompt without a grid is the puzzle's field only if no other field is.
        std::erase_if(candidates, [](const FieldGroup& field) {
            return has_puzzle_name(field) && !is_grid_like(field);
        });
        for (const FieldGroup& field : fields | std::views::reverse) {
            if (candidates.size() == 1 && has_puzzle_name(field) && !has_number_or_boolean(field)) {
                candidates.push_back(field);
            }
        }
    }
    const bool allows_pair = options.grade || options.role == FileRole::grids;
    const bool is_pair = candidates.size() == 2 && allows_pair &&
                         try_order_puzzle_and_answer(candidates[0], candidates[1]);
    if ((!is_pair && candidates.size() > 1) ||
        (options.grade &&
         !is_only_possible_response(candidates.back(), is_pair ? candidates.data() : nullptr,
                                    fields, options))) {
        return std::nullopt;
    }
    return candidates | std::views::transform(&FieldGroup::path) | std::ranges::to<std::vector>();
}

std::vector<ColumnChoice> list_column_choices(const FieldGroups& fields,
                                              const InputOptions& options) {
    const FieldGroups candidates = filter_groups(fields, is_candidate_field);
    const FieldGroups puzzle_fields = find_puzzle_fields(candidates);
    const FieldGroups answer_fields =
        filter_groups(options.grade ? fields : candidates, [&](const FieldGroup& field) {
            // A response that quotes its puzzle resembles a prompt.
            const bool is_puzzle =
                std::ranges::contains(puzzle_fields, field.path, &FieldGroup::path) &&
                !field.summary.has_any_full_grid;
            return !is_puzzle && !has_puzzle_name(field) && !is_metadata(field, options);
        });
    const bool includes_puzzle =
        !answer_fields.empty() && !puzzle_fields.empty() && options.role == FileRole::grids;
    std::vector<ColumnChoice> choices;
    for (const FieldGroup& answer : answer_fields.empty() ? candidates : answer_fields) {
        choices.emplace_back(answer, std::vector{get_printed_path(answer)});
        if (includes_puzzle) {
            choices.back().columns.insert(choices.back().columns.begin(),
                                          get_printed_path(puzzle_fields[0]));
        }
    }
    return choices;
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
