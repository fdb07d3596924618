#include "text/line.hpp"

#include "text/characters.hpp"
#include "text/diagnostics.hpp"
#include "text/names.hpp"
#include "text/row.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <span>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

constexpr std::size_t min_malformed_grid_cell_count = 25;
constexpr std::size_t min_clue_count = 17; // the fewest clues that give a unique solution

/// Returns true for a Markdown heading that names a grid, such as `## Puzzle 1`.
bool is_markdown_title(std::string_view text) {
    const std::size_t begin = text.find_first_not_of("# ");
    return begin != std::string_view::npos &&
           is_title_word(text.substr(begin, text.find_last_not_of("0123456789: ") + 1 - begin));
}

/// Returns true for an MD5, SHA-1 or SHA-256 hash.
bool is_hex_digest(std::string_view text) {
    return (text.size() == 32 || text.size() == 40 || text.size() == 64) &&
           !is_digit_sequence(text) &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_malformed_grid(const Token& token) {
    if (token.text.size() < min_malformed_grid_cell_count || !token.has_digit ||
        token.has_cell_count(1) || token.has_cell_count(cell_count) || is_hex_digest(token.text)) {
        return false;
    }
    constexpr std::size_t max_invalid_byte_count = 4;
    const auto cell_symbol_count =
        static_cast<std::size_t>(std::ranges::count_if(token.text, is_cell_symbol));
    return token.text.size() == cell_count
               ? cell_symbol_count >=
                     min_clue_count // a grid with an unknown symbol for its empty cells
               : cell_symbol_count >= min_malformed_grid_cell_count &&
                     token.text.size() - cell_symbol_count <= max_invalid_byte_count;
}

/// Returns true if `],[` occurs among `cells` at an index that is not a multiple of three.
bool has_ragged_rows(std::span<const Token> cells) {
    constexpr Separators row_boundary =
        separator::closing_bracket | separator::comma | separator::opening_bracket;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (index % 3 != 0 && (cells[index].preceding_separators & row_boundary) == row_boundary) {
            return true;
        }
    }
    return false;
}

/// Returns true if the brackets around `cells`, which are tokens of `text`, enclose another item.
bool has_surplus_items(std::string_view text, std::span<const Token> cells) {
    const std::string_view before = text.substr(0, get_offset(text, cells.front().text));
    std::string_view after =
        text.substr(get_offset(text, cells.back().text) + cells.back().text.size());
    const std::size_t bracket = before.find_last_of("[]");
    if (bracket == std::string_view::npos || before[bracket] == ']') {
        return false;
    }
    after = trim_spaces(after.substr(0, after.find(']')));
    after.remove_suffix(after.ends_with(',') ? 1 : 0);
    constexpr std::string_view item_bytes = ",0123456789";
    return before.find_first_of(item_bytes, bracket) != std::string_view::npos ||
           after.find_first_of(item_bytes) != std::string_view::npos;
}

/// Parses `text` if it is nine fields, each one of `0-9._` or, unless `delimiter` is a space,
/// empty. The loops have no branch, since cells are unpredictable.
bool parse_short_fields(std::string_view text, char delimiter,
                        std::span<sudoku::Cell, side> cells) {
    // A cell adds its value and `cell_flag` to its field's sum, so a second cell makes it invalid.
    static constexpr std::size_t cell_flag = 0x100;
    static constexpr std::size_t invalid = 2 * cell_flag;
    static constexpr auto values = [] {
        std::array<std::uint16_t, 256> result{};
        result.fill(invalid);
        for (const char symbol : std::string_view("0123456789._")) {
            result[static_cast<unsigned char>(symbol)] = cell_flag + to_cell_value(symbol);
        }
        return result;
    }();
    std::size_t seen_bits = 0;
    if (text.size() == 2 * side - 1) { // no field is empty
        bool has_delimiters = true;
        for (std::size_t index = 0; index < side; ++index) {
            const std::size_t value = values[static_cast<unsigned char>(text[2 * index])];
            cells[index] = static_cast<sudoku::Cell>(value);
            seen_bits |= value;
            has_delimiters &= index == 0 || text[2 * index - 1] == delimiter;
        }
        return seen_bits < invalid && has_delimiters;
    }
    std::array<sudoku::Cell, 2 * side> fields{};
    std::size_t index = 0;
    for (std::size_t sum = 0; const char byte : text) {
        const std::size_t is_delimiter = byte == delimiter ? 1 : 0;
        index += is_delimiter;
        sum = (sum + values[static_cast<unsigned char>(byte)]) & (is_delimiter - 1);
        fields[index] = static_cast<sudoku::Cell>(sum);
        seen_bits |= sum;
    }
    std::memcpy(cells.data(), fields.data(), side);
    return seen_bits < invalid && index == side - 1 && delimiter != ' ';
}

