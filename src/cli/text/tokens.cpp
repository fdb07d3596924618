#include "text/tokens.hpp"

#include "text/names.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace cli {
namespace {

using sudoku::Cell;

constexpr std::size_t max_token_count = std::size_t{1} << 18U;
constexpr std::size_t min_token_count_to_drop_prose = 4096;

// The bits in `byte_classes`. A separator byte has its `Separators` bit, or 0 if it is ignored.
constexpr std::uint16_t word_flag = 0x1000;        ///< part of a token, but not a cell symbol
constexpr std::uint16_t cell_symbol_flag = 0x2000; ///< a digit, or a symbol for an empty cell
constexpr std::uint16_t digit_flag = 0x4000;
constexpr std::uint16_t token_mask = word_flag | cell_symbol_flag;

constexpr auto byte_classes = [] {
    std::array<std::uint16_t, 256> classes{};
    const auto set_class = [&classes](std::string_view bytes, std::uint16_t byte_class) {
        for (const char byte : bytes) {
            classes[static_cast<unsigned char>(byte)] = byte_class;
        }
    };
    classes.fill(word_flag);
    set_class(" \t\n\r\v\f\x1a\"'`\\$()<>", 0);
    set_class("!#%&/:@^~", separator::other_punctuation);
    set_class("=", separator::label_end);
    set_class(",", separator::comma);
    set_class(";", separator::semicolon);
    set_class("|", separator::bar);
    set_class("[{", separator::opening_bracket);
    set_class("]}", separator::closing_bracket);
    set_class("._xX-+*?", cell_symbol_flag);
    set_class("0123456789", cell_symbol_flag | digit_flag);
    return classes;
}();

std::uint16_t get_byte_class(char byte) { return byte_classes[static_cast<unsigned char>(byte)]; }

/// Returns the cell value of a token longer than one byte, such as `5.0`, `**5**` or `null`, or
/// `Token::not_a_cell` if the token is not a cell.
Cell parse_cell_token(const Token& token) {
    std::string_view text = token.text;
    if (!token.has_digit) {
        return equals_any_ignoring_case(text, {"null", "none", "na", "nan"}) ? sudoku::empty_cell
                                                                             : Token::not_a_cell;
    }
    // Remove Markdown emphasis.
    while (text.front() == '*' || text.front() == '_') {
        text.remove_prefix(1);
    }
    while (text.back() == '*' || text.back() == '_') {
        text.remove_suffix(1);
    }
    // Accept `5`, `5.0`, `5E+00` and `-1`, but not `05`, `0.5e1` or `5e-1`.
    const bool is_minus_one = text.starts_with("-1");
    text.remove_prefix(is_minus_one ? 1 : 0);
    const bool is_digit_with_optional_zero_fraction =
        text.size() == 1 || text.substr(1) == "." || text.substr(1) == ".0";
    if (!is_digit(text[0]) ||
        (!is_digit_with_optional_zero_fraction &&
         (is_digit(text[1]) || parse_number<double>(text) != text[0] - '0'))) {
        return Token::not_a_cell;
    }
    return is_minus_one ? sudoku::empty_cell : to_cell_value(text[0]);
}

/// Removes `**` and final punctuation from around the 9 or 81 cells in `text`. A trailing `.` or
/// `?` that also occurs among the cells may be the 10th cell of a malformed row or the 82nd of a
/// grid, so it is removed only if `is_in_sentence`.
std::string_view trim_cell_token_punctuation(std::string_view text, bool is_in_sentence) {
    const std::size_t expected_cell_count =
        text.size() < sudoku::cell_count ? sudoku::side : sudoku::cell_count;
    const std::size_t begin = text.starts_with("**") ? 2 : 0;
    if (text.size() <= expected_cell_count || text.size() < begin + expected_cell_count) {
        return text;
    }
    const std::string_view cells = text.substr(begin, expected_cell_count);
    const std::string_view suffix = text.substr(begin + expected_cell_count);
    const bool has_bold_marker =
        (suffix.empty() || equals_any_ignoring_case(suffix, {"**", "**.", ".**"})) &&
        !cells.contains('*');
    const bool ends_sentence = equals_any_ignoring_case(suffix, {".", "?"}) &&
                               (is_in_sentence || !cells.contains(suffix[0]));
    return has_bold_marker || ends_sentence ? cells : text;
}

/// Reads separators from `offset` up to the next token.
Separators read_separators(std::string_view line, std::size_t& offset) {
    const std::size_t begin = offset;
    Separators separators = 0;
    for (; offset < line.size() && (get_byte_class(line[offset]) & token_mask) == 0; ++offset) {
        const Separators kind = get_byte_class(line[offset]);
        if ((kind & separators & (separator::comma | separator::semicolon)) != 0 &&
            (separators & separator::closing_bracket) == 0) {
            separators |= separator::empty_field;
        } else if (line[offset] == '<' && line.substr(offset).starts_with("<-")) {
            separators |= separator::comment;
            ++offset;
        } else if (kind == separator::other_punctuation) {
            const std::string_view rest = line.substr(offset);
            if (rest.starts_with('#') || rest.starts_with("//")) {
                separators |= separator::comment;
            } else if (offset == begin && (rest.starts_with(": ") || rest.starts_with(":["))) {
                separators |= separator::label_end;
            }
        }
        separators |= kind;
    }
    return separators;
}

/// Returns the size of the LaTeX command at the start of `text`. The size includes the first
/// argument if the command name contains `color`, as in `\textcolor{red}`.
std::size_t get_latex_command_size(std::string_view text) {
    const auto size = static_cast<std::size_t>(
        std::find_if_not(text.begin() + 1, text.end(), is_letter) - text.begin());
    const std::size_t argument_end = text.substr(0, size + 32).find('}');
    return text.substr(0, size).contains("color") && argument_end != std::string_view::npos
               ? argument_end + 1
               : size;
}

/// `normalize_line` replaces `size` input bytes with `text`, which is at most one byte.
struct Replacement {
    std::size_t size;
    std::string_view text;
};

Replacement find_replacement(std::string_view text) {
    if (text.starts_with('\\')) {
        return {get_latex_command_size(text), "\\"};
    }
    if (const std::size_t size = text.substr(0, 11).find('(');
        text.starts_with("np.") && size != std::string_view::npos && is_digit(text[size - 1])) {
        return {size, ""}; // NumPy prints a number as `np.int64(5)`
    }
    if (text.starts_with("\x1b[")) { // a terminal's colour code
        const std::size_t end = text.find_first_not_of("0123456789;", 2);
        return {end == std::string_view::npos ? text.size() : end + 1, ""};
    }
    if (text.starts_with("\N{NO-BREAK SPACE}")) {
        return {2, " "};
    }
    const std::string_view character = text.substr(0, 3);
    if (character == byte_order_mark || character == "\N{ZERO WIDTH SPACE}") {
        return {3, ""};
    }
    if (character.size() == 3 &&
        ((character >= "\N{EN QUAD}" && character <= "\N{HAIR SPACE}") ||
         character == "\N{NARROW NO-BREAK SPACE}" || character == "\N{IDEOGRAPHIC SPACE}")) {
        return {3, " "};
    }
    const bool is_box_drawing =
        character.size() == 3 && character >= "\u2500" && character <= "\u257F";
    if (is_box_drawing || character == "\N{EN DASH}" || character == "\N{EM DASH}") {
        return {3, std::string_view("│┃║┆┊╎").contains(character) ? "|" : "~"};
    }
    return {1, text.substr(0, 1)};
}

/// Removes the last token, which must be a word, and the non-word tokens directly before it. Does
/// nothing if the non-word tokens total nine or more bytes, since they may be a row.
void drop_trailing_prose(std::vector<Token>& tokens) {
    std::size_t byte_count = 0;
    for (auto token = tokens.end() - 2; byte_count < sudoku::side; --token) {
        if (token->is_word()) {
            tokens.erase(token + 1, tokens.end());
            return;
        }
        byte_count += token->text.size();
    }
}

constexpr bool may_need_replacement(char byte) {
    return !is_ascii(byte) || byte == '\\' || byte == '\x1b';
}

std::uint8_t add_saturating(std::uint8_t left, std::uint8_t right) {
    return static_cast<std::uint8_t>(left + std::min(right, static_cast<std::uint8_t>(~left)));
}

} // namespace

