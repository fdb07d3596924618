#include "text/row.hpp"

#include "text/characters.hpp"
#include "text/names.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

bool is_bullet(const Token& token) { return equals_any_ignoring_case(token.text, {"-", "*", "+"}); }

/// Sets `line.label` from `tokens`. Sets `line.kind` to `words` if the label names a column or box.
void set_label(std::string_view text, std::span<const Token> tokens, Line& line) {
    line.label = parse_label(text, tokens);
    if (line.label.kind == LabelKind::words &&
        is_column_or_box_label(trim_spaces(text.substr(0, line.label.byte_count)))) {
        line.kind = LineKind::words;
    }
}

} // namespace

std::span<const Token> get_tokens_before(std::span<const Token> tokens, std::string_view part) {
    const auto is_before = [part](const Token& token) { return token.text.data() < part.data(); };
    return {tokens.begin(), std::ranges::partition_point(tokens, is_before)};
}

Separators get_delimiter_style(char delimiter) {
    switch (delimiter) {
    case ',': return separator::comma;
    case ';': return separator::semicolon;
    case '|': return separator::bar;
    default: return 0;
    }
}

RowLabel parse_label(std::string_view text, std::span<const Token> tokens) {
    if (tokens.empty()) {
        return {};
    }
    const std::size_t label_size = get_offset(text, tokens.back().text) + tokens.back().text.size();
    std::size_t letter_hash = 0;
    std::size_t letter_count = 0;
    std::size_t digit_count = 0;
    std::size_t row_index = 0;
    std::array<char, 4> letters{}; // enough for `row` and `line`
    for (const char byte : text.substr(0, label_size)) {
        if (is_digit(byte)) {
            row_index = to_cell_value(byte);
            ++digit_count;
        } else if (is_letter(byte)) {
            letter_hash = letter_hash * 31 + static_cast<unsigned char>(byte);
            letters[letter_count++ % letters.size()] = to_lower(byte);
        }
    }
    if (tokens.size() == 1 && tokens[0].has_digit && tokens[0].has_cell_count(1)) { // such as `1.0`
        row_index = tokens[0].cell;
        digit_count = 1;
    }
    // If `letter_count` exceeds `letters.size()`, `label_letters` is arbitrary, and the label is
    // not a row index: both conditions for an index below require `letter_count <= 4`.
    const std::string_view label_letters(letters.data(),
                                         letter_count <= letters.size() ? letter_count : 1);
    if (letter_count == 0 && digit_count == 0) {
        return {std::ranges::any_of(tokens, is_bullet) ? LabelKind::bullet : LabelKind::none};
    }
    // In `[1, 2, ...` the first number is a cell. In `[1,]`, which the R language prints, it is a
    // row index.
    const bool is_first_array_element = text.substr(0, label_size).contains('[') &&
                                        text.substr(label_size).starts_with(',') &&
                                        !text.substr(label_size).starts_with(",]");
    if (digit_count == 1 && letter_count <= 4 && !is_first_array_element &&
        (label_letters.empty() || equals_any_ignoring_case(label_letters, {"r", "row", "line"}))) {
        return {LabelKind::index, row_index, label_size};
    }
    const bool is_variable = trim_spaces(text.substr(label_size)).starts_with('=');
    if (digit_count == 0 && letter_count == 1 && label_letters[0] <= 'j' && !is_variable) {
        // J has the same index as I, because some grids skip the letter I, which resembles 1.
        return {LabelKind::index,
                std::min(static_cast<std::size_t>(label_letters[0] - 'a'), side - 1), label_size};
    }
    return {LabelKind::words, letter_hash, label_size};
}

Separators get_separator_style(std::span<const Token> tokens) {
    Separators separators = 0;
    for (const Token& token : tokens | std::views::drop(1)) {
        separators |= token.preceding_separators;
    }
    return separators & (separator::style_mask | separator::empty_field);
}

std::optional<DelimitedFields> find_fields(std::string_view text, std::size_t min_count) {
    for (const char delimiter : {',', ';', '\t', '|'}) {
        if (count_occurrences(text, delimiter) + 1 < min_count) {
            continue;
        }
        std::string_view fields = text;
        // The `[` or `{` of a list must precede the first comma. Leading commas, as in `,[1,2`, are
        // ignored.
        const std::size_t first_comma = text.find(',', text.find_first_not_of(" ,"));
        const std::size_t list_begin = text.substr(0, first_comma).find_first_of("[{");
        const std::size_t list_end = text.find_last_of("]}");
        if (delimiter == '|' && trim_spaces(text).starts_with('|')) {
            fields = trim_spaces(text).substr(1);
            fields.remove_suffix(fields.ends_with('|') ? 1 : 0);
        } else if (delimiter == ',' && list_end != std::string_view::npos &&
                   list_begin < list_end) {
            fields = text.substr(list_begin, list_end - list_begin);
        }
        if (const std::size_t count = count_occurrences(fields, delimiter) + 1;
            count >= min_count) {
            return DelimitedFields{fields, delimiter, count};
        }
    }
    return std::nullopt;
}

bool is_column_header(const DelimitedFields& fields, std::span<const Token> tokens) {
    if (fields.field_count <= side || tokens.size() < side || tokens.size() > side + 1) {
        return false;
    }
    const auto is_word_or_next_number = [](const Token& left, const Token& right) {
        return right.is_word() || right.cell == left.cell + 1;
    };
    return std::ranges::all_of(tokens.last(side) |
                                   std::views::pairwise_transform(is_word_or_next_number),
                               std::identity{});
}