/// Returns true if `token` is a cell, or may be a mistyped cell or row: a number such as `10`, one
/// character, or nine bytes with a digit and at most one invalid byte.
bool is_cell_like(const Token& token) {
    const auto is_lead_byte = [](char byte) { return (byte & 0xC0) != 0x80; }; // in UTF-8
    return token.has_cell_count(1) || (token.has_digit && token.is_all_cell_symbols) ||
           (token.has_digit && token.text.size() == side &&
            std::ranges::count_if(token.text, is_cell_symbol) == side - 1) ||
           (token.text.size() <= 3 && std::ranges::count_if(token.text, is_lead_byte) == 1);
}

} // namespace

const Line& LineParser::parse_line(std::string_view text) {
    line_.label = {};
    line_.has_trailing_words = false;
    line_.grids.clear();
    tokens_.clear();
    text_ = text;
    if (parse_line_without_tokenizing(text)) {
        expects_label_ = false;
        return line_;
    }
    counts_ = count_bytes(text);
    if (strictness_ == Strictness::lenient && is_plain_prose(text, counts_)) {
        expects_label_ = false;
        used_empty_cell_symbols_.clear();
        line_.kind = LineKind::words;
        return line_;
    }
    if (counts_.replaceable != 0 || (counts_.brackets != 0 && text.contains("np."))) {
        normalize_line(text, normalized_);
        text_ = normalized_;
        counts_ = count_bytes(text_);
    }
    if (text_.empty() || is_comment(text_)) {
        const bool is_heading = text_.starts_with("##");
        if (!is_heading || strictness_ == Strictness::strict || !tokenize_line(text_, tokens_) ||
            !parse_grids()) {
            line_.kind = is_heading && is_markdown_title(text_) ? LineKind::words : LineKind::blank;
        }
        return line_;
    }
    if (!tokenize_line(text_, tokens_)) {
        line_.cells.clear();
        line_.kind = LineKind::malformed_grid;
        return line_;
    }
    if (strictness_ == Strictness::strict && counts_.brackets != 0 &&
        !find_pencil_marks(text_, tokens_).empty()) {
        line_.cells.clear();
        line_.kind =
            tokens_.size() < cell_count ? LineKind::malformed_row : LineKind::malformed_grid;
        return line_;
    }
    line_.kind = classify_tokens();
    return line_;
}

/// Parses 81 or nine adjacent cells, or nine fields of at most one cell. Returns false for any
/// other `text`.
bool LineParser::parse_line_without_tokenizing(std::string_view text) {
    if (text.size() < side || text.size() >= 2 * side) {
        const auto cells = parse_digits_and_dots<cell_count>(text);
        if (cells) {
            line_.grids.emplace_back(*cells, 0, cell_count);
            line_.kind = LineKind::grids;
        }
        return cells.has_value();
    }
    const char delimiter = is_cell_symbol(text[0]) ? text[1] : text[0];
    const bool is_delimited =
        delimiter == ' ' || delimiter == ',' || delimiter == ';' || delimiter == '\t';
    line_.kind = LineKind::row;
    line_.style = {get_delimiter_style(delimiter), is_delimited ? 1 : side};
    line_.cells.resize(side);
    if (is_delimited) {
        return parse_short_fields(text, delimiter, std::span(line_.cells).first<side>());
    }
    const std::optional<Row> cells = parse_digits_and_dots<side>(text);
    std::ranges::copy(cells.value_or(Row{}), line_.cells.begin());
    return cells.has_value();
}

