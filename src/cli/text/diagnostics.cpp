#include "text/diagnostics.hpp"

#include "io/scan.hpp"
#include "text/characters.hpp"
#include "text/row.hpp"

#include <algorithm>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

constexpr std::string_view pencil_marks_suffix = "; pencil marks are not supported";

std::string describe_unsupported_size(std::size_t side_length) {
    return concatenate("; this may be a ", side_length, "x", side_length,
                       " grid, but only 9x9 is supported");
}

/// Returns the subspan of a line's `tokens` that forms its malformed grid. Selects the longest
/// token that is not a well-formed grid, if it has a digit and at least 16 bytes, and is not one
/// cell in scientific notation. Otherwise removes leading and trailing words, and leading
/// well-formed grids.
std::span<const Token> find_grid_tokens(std::span<const Token> tokens) {
    const auto get_non_grid_token_size = [](const Token& token) {
        return token.has_cell_count(cell_count) ? 0 : token.text.size();
    };
    const auto longest = std::ranges::max_element(tokens, {}, get_non_grid_token_size);
    constexpr std::size_t min_grid_token_size = 16; // the cell count of a 4x4 grid
    if (longest->text.size() >= min_grid_token_size && longest->has_digit &&
        !longest->has_cell_count(1)) {
        return {longest, 1};
    }
    while (tokens.size() > 1 &&
           (tokens.front().is_word() || tokens[0].has_cell_count(cell_count))) {
        tokens = tokens.subspan(1);
    }
    while (tokens.size() > 1 && tokens.back().is_word()) {
        tokens = tokens.first(tokens.size() - 1);
    }
    return tokens;
}

/// Returns the first token, or substring of a token, that is not a cell, or an empty view.
std::string_view find_invalid_cell(std::span<const Token> tokens) {
    // A token may hold several cells if there are at most 3 tokens (`375 428 619`), exactly 27
    // tokens (a grid in groups of three cells), or at least 2 consecutive tokens of nine cells.
    const bool expects_one_cell_per_token =
        tokens.size() > 3 && tokens.size() != cell_count / 3 && find_run(tokens, side, 2).empty();
    for (const Token& token : tokens) {
        if (expects_one_cell_per_token && !token.has_cell_count(1)) {
            return token.text;
        }
        if (token.is_word()) {
            const auto* const first = std::ranges::find_if_not(token.text, is_cell_symbol);
            return {first, std::find_if(first, token.text.end(), is_cell_symbol)};
        }
    }
    return {};
}

} // namespace

bool is_grid_in_scientific_notation(std::string_view text) {
    // An 81-digit grid has the exponent 80, minus 1 for each leading empty cell (`0`).
    return text.contains('+') && parse_number<double>(text) >= 1e60;
}

std::vector<sudoku::Cell> collect_cells(std::span<const Token> tokens) {
    std::vector<sudoku::Cell> cells;
    cells.reserve(cell_count);
    for (const Token& token : tokens) {
        if (token.has_cell_count(1)) {
            cells.push_back(token.cell);
        } else if (token.is_all_cell_symbols || (token.has_digit && token.text.size() >= side)) {
            std::ranges::transform(token.text, std::back_inserter(cells), to_cell_value);
        }
    }
    return cells;
}

bool has_grid_fragment(std::string_view line, std::string_view label) {
    constexpr std::size_t min_cell_count = 4;
    std::vector<Token> tokens;
    tokenize_line(label, tokens);
    const std::size_t label_token_count = tokens.size();
    tokenize_line(line, tokens);
    return std::ranges::any_of(std::array{0UZ, label_token_count}, [&tokens](std::size_t index) {
        std::string symbols;
        for (; index < tokens.size() && !tokens[index].is_word() && symbols.size() < min_cell_count;
             ++index) {
            symbols += tokens[index].has_cell_count(1) ? "1" : tokens[index].text;
        }
        // A grid has one symbol for its empty cells, unlike a date or a time such as `0.125`.
        const bool is_long_enough = symbols.size() >= min_cell_count;
        std::erase_if(symbols,
                      [](char symbol) { return to_cell_value(symbol) != sudoku::empty_cell; });
        return is_long_enough && symbols.find_first_not_of(symbols[0]) == std::string::npos;
    });
}