bool parse_delimited_row(std::string_view text, const DelimitedFields& fields,
                         std::span<const Token> tokens, bool expects_label, Line& line) {
    std::string_view rest = fields.text;
    std::span<const Token> label = get_tokens_before(tokens, rest);
    std::size_t field_count = fields.field_count;
    if (field_count > side && label.empty()) { // the first field may be a label
        const std::string_view after_label = rest.substr(rest.find(fields.delimiter) + 1);
        const auto first_field = get_tokens_before(tokens, after_label);
        const bool field_count_implies_label =
            field_count == side + 1 &&
            (trim_spaces(text).starts_with('|') ||
             !trim_spaces(rest.substr(rest.rfind(fields.delimiter) + 1)).empty());
        if (parse_label(text, first_field).kind == LabelKind::index &&
            (expects_label || field_count_implies_label || first_field[0].is_word())) {
            label = first_field;
            rest = after_label;
            --field_count;
        }
    }
    const std::size_t expected_cell_count = field_count >= cell_count ? cell_count : side;
    line.cells.assign(expected_cell_count, sudoku::empty_cell);
    std::size_t index = 0;
    for (bool is_first = true; const Token& token : tokens.subspan(label.size())) {
        const std::size_t offset = get_offset(rest, token.text);
        if (offset >= rest.size()) {
            break; // after the closing bracket
        }
        const std::size_t delimiter_count =
            count_occurrences(rest.substr(0, offset), fields.delimiter);
        index += delimiter_count;
        if (!token.has_cell_count(1) || index >= expected_cell_count ||
            (delimiter_count == 0 && !is_first)) {
            return false;
        }
        line.cells[index] = token.cell;
        rest.remove_prefix(offset);
        is_first = false;
    }
    line.kind = expected_cell_count == side ? LineKind::row : LineKind::grids;
    line.style = {get_delimiter_style(fields.delimiter), 1};
    set_label(text, label, line);
    return true;
}

bool parse_grouped_row(std::string_view text, std::span<const Token> tokens, Line& line) {
    for (const std::size_t cells_per_token : {1UZ, 3UZ, side}) {
        const std::span<const Token> run =
            find_run(tokens, cells_per_token, side / cells_per_token);
        if (run.empty()) {
            continue;
        }
        const bool is_three_rows = run.size() * cells_per_token == 3 * side;
        const auto cells = is_three_rows ? run : run.last(side / cells_per_token);
        const auto prefix = get_tokens_before(tokens, cells.front().text);
        const auto suffix = tokens.subspan(prefix.size() + cells.size());
        // Returns true if `neighbor`, the token just before or after the row, is a number, and none
        // of `boundary_separators` lies between it and the row.
        const auto is_surplus_cell = [](const Token& neighbor, Separators separators_between) {
            constexpr Separators boundary_separators =
                separator::label_end | separator::comment | separator::opening_bracket;
            return !neighbor.is_word() && neighbor.has_digit &&
                   (separators_between & boundary_separators) == 0;
        };
        line.kind = is_three_rows ? LineKind::three_rows : LineKind::row;
        set_label(text, prefix, line);
        const bool has_text_label = line.label.kind == LabelKind::words;
        const std::size_t max_label_token_count = line.label.kind == LabelKind::none ? 0 : 2;
        if (run.size() > cells.size() + max_label_token_count ||
            (has_text_label &&
             is_surplus_cell(prefix.back(), cells.front().preceding_separators)) ||
            (!suffix.empty() && is_surplus_cell(suffix[0], suffix[0].preceding_separators))) {
            return line.kind == LineKind::words;
        }
        line.has_trailing_words = !suffix.empty() && suffix[0].is_word() &&
                                  (suffix[0].preceding_separators & separator::comment) == 0;
        if (has_text_label && line.has_trailing_words) {
            line.kind = LineKind::words;
        }
        line.cells.resize(cells.size() * cells_per_token);
        copy_cells(cells, cells_per_token, line.cells.data());
        line.style = {get_separator_style(cells), cells_per_token};
        return true;
    }
    return false;
}

bool parse_fixed_width_row(std::string_view text, std::span<const Token> tokens, Line& line) {
    if (count_occurrences(text, '|') != 4) {
        return false;
    }
    // Four bars enclose three boxes of equal width. A token's offset determines its cell index.
    const std::string_view boxes = text.substr(text.find('|') + 1);
    const std::size_t box_width = boxes.find('|');
    const std::size_t box_stride = box_width + 1;
    if (box_width < 3 || boxes.find('|', box_stride) != box_stride + box_width ||
        boxes.rfind('|') != 2 * box_stride + box_width) {
        return false;
    }
    const std::span<const Token> label = get_tokens_before(tokens, boxes);
    line.cells.assign(side, sudoku::empty_cell);
    std::size_t min_next_cell_index = 0;
    for (const Token& token : tokens.subspan(label.size())) {
        const std::size_t offset = get_offset(boxes, token.text);
        const std::size_t index = offset / box_stride * 3 + offset % box_stride * 3 / box_width;
        const std::size_t cells_per_token = box_width == 3 ? token.text.size() : 1;
        if (token.text.size() != cells_per_token || !token.is_all_cell_symbols ||
            index < min_next_cell_index || index >= side) {
            return false;
        }
        copy_cells({&token, 1}, cells_per_token, &line.cells[index]);
        min_next_cell_index = index + cells_per_token;
    }
    line.kind = tokens.empty() ? LineKind::delimiters_only : LineKind::row;
    line.style = {separator::bar, box_width == 3 ? 3UZ : 1UZ};
    set_label(text, label, line);
    return true;
}

} // namespace cli