LineKind LineParser::classify_tokens() {
    if (parse_grids()) {
        expects_label_ = false;
        return line_.kind;
    }
    const std::optional<DelimitedFields> fields =
        counts_.delimiters >= side - 1 ? find_fields(text_, side) : std::nullopt;
    if (tokens_.empty()) {
        return fields || parse_fixed_width_row(text_, tokens_, line_) ? LineKind::delimiters_only
                                                                      : classify_punctuation();
    }
    const bool is_delimited_row =
        fields && parse_delimited_row(text_, *fields, tokens_, expects_label_, line_);
    const bool is_row = is_delimited_row || parse_grouped_row(text_, tokens_, line_) ||
                        (counts_.bars != 0 && parse_fixed_width_row(text_, tokens_, line_));
    const auto has_only_empty_cell_symbols = [](const Token& token) {
        return token.is_all_cell_symbols && !token.has_digit;
    };
    const bool is_lone_cell = tokens_.size() == 1 && tokens_[0].has_cell_count(1);
    if (is_row ? counts_.rule_symbols != 0 && detect_horizontal_rule()
               : !is_lone_cell && std::ranges::all_of(tokens_, has_only_empty_cell_symbols)) {
        return classify_punctuation();
    }
    expects_label_ =
        (is_row && line_.label.kind == LabelKind::index && line_.label.index_or_hash < side) ||
        (!is_delimited_row && fields && is_column_header(*fields, tokens_));
    if (!is_row) {
        return classify_malformed_line(fields.has_value());
    }
    if (line_.kind == LineKind::grids) {
        line_.grids.push_back({{}, line_.label.byte_count, text_.size()});
        std::ranges::copy(line_.cells, line_.grids.back().cells.begin());
    } else if (fields && !is_delimited_row && fields->text.starts_with(fields->delimiter)) {
        // Give a row with an empty first field its own style, so that it is not grouped with rows
        // that start in the first field.
        line_.style.separators |= separator::empty_field;
    }
    return line_.kind;
}

/// Sets `line_.grids`. Returns true if the line has a one-line grid, well-formed or malformed.
bool LineParser::parse_grids() {
    if (tokens_.size() > 2 && tokens_.size() < 3 * side && counts_.cell_symbols < min_clue_count) {
        return false;
    }
    bool is_malformed = false;
    for (const std::size_t cells_per_token : {cell_count, side, 3UZ, 1UZ}) {
        const std::size_t tokens_per_grid = cell_count / cells_per_token;
        std::span<const Token> rest = tokens_;
        for (std::span<const Token> run;
             !(run = find_run(rest, cells_per_token, tokens_per_grid)).empty();) {
            rest = {run.end(), rest.end()};
            if (!std::ranges::any_of(run, &Token::has_digit) &&
                !std::string_view("._xXnN").contains(run[0].text[0])) {
                continue; // a horizontal rule, and not an empty grid
            }
            is_malformed |=
                run.size() % tokens_per_grid != 0 ||
                (cells_per_token == 1 && (has_ragged_rows(run) || has_surplus_items(text_, run)));
            for (; run.size() >= tokens_per_grid; run = run.subspan(tokens_per_grid)) {
                add_grid(run.first(tokens_per_grid), cells_per_token);
            }
        }
    }
    if (strictness_ == Strictness::lenient && line_.grids.empty() &&
        tokens_.size() >= 2 * side - 1) {
        parse_grid_of_labelled_rows();
    }
    std::ranges::sort(line_.grids, {}, &LineGrid::begin);
    line_.kind = LineKind::grids;
    if (is_malformed || std::ranges::any_of(tokens_, is_malformed_grid) ||
        is_grid_in_scientific_notation(tokens_)) {
        line_.kind = LineKind::malformed_grid;
        line_.cells = collect_cells(tokens_);
        return true;
    }
    return !line_.grids.empty();
}

/// Adds a grid to `line_.grids` if the line has exactly nine rows with words between them, as in
/// `Row 1: ...; Row 2: ...` or `{"r1": [...], "r2": [...], ...}`.
void LineParser::parse_grid_of_labelled_rows() {
    for (const std::size_t cells_per_token : {side, 3UZ, 1UZ}) {
        std::vector<Token> cells;
        std::span<const Token> rest = tokens_;
        for (std::span<const Token> run;
             (run = find_run(rest, cells_per_token, side / cells_per_token)).size() ==
             side / cells_per_token;) {
            cells.append_range(run);
            rest = {run.end(), rest.end()};
        }
        if (cells.size() * cells_per_token == cell_count &&
            !is_column_or_box_label(text_.substr(0, get_offset(text_, cells[0].text)))) {
            add_grid(cells, cells_per_token);
            line_.grids.back().has_row_labels = true;
        }
    }
}

/// Adds a grid to `line_.grids`. Each of `tokens` has `cells_per_token` cells.
void LineParser::add_grid(std::span<const Token> tokens, std::size_t cells_per_token) {
    const std::string_view last = tokens.back().text;
    line_.grids.push_back(
        {{}, get_offset(text_, tokens[0].text), get_offset(text_, last) + last.size()});
    copy_cells(tokens, cells_per_token, line_.grids.back().cells.data());
}