std::string_view find_pencil_marks(std::string_view text, std::span<const Token> tokens) {
    if (tokens.size() <= side || tokens.size() == cell_count) {
        return {};
    }
    std::string_view first_list;
    auto count =
        static_cast<std::size_t>(std::ranges::count_if(tokens, std::not_fn(&Token::is_word)));
    for (std::size_t begin = 0; (begin = find_any(text, begin, '(', '[', '{')) < text.size();
         ++begin) {
        const std::string_view list =
            text.substr(begin, text.find_first_not_of("123456789/, ", begin + 1) + 1 - begin);
        const auto digit_count = static_cast<std::size_t>(std::ranges::count_if(list, is_digit));
        if (digit_count > 1 && digit_count < side &&
            std::string_view(")]}").contains(list.back())) {
            count -= digit_count - 1;
            first_list = first_list.empty() ? list : first_list;
        }
    }
    return count == side || count == cell_count ? first_list : "";
}

std::optional<std::uint64_t> parse_record_count(std::string_view line) {
    const std::string_view number = line.substr(0, line.find(' '));
    const bool is_cell = number.size() == 1 && number != line;
    return number.size() < side && !is_cell ? parse_number<std::uint64_t>(number) : std::nullopt;
}

std::string describe_unsupported_row_size(std::span<const sudoku::Cell> cells) {
    const std::size_t size = cells.size();
    return (size == 4 || size == 6) && std::ranges::max(cells) <= size
               ? describe_unsupported_size(size)
               : "";
}

std::string describe_unsupported_grid_size(std::string_view text) {
    for (const std::size_t side_length : {4UZ, 6UZ, 16UZ}) {
        const auto is_valid_symbol = [side_length](char byte) {
            return side_length == 16 ||
                   (is_cell_symbol(byte) && to_cell_value(byte) <= side_length);
        };
        if (text.size() == side_length * side_length &&
            std::ranges::all_of(text, is_valid_symbol)) {
            return describe_unsupported_size(side_length);
        }
    }
    return "";
}

ParseError diagnose_cells(std::string_view text, std::span<const Token> tokens,
                          std::size_t label_size, std::size_t expected_count) {
    if (const std::string_view marks = find_pencil_marks(text, tokens); !marks.empty()) {
        return {concatenate(quote_text(marks), " is not a cell", pencil_marks_suffix),
                get_offset(text, marks)};
    }
    const bool is_row = expected_count == side;
    while (tokens.size() > 1 && get_offset(text, tokens[0].text) < label_size) {
        tokens = tokens.subspan(1);
    }
    if (is_grid_in_scientific_notation(tokens)) {
        return {concatenate(quote_text(trim_spaces(text)),
                            " is a grid that a spreadsheet rounded to a number: import its column "
                            "as text, from the original file")};
    }
    tokens = is_row ? tokens : find_grid_tokens(tokens);
    const std::size_t offset = is_row ? 0 : get_offset(text, tokens[0].text);
    if (is_row && tokens.size() == 16) {
        return {"found 16 cells where a row has 9" + describe_unsupported_size(16)};
    }
    if (std::string_view cell = find_invalid_cell(tokens); !cell.empty()) {
        if (text.substr(0, get_offset(text, cell)).ends_with('#')) { // such as `#N/A`
            cell = text.substr(get_offset(text, cell) - 1);
            cell = cell.substr(0, cell.find_first_of(",;\t |"));
        }
        const bool is_pencil_marks =
            is_digit_sequence(cell) && !cell.contains('0') && std::ranges::is_sorted(cell);
        return {concatenate(quote_text(cell), " is not a cell: use 1-9, or 0 or . for an empty one",
                            is_pencil_marks ? pencil_marks_suffix : ""),
                get_offset(text, cell)};
    }
    const std::vector<sudoku::Cell> cells = collect_cells(tokens);
    const auto fields = is_row ? find_fields(text, cells.size() + 1) : std::nullopt;
    const std::size_t count = fields ? fields->field_count : cells.size();
    if (count == expected_count) {
        return {is_row ? "a row is nine separate cells, three groups of three or one group of nine"
                       : "the 81 cells must be in groups of equal size, and in rows of nine",
                offset};
    }
    return {concatenate("found ", format_count(count, "cell"), " where a ", is_row ? "row" : "grid",
                        " has ", expected_count, describe_unsupported_grid_size(tokens[0].text),
                        count == cell_count * side ? pencil_marks_suffix : ""),
            offset};
}

} // namespace cli