bool is_cell_symbol(char byte) { return (get_byte_class(byte) & cell_symbol_flag) != 0; }

ByteCounts count_bytes(std::string_view line) {
    // Each entry has a 0 or a 1 for each count, so one addition updates all eight.
    static constexpr auto increments = [] {
        std::array<std::uint64_t, 256> result{};
        for (std::size_t value = 0; value < result.size(); ++value) {
            const auto byte = static_cast<char>(value);
            const auto is_in = [byte](std::string_view bytes) {
                return static_cast<std::uint8_t>(bytes.contains(byte));
            };
            result[value] = std::bit_cast<std::uint64_t>(ByteCounts{
                is_in("0123456789._xX-+*?N"), is_in("bcdfghijkmpqrstvwyzBCDFGHIJKMPQRSTVWYZ"),
                is_in(",;\t|"), is_in("|"), is_in("[]({"), is_in("[]"), is_in("-+*?"),
                static_cast<std::uint8_t>(may_need_replacement(byte))});
        }
        return result;
    }();
    constexpr auto cell_increment = std::bit_cast<std::uint64_t>(ByteCounts{.cell_symbols = 1});
    constexpr auto letter_increment = std::bit_cast<std::uint64_t>(ByteCounts{.word_letters = 1});
    // A line as long as a grid may be one, with a letter for its empty cells.
    const std::uint64_t letter_mask = line.size() < sudoku::cell_count ? letter_increment : 0;
    using Counts = std::array<std::uint8_t, sizeof(ByteCounts)>;
    Counts totals{};
    for (; !line.empty(); line = line.substr(std::min(line.size(), 255UZ))) {
        std::uint64_t sum = 0;
        for (std::uint64_t increment = 0; const char byte : line.substr(0, 255)) {
            const std::uint64_t ignored_bits =
                (increment & letter_mask) / letter_increment * cell_increment;
            increment = increments[static_cast<unsigned char>(byte)];
            sum += increment & ~ignored_bits;
        }
        std::ranges::transform(totals, std::bit_cast<Counts>(sum), totals.begin(), add_saturating);
    }
    return std::bit_cast<ByteCounts>(totals);
}

