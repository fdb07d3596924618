// Classifies field names, titles (lines above a grid) and labels (text before a row's cells) by
// their English words, and recognises comment lines.
#pragma once

#include <cstdint>
#include <string_view>

namespace cli {

/// The kind of data that a name denotes. The order matters: callers compare values with `>=`.
enum class NameClass : std::uint8_t {
    none,
    identifier,
    puzzle,
    answer,   ///< a name such as `solution`: a submitted attempt or the reference solution
    response, ///< a name such as `model_answer`: always a submitted attempt
};

constexpr bool is_answer_or_response(NameClass name_class) {
    return name_class >= NameClass::answer;
}

/// Returns true for a word such as `gold` or `expected`, which marks a reference solution.
bool is_reference_word(std::string_view word);

/// Classifies a field name or dotted path by its last word, ignoring trailing generic words such as
/// `grid`. A preceding word can switch between `answer` and `response`: `gold_response` is
/// `answer`, and `model_answer` is `response`.
NameClass classify_name(std::string_view name);

/// Returns `puzzle` or `answer` for the grid that `title` introduces, or `none` if that is unknown.
NameClass classify_title(std::string_view title);

/// A title that is one word and an optional number, such as `Grid 2:`.
struct ShortTitle {
    std::string_view word;   ///< empty if the text is not such a title
    std::string_view number; ///< empty if there is none
};

ShortTitle parse_short_title(std::string_view text);

/// Returns true for a word such as `Grid` or `Solution`.
bool is_title_word(std::string_view word);

/// Returns true if a list named `name` holds the turns of one conversation, and not independent
/// samples.
bool is_name_of_turns(std::string_view name);

/// Returns true for a label such as `Column 3`, `Box` or `C3`.
bool is_column_or_box_label(std::string_view label);

/// Returns true for a message that a solver prints instead of an answer, such as `No solution` or
/// `Killed`.
bool is_no_answer_message(std::string_view line);

/// Returns true if the end of `text` says that the puzzle has no solution, and not that the solver
/// crashed or gave up.
bool claims_no_solution(std::string_view text);

/// Returns true for a `#` or `//` comment. A table row whose first field is `#`, `#1` or `//host/a`
/// is data, and so is a spreadsheet error such as `#N/A`.
bool is_comment(std::string_view line);

bool is_code_fence(std::string_view line);
bool is_markdown_separator_line(std::string_view line);

/// Returns true if `byte` is the first byte of `#`, `//` or a code fence.
constexpr bool may_start_comment_or_code_fence(char byte) {
    return byte == '#' || byte == '/' || byte == '`';
}

} // namespace cli
