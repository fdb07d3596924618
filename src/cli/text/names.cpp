#include "text/names.hpp"

#include "io/scan.hpp"
#include "sudoku/grid.hpp"
#include "text/characters.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>

namespace cli {
namespace {

/// Removes the last word from `text` and returns it. A word has only letters, and `modelAnswer` is
/// two words.
std::string_view pop_word(std::string_view& text) {
    while (!text.empty() && !is_letter(text.back())) {
        text.remove_suffix(1);
    }
    std::size_t begin = text.size();
    while (begin > 0 && is_letter(text[begin - 1]) &&
           (begin == text.size() || !is_upper(text[begin]) || is_upper(text[begin - 1]))) {
        --begin;
    }
    const std::string_view word = text.substr(begin);
    text = text.substr(0, begin);
    return word;
}

/// Removes a final `s` from a word of four or more letters, so `replies` becomes `replie`. The word
/// lists below contain such stems.
std::string_view remove_final_s(std::string_view word) {
    return word.substr(0, word.size() - (word.size() > 3 && to_lower(word.back()) == 's' ? 1 : 0));
}

bool is_grid_word(std::string_view word) {
    return equals_any_ignoring_case(remove_final_s(word), {"grid", "board", "sudoku"});
}

NameClass classify_word(std::string_view word) {
    word = remove_final_s(word);
    if (equals_any_ignoring_case(word, {"puzzle", "quiz", "quizze", "question", "problem", "prompt",
                                        "clue", "given", "initial", "input"})) {
        return NameClass::puzzle;
    }
    if (equals_any_ignoring_case(word, {"response", "prediction", "pred", "resp", "generation",
                                        "generated", "reply", "replie", "submission", "attempt",
                                        "gues", "guesse", "assistant"})) {
        return NameClass::response;
    }
    if (equals_any_ignoring_case(
            word, {"solution", "answer", "ans", "output", "completion", "target", "ideal"})) {
        return NameClass::answer;
    }
    return equals_any_ignoring_case(word, {"id", "ids", "name", "student", "file", "model"})
               ? NameClass::identifier
               : NameClass::none;
}

NameClass classify_title_word(std::string_view word) {
    if (word.size() < 3) { // shorter than every word below
        return NameClass::none;
    }
    if (equals_any_ignoring_case(word, {"original", "unsolved"}) ||
        classify_word(word) == NameClass::puzzle) {
        return NameClass::puzzle;
    }
    return equals_any_ignoring_case(word, {"state", "solved"}) ||
                   is_answer_or_response(classify_word(word))
               ? NameClass::answer
               : NameClass::none;
}

/// The messages of a solver that crashed or gave up.
constexpr auto aborted_run_phrases = std::to_array<std::string_view>(
    {"give up", "not finish", "out of time", "time limit exceeded", "segmentation fault",
     "exception in thread", "panicked at", "terminate called"});

/// Returns true if one of the lower-case `phrases` occurs at the start of a word.
bool contains_phrase(std::string_view text, std::span<const std::string_view> phrases) {
    constexpr std::size_t min_phrase_size = 7;
    for (std::size_t offset = 0; offset + min_phrase_size <= text.size(); ++offset) {
        if (is_letter(text[offset]) && (offset == 0 || !is_letter(text[offset - 1]))) {
            const char initial = to_lower(text[offset]);
            for (const std::string_view phrase : phrases) {
                if (phrase[0] == initial &&
                    starts_with_ignoring_case(text.substr(offset), phrase)) {
                    return true;
                }
            }
        }
    }
    return false;
}

std::string_view trim_sentence(std::string_view text) {
    text = trim_spaces(text);
    return text.substr(0, text.find_last_not_of(".!") + 1);
}

std::string_view remove_label(std::string_view text) {
    return trim_spaces(text.substr(text.rfind(':') + 1));
}

} // namespace

bool is_reference_word(std::string_view word) {
    return equals_any_ignoring_case(word, {"expected", "reference", "ref", "correct", "gold",
                                           "truth", "ground_truth", "target", "ideal"});
}

NameClass classify_name(std::string_view name) {
    std::string_view word = pop_word(name);
    while (is_grid_word(word) ||
           equals_any_ignoring_case(remove_final_s(word),
                                    {"text", "content", "string", "str", "message"})) {
        word = pop_word(name);
    }
    const NameClass name_class = classify_word(word);
    while (is_answer_or_response(name_class) && !name.empty()) {
        word = pop_word(name);
        if (is_reference_word(word)) {
            return NameClass::answer;
        }
        if (equals_any_ignoring_case(word, {"model", "llm", "raw"})) {
            return NameClass::response;
        }
    }
    return name_class;
}

bool is_name_of_turns(std::string_view name) {
    return equals_any_ignoring_case(
        remove_final_s(pop_word(name)),
        {"turn", "round", "step", "attempt", "conversation", "history"});
}

NameClass classify_title(std::string_view title) {
    if (title.contains(" to solve") || title.contains(" to be solved")) {
        return NameClass::puzzle;
    }
    const NameClass last_word_class = classify_title_word(pop_word(title));
    NameClass first_word_class = last_word_class;
    NameClass highest_precedence_class = last_word_class;
    for (std::string_view word; !(word = pop_word(title)).empty();) {
        // Ignore `generated` unless it is the last word: "Generated puzzle" introduces a puzzle.
        first_word_class = equals_any_ignoring_case(word, {"generated"})
                               ? NameClass::none
                               : classify_title_word(word);
        highest_precedence_class = std::max(highest_precedence_class, first_word_class);
    }
    // "Puzzle solution" introduces an answer, but "Puzzle (solved below)" introduces a puzzle.
    return first_word_class == NameClass::puzzle && last_word_class != NameClass::answer
               ? NameClass::puzzle
               : highest_precedence_class;
}

ShortTitle parse_short_title(std::string_view text) {
    const auto* const word_begin = std::ranges::find_if(text, is_letter);
    const auto* const word_end = std::find_if_not(word_begin, text.end(), is_letter);
    const auto* const number_begin = std::find_if(word_end, text.end(), is_digit);
    const auto* const number_end = std::find_if_not(number_begin, text.end(), is_digit);
    const auto is_alphanumeric = [](char byte) {
        return is_letter(byte) || is_digit(byte) || !is_ascii(byte);
    };
    const bool is_word_and_optional_number =
        word_begin != word_end && std::ranges::count_if(text, is_alphanumeric) ==
                                      (word_end - word_begin) + (number_end - number_begin);
    return is_word_and_optional_number
               ? ShortTitle{{word_begin, word_end}, {number_begin, number_end}}
               : ShortTitle{};
}

bool is_title_word(std::string_view word) {
    return is_grid_word(word) || classify_title_word(word) != NameClass::none;
}

bool is_column_or_box_label(std::string_view label) {
    const auto is_column_or_box_word = [](std::string_view word) {
        return equals_any_ignoring_case(
            remove_final_s(word),
            {"column", "col", "box", "boxe", "block", "subgrid", "square", "region"});
    };
    if (label.contains("<|")) {
        return false; // a model's special token, such as `<|begin_of_box|>`
    }
    const bool has_number = std::ranges::any_of(label, is_digit);
    const std::string_view last_word = pop_word(label);
    const bool may_be_ordinary_noun =
        !has_number &&
        equals_any_ignoring_case(last_word, {"block", "box", "square"}); // as in "a code block"
    if ((is_column_or_box_word(last_word) && !may_be_ordinary_noun) ||
        (std::ranges::none_of(label, is_letter) &&
         equals_any_ignoring_case(last_word, {"c", "b"}))) {
        return true;
    }
    std::string_view first_word = last_word;
    for (std::string_view word; !(word = pop_word(label)).empty();) {
        first_word = word;
    }
    return is_column_or_box_word(first_word);
}

bool is_no_answer_message(std::string_view line) {
    static constexpr auto phrases = std::to_array<std::string_view>(
        {"no solution", "no answer", "could not", "couldn't", "cannot solve", "can't solve",
         "cannot be solved", "unable to", "not solvable", "is unsolvable", "not exist",
         "invalid puzzle", "solution not found"});
    const std::string_view sentence = trim_sentence(line);
    const auto is_prefix = std::bind_front(starts_with_ignoring_case, sentence);
    return equals_any_ignoring_case(sentence,
                                    {"multiple", "error", "none", "null", "false", "-1", "n/a"}) ||
           equals_any_ignoring_case(
               remove_label(sentence),
               {"unsolvable", "failed", "timeout", "impossible", "unsat", "killed", "skipped"}) ||
           is_prefix("error:") || is_prefix("panic:") || is_prefix("traceback") ||
           is_prefix("timed out") || contains_phrase(sentence, phrases) ||
           contains_phrase(sentence, aborted_run_phrases);
}

bool claims_no_solution(std::string_view text) {
    static constexpr auto phrases = std::to_array<std::string_view>(
        {"no solution", "no valid solution", "no possible solution", "unsolvable", "not solvable",
         "cannot be solved", "can't be solved", "impossible to solve", "not have a solution",
         "doesn't have a solution", "not have a valid solution", "solution does not exist",
         "solution not found"});
    static constexpr auto hedges =
        std::to_array<std::string_view>({"whether", "if it has", "not unsolvable"});
    static constexpr auto abort_words = std::to_array<std::string_view>(
        {"timed out", "timeout", "time limit", "traceback", "gave up"});
    constexpr std::size_t max_conclusion_size = 1000; // earlier text may only consider the case
    std::string conclusion(text.substr(text.size() - std::min(text.size(), max_conclusion_size)));
    std::erase(conclusion, '*'); // Markdown emphasis
    text = trim_sentence(conclusion);
    bool has_claim = equals_any_ignoring_case(remove_label(text), {"impossible", "unsat"});
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = find_any(text, begin, '.', '\n');
        const std::string_view sentence = text.substr(begin, end - begin);
        has_claim |= contains_phrase(sentence, phrases) && !contains_phrase(sentence, hedges);
    }
    return has_claim && !contains_phrase(text, aborted_run_phrases) &&
           !contains_phrase(text, abort_words);
}

bool is_comment(std::string_view line) {
    line = trim_spaces(line);
    if (!line.starts_with('#') && !line.starts_with("//")) {
        return false;
    }
    const std::string_view first_field = line.substr(0, line.find_first_of(",;\t|"));
    const std::size_t rest_size = line.size() - first_field.size();
    const bool is_table_row = (rest_size > 0 && (is_digit_sequence(first_field.substr(1)) ||
                                                 (first_field == "#" && !line.contains(' ')))) ||
                              (rest_size > sudoku::cell_count && !first_field.contains(' ') &&
                               first_field.size() < sudoku::cell_count);
    return !is_table_row &&
           !equals_any_ignoring_case(
               first_field, {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"});
}

bool is_markdown_separator_line(std::string_view line) {
    return line.contains('-') && line.find_first_not_of("|-:+ \r\n") == std::string_view::npos;
}

bool is_code_fence(std::string_view line) { return trim_spaces(line).starts_with("```"); }

} // namespace cli