bool is_plain_prose(std::string_view line, ByteCounts counts) {
    return counts.word_letters > 0 && counts.cell_symbols < min_malformed_row_token_count &&
           counts.delimiters < sudoku::side - 1 && counts.bars < 4 &&
           counts.square_brackets + counts.replaceable == 0 &&
           !may_start_comment_or_code_fence(trim_spaces(line)[0]);
}

std::size_t normalize_line(std::string_view line, std::string& output, std::size_t max_size) {
    output.clear();
    std::size_t offset = 0;
    while (offset < line.size()) {
        const std::string_view rest = line.substr(offset, max_size - output.size());
        const std::string_view plain(rest.begin(), std::ranges::find_if(rest, [](char byte) {
                                         return may_need_replacement(byte) || byte == 'n';
                                     }));
        output += plain;
        offset += plain.size();
        if (offset == line.size()) {
            break;
        }
        const auto [size, text] = find_replacement(line.substr(offset));
        if (!text.empty()) {
            if (output.size() == max_size) {
                break;
            }
            output += text[0];
        }
        offset += size;
    }
    return offset;
}

bool tokenize_line(std::string_view line, std::vector<Token>& tokens) {
    tokens.clear();
    for (std::size_t offset = 0; tokens.size() < max_token_count;) {
        const Separators separators = read_separators(line, offset);
        if (offset == line.size()) {
            return true;
        }
        const std::size_t begin = offset;
        std::uint16_t classes = 0;
        while (offset < line.size() && (get_byte_class(line[offset]) & token_mask) != 0) {
            classes |= get_byte_class(line[offset++]);
            const bool is_word_without_digit = classes == (word_flag | cell_symbol_flag);
            if (is_word_without_digit && line[offset - 1] == '.') {
                break; // the end of a sentence, as in "Done.3 7 5"
            }
        }
        Token& token = tokens.emplace_back(line.substr(begin, offset - begin), separators);
        token.is_all_cell_symbols = (classes & word_flag) == 0;
        token.has_digit = (classes & digit_flag) != 0;
        if (token.text.size() > 1) {
            const bool is_in_sentence =
                tokens.size() > 2 && tokens.end()[-2].is_word() && tokens.end()[-3].is_word();
            token.text = token.is_all_cell_symbols
                             ? trim_cell_token_punctuation(token.text, is_in_sentence)
                             : token.text;
            token.cell = parse_cell_token(token);
        } else if (token.is_all_cell_symbols) {
            token.cell = to_cell_value(token.text[0]);
        }
        if (tokens.size() > min_token_count_to_drop_prose && token.is_word()) {
            drop_trailing_prose(tokens);
        }
    }
    return false;
}

std::span<const Token> find_run(std::span<const Token> tokens, std::size_t cells_per_token,
                                std::size_t min_count) {
    const auto continues_run = [tokens](std::size_t begin, std::size_t end) {
        // A spreadsheet may have an empty column between boxes.
        const Separators run_terminators = separator::label_end | separator::comment |
                                           ((end - begin) % 3 != 0 ? separator::empty_field : 0);
        return end == begin || (tokens[end].preceding_separators & run_terminators) == 0;
    };
    for (std::size_t begin = 0; begin + min_count <= tokens.size();) {
        if (!tokens[begin + min_count - 1].has_cell_count(cells_per_token)) {
            begin += min_count; // no run that includes an earlier token is long enough
            continue;
        }
        std::size_t end = begin;
        while (end < tokens.size() && tokens[end].has_cell_count(cells_per_token) &&
               continues_run(begin, end)) {
            ++end;
        }
        if (end - begin >= min_count) {
            // If the token count is one more than a multiple of `min_count`, a final `.` after `]`
            // or `}` is sentence punctuation, and not an empty cell.
            const Token& last = tokens[end - 1];
            const bool has_trailing_period =
                (end - begin) % min_count == 1 && last.text == "." &&
                (get_byte_class(*(last.text.data() - 1)) & separator::closing_bracket) != 0;
            return tokens.subspan(begin, end - begin - (has_trailing_period ? 1 : 0));
        }
        begin = std::max(end, begin + 1);
    }
    return {};
}

void copy_cells(std::span<const Token> tokens, std::size_t cells_per_token, Cell* cells) {
    for (const Token& token : tokens) {
        if (cells_per_token == 1) {
            *cells++ = token.cell;
        } else if (token.text.size() == cells_per_token) {
            cells = std::ranges::transform(token.text, cells, to_cell_value).out;
        } else {
            for (const char symbol : token.text) {
                if (symbol != '+') { // see `Token::has_placed_digits`
                    *cells++ = to_cell_value(symbol);
                }
            }
        }
    }
}

} // namespace cli
