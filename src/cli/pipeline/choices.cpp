#include "pipeline/choices.hpp"

#include "input/inference.hpp"
#include "text/characters.hpp"

#include <map>
#include <ranges>

namespace cli {
namespace {

constexpr std::size_t max_scored_document_count = 1000;
constexpr std::size_t max_scored_choice_count = 16;

/// The kinds of field, in the order of the list.
enum class Rank : std::uint8_t { response_name, mixed_attempts, no_attempts, always_true };

struct ScoredChoice : ColumnChoice {
    Totals totals;

    [[nodiscard]] std::uint64_t get_wrong_count() const {
        return totals.false_count - totals.unanswered_count;
    }
    [[nodiscard]] bool is_always_true() const {
        return totals.true_count > 0 && get_wrong_count() == 0;
    }
    [[nodiscard]] bool has_attempts() const {
        return totals.true_count + get_wrong_count() > 0 || answer.summary.is_grid_like();
    }
    [[nodiscard]] Rank get_rank() const {
        if (answer.name_class == NameClass::response) {
            return Rank::response_name;
        }
        if (is_always_true()) {
            return Rank::always_true;
        }
        return has_attempts() ? Rank::mixed_attempts : Rank::no_attempts;
    }
};

/// Returns the first `max_count` of `items`, in the order of their keys. Equal keys keep their
/// order.
template <class Item>
std::vector<Item> sort_by_key(const std::vector<Item>& items, auto get_key, std::size_t max_count) {
    std::multimap<std::array<std::uint64_t, 3>, const Item*> sorted_items;
    for (const Item& item : items) {
        sorted_items.emplace(get_key(item), &item);
    }
    std::vector<Item> result;
    for (const Item* const item : sorted_items | std::views::values | std::views::take(max_count)) {
        result.push_back(*item);
    }
    return result;
}

std::string format_columns(const ColumnChoice& choice) {
    const auto is_safe_in_shell = [](char byte) {
        return is_letter(byte) || is_digit(byte) || std::string_view("_.,-").contains(byte);
    };
    const std::string text = format_list(choice.columns, ",");
    return std::ranges::all_of(text, is_safe_in_shell) ? text : '\'' + text + '\'';
}

std::string format_score(const ScoredChoice& choice) {
    const Totals& totals = choice.totals;
    std::string text;
    for (const auto& [count, noun] :
         {std::pair(totals.true_count, "true"),
          {choice.get_wrong_count(), "false"},
          {totals.unanswered_count, "without a grid"},
          {totals.error_count, totals.error_count == 1 ? "error" : "errors"}}) {
        text += count == 0 ? "" : concatenate(text.empty() ? "" : ", ", count, " ", noun);
    }
    return choice.get_rank() == Rank::always_true ? text + ": perhaps the reference" : text;
}

/// Adds the fields of the first documents of `file` to `fields`, and returns the document count.
std::size_t read_fields(InputFile& file, FieldList& fields) {
    const InputBuffer::Checkpoint checkpoint(file.input);
    std::size_t count = 0;
    try {
        for (const auto& document : read_documents(file.input, file.format)) {
            if (document) {
                fields.add_document(*document);
            }
            if (++count == max_scored_document_count) {
                break;
            }
        }
    } catch (const RecordError&) {
        ++count; // the scores include this error
    }
    return count;
}

} // namespace

std::string describe_choices(InputFile& file, InputOptions options, const Scorer& score) {
    FieldList fields;
    const std::size_t document_count = read_fields(file, fields);
    // Each choice takes a pass over the documents, so only the likeliest are scored. `~` inverts an
    // order.
    const auto get_priority = [](const ColumnChoice& choice) {
        return std::array<std::uint64_t, 3>{!choice.answer.summary.is_grid_like(),
                                            !is_answer_or_response(choice.answer.name_class),
                                            ~choice.answer.max_text_size};
    };
    std::vector<ScoredChoice> choices;
    options.max_document_count = max_scored_document_count;
    for (const ColumnChoice& choice : sort_by_key(list_column_choices(fields.groups, options),
                                                  get_priority, max_scored_choice_count)) {
        if (choice.columns.size() == 1 && options.requires_own_puzzle()) {
            return format_message(std::string("no field has a puzzle: ") + missing_puzzle_advice);
        }
        options.columns = choice.columns;
        choices.push_back({choice, score(options)});
    }
    const bool has_mixed_attempts = std::ranges::any_of(choices, [](const ScoredChoice& choice) {
        return choice.has_attempts() && !choice.is_always_true();
    });
    std::erase_if(choices, [&](const ScoredChoice& choice) {
        return !choice.has_attempts() && !is_answer_or_response(choice.answer.name_class) &&
               has_mixed_attempts;
    });
    const auto get_position = [](const ScoredChoice& choice) {
        return std::array<std::uint64_t, 3>{std::to_underlying(choice.get_rank()),
                                            ~choice.totals.true_count,
                                            ~choice.answer.max_text_size};
    };
    choices = sort_by_key(choices, get_position, max_scored_choice_count);

    std::size_t width = 0;
    for (const ScoredChoice& choice : choices) {
        width = std::max(width, format_columns(choice).size());
    }
    std::string text;
    for (const ScoredChoice& choice : choices) {
        if (const Totals& totals = choice.totals;
            text.empty()) { // a sole document may hold a list of records
            const std::uint64_t count =
                document_count > 1 ? document_count
                                   : totals.true_count + totals.false_count + totals.error_count;
            text = "In the first " + format_count(count, "record") + ":\n";
        }
        const std::string columns = format_columns(choice);
        append_parts(text, "  --columns ", columns, std::string(width + 4 - columns.size(), ' '),
                     format_score(choice), '\n');
    }
    return text;
}

} // namespace cli