/// Returns true if the parsed row is really a horizontal rule such as `- - - - - - - - -`: the row
/// has no digit, and contains a symbol of `-+*?` that no earlier row used for an empty cell.
/// Otherwise records the row's symbols in `used_empty_cell_symbols_`.
bool LineParser::detect_horizontal_rule() {
    constexpr std::string_view ambiguous_symbols = "-+*?";
    const bool has_digit = std::ranges::any_of(tokens_, &Token::has_digit);
    const std::size_t previous_symbol_count = used_empty_cell_symbols_.size();
    for (const char symbol : ambiguous_symbols) {
        if (text_.substr(line_.label.byte_count).contains(symbol) &&
            !used_empty_cell_symbols_.contains(symbol)) {
            used_empty_cell_symbols_ += symbol;
        }
    }
    const bool is_horizontal_rule =
        !has_digit && used_empty_cell_symbols_.size() != previous_symbol_count;
    used_empty_cell_symbols_.resize(is_horizontal_rule ? previous_symbol_count
                                                       : used_empty_cell_symbols_.size());
    return is_horizontal_rule;
}

/// Classifies a line that has no digits and no words.
LineKind LineParser::classify_punctuation() const {
    const std::string_view text = trim_spaces(text_);
    // Return `words` for a code fence or a placeholder for a missing grid, so that the rows above
    // and below it are not joined into one grid.
    if (equals_any_ignoring_case(text, {"[]", "{}", "\"\"", "--"}) || is_code_fence(text)) {
        return LineKind::words;
    }
    return text.find_first_not_of("[]{}(),;\"\t ") == std::string_view::npos
               ? LineKind::blank
               : LineKind::horizontal_rule;
}

/// Classifies a line that has tokens, and is neither a row nor a grid.
LineKind LineParser::classify_malformed_line(bool has_fields) {
    const auto cell_like_count =
        static_cast<std::size_t>(std::ranges::count_if(tokens_, is_cell_like));
    const bool has_digit = std::ranges::any_of(tokens_, &Token::has_digit);
    const bool is_lone_cell = tokens_.size() == 1 && tokens_[0].has_cell_count(1);
    if (cell_like_count <= tokens_.size() - cell_like_count || !(has_digit || is_lone_cell)) {
        return LineKind::words;
    }
    line_.cells = collect_cells(tokens_);
    line_.label = {}; // a row parser that failed may have set it
    line_.style = {get_separator_style(tokens_), 1};
    for (const std::size_t cells_per_token : {1UZ, 3UZ, side}) {
        if (!find_run(tokens_, cells_per_token,
                      (min_malformed_grid_cell_count + cells_per_token - 1) / cells_per_token)
                 .empty()) {
            return LineKind::malformed_grid;
        }
    }
    if (cell_like_count < min_malformed_row_token_count) {
        const bool has_word = tokens_.size() > 1 && std::ranges::any_of(tokens_, &Token::is_word);
        return has_word && !has_fields ? LineKind::words : LineKind::few_numbers;
    }
    const auto label_end = std::ranges::find_if(tokens_, [](const Token& token) {
        return (token.preceding_separators & separator::label_end) != 0;
    });
    line_.label = parse_label(
        text_, {tokens_.begin(), label_end == tokens_.end() ? tokens_.begin() : label_end});
    return is_column_or_box_label(text_.substr(0, line_.label.byte_count))
               ? LineKind::words
               : LineKind::malformed_row;
}

bool LineParser::may_start_row(RowStyle style, RowLabel label, bool lacks_line_end) const {
    const std::span label_tokens =
        get_tokens_before(tokens_, text_.substr(std::min(label.byte_count, text_.size())));
    const std::span cells = std::span(tokens_).subspan(label_tokens.size());
    const auto is_whole_group = [style](const Token& token) {
        return token.has_cell_count(style.cells_per_token);
    };
    if (cells.empty() || !std::ranges::all_of(cells.first(cells.size() - 1), is_whole_group) ||
        !parse_label(text_, label_tokens).matches(label)) {
        return false;
    }
    // The last token may itself be cut, like `5.0e+` from `5.0e+00`. A bar follows only a whole
    // box.
    const Token& last = cells.back();
    if (cells.size() > 1) {
        const Separators separators =
            get_separator_style(cells) | (style.separators & separator::bar);
        return ((separators ^ style.separators) & separator::style_mask) == 0 &&
               (!last.is_word() || lacks_line_end);
    }
    const bool is_partial_group =
        last.is_all_cell_symbols && last.text.size() <= style.cells_per_token;
    return is_partial_group && (lacks_line_end || has_grid_fragment(last.text));
}

ParseError LineParser::diagnose_line(std::string_view text, std::size_t expected_cell_count) const {
    ParseError error = diagnose_cells(text_, tokens_, line_.label.byte_count, expected_cell_count);
    if (std::string unused_output;
        text_.data() == normalized_.data()) { // convert the offset to one in `text`
        error.offset = normalize_line(text, unused_output, error.offset);
    }
    return error;
}

} // namespace cli
