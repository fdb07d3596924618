// Splits a line into tokens, and classifies each token as a sequence of cells or as a word.
#pragma once

#include "sudoku/grid.hpp"
#include "text/characters.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// A line with fewer cell-like tokens than this is not an attempt at a row.
inline constexpr std::size_t min_malformed_row_token_count = 7;

/// The kinds of punctuation between two tokens, as a bit mask of the constants in `namespace
/// separator`.
using Separators = std::uint16_t;

namespace separator {
inline constexpr Separators comma = 1;
inline constexpr Separators semicolon = 2;
inline constexpr Separators bar = 4;
inline constexpr Separators other_punctuation = 8; ///< one of `!#%&/:@^~`
/// The separators that must be the same in all rows of a grid.
inline constexpr Separators style_mask = comma | semicolon | bar | other_punctuation;
inline constexpr Separators opening_bracket = 16;
inline constexpr Separators closing_bracket = 32;
inline constexpr Separators label_end = 64;    ///< `=`, or the colon of `Row 1: `
inline constexpr Separators comment = 128;     ///< `#`, `//` or `<-`
inline constexpr Separators empty_field = 256; ///< a repeated comma or semicolon, as in `1,,3`
} // namespace separator

/// Consecutive letters, digits, non-ASCII bytes and empty-cell symbols between separators.
struct Token {
    static constexpr sudoku::Cell not_a_cell = 0xFF;

    std::string_view text;
    Separators preceding_separators = 0;
    sudoku::Cell cell = not_a_cell; ///< the value of a token such as `5`, `5.0`, `**5**` or `null`
    bool is_all_cell_symbols = false; ///< each byte can be a cell, as in `37..28...`
    bool has_digit = false;

    /// Returns true if the token can be read as `cells_per_token` adjacent cells.
    [[nodiscard]] bool has_cell_count(std::size_t cells_per_token) const {
        return cells_per_token == 1 ? cell != not_a_cell
                                    : is_all_cell_symbols && (text.size() == cells_per_token ||
                                                              has_placed_digits(cells_per_token));
    }
    /// HoDoKu writes `+5` for a digit that is not a clue.
    [[nodiscard]] bool has_placed_digits(std::size_t cell_count) const {
        return cell_count == sudoku::cell_count && text.size() > cell_count &&
               text.size() - count_occurrences(text, '+') == cell_count;
    }
    [[nodiscard]] bool is_word() const { return !is_all_cell_symbols && cell == not_a_cell; }
};

/// Returns true for a digit, and for the symbols of an empty cell: `._xX-+*?`.
bool is_cell_symbol(char byte);

constexpr sudoku::Cell to_cell_value(char symbol) {
    return symbol >= '1' && symbol <= '9' ? static_cast<sudoku::Cell>(symbol - '0')
                                          : sudoku::empty_cell;
}

/// Parses `text` if it is exactly `Count` bytes of `0-9` and `.`.
template <std::size_t Count>
std::optional<std::array<sudoku::Cell, Count>> parse_digits_and_dots(std::string_view text) {
    if (text.size() != Count) {
        return std::nullopt;
    }
    std::array<sudoku::Cell, Count> cells{};
    sudoku::Cell max_value = 0;
    for (std::size_t index = 0; index < Count; ++index) { // no branch, so that it is vectorised
        const char byte = text[index];
        // A dot becomes 0. Any other byte that is not a digit becomes a value above 9.
        cells[index] =
            static_cast<sudoku::Cell>(byte - '0' + ('0' - '.') * static_cast<int>(byte == '.'));
        max_value = std::max(max_value, cells[index]);
    }
    return max_value <= sudoku::side ? std::optional(cells) : std::nullopt;
}

/// How many bytes of each class a line has. One pass finds them, so that the parser can skip the
/// forms that the line cannot have. Each count stops at 255.
struct ByteCounts {
    /// Includes the `N` of `None` and `NA`, but not a symbol after a word's letter, as in `R1C5`.
    std::uint8_t cell_symbols;
    std::uint8_t word_letters; ///< letters that occur in no spelling of a cell
    std::uint8_t delimiters;   ///< commas, semicolons, tabs and bars
    std::uint8_t bars;
    std::uint8_t brackets; ///< `[`, `]`, `(` and `{`
    std::uint8_t square_brackets;
    std::uint8_t rule_symbols; ///< `-+*?`, which are empty cells or part of a horizontal rule
    std::uint8_t replaceable;  ///< bytes that `normalize_line` may replace
};

ByteCounts count_bytes(std::string_view line);

/// Returns true if `line` has a word, and too few cell symbols and delimiters to be a row, even a
/// malformed one. It cannot open or close a list either, and is not a comment.
bool is_plain_prose(std::string_view line, ByteCounts counts);

/// Sets `output` to `line` without ANSI colour codes and NumPy type names such as `np.int64`, and
/// with Unicode spaces, box drawing, dashes and LaTeX commands replaced by ASCII separators. Stops
/// when `output` has `max_size` bytes. Returns the number of bytes of `line` consumed, so passing
/// an offset in the normalized line as `max_size` converts it to an offset in `line`.
std::size_t normalize_line(std::string_view line, std::string& output,
                           std::size_t max_size = std::string::npos);

/// Replaces `tokens` with the tokens of a normalized `line`. To bound memory, omits most of the
/// prose in a very long line, and returns false when `tokens` reaches 262,144 elements.
bool tokenize_line(std::string_view line, std::vector<Token>& tokens);

/// Returns the first *run* (maximal sequence of tokens of `cells_per_token` cells each) that has at
/// least `min_count` tokens, or an empty span. The separators `label_end` and `comment` end a run,
/// and `empty_field` ends a run whose token count is not a multiple of three (a spreadsheet may
/// have an empty column between boxes).
std::span<const Token> find_run(std::span<const Token> tokens, std::size_t cells_per_token,
                                std::size_t min_count);

/// Writes the cells of `tokens` to `cells`. Each token has `cells_per_token` cells.
void copy_cells(std::span<const Token> tokens, std::size_t cells_per_token, sudoku::Cell* cells);

} // namespace cli
