// Parses the three forms of a row: delimited fields (`3,7,5,...`), groups of cells (`375 428 619`),
// and fixed-width cells with a vertical bar at each box border.
#pragma once

#include "text/line.hpp"
#include "text/tokens.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace cli {

/// The fields of a spreadsheet row, a Markdown table row or a bracketed list.
struct DelimitedFields {
    std::string_view text; ///< the fields, without the outer bars or the closing bracket
    char delimiter;
    std::size_t field_count;
};

/// Returns the fields of `text`, or `std::nullopt` if there are fewer than `min_count` fields.
std::optional<DelimitedFields> find_fields(std::string_view text, std::size_t min_count);

/// Returns true for a header of at least ten fields, such as `,1,2,...,9` or `row,c1,c2,...,c9`.
bool is_column_header(const DelimitedFields& fields, std::span<const Token> tokens);

// Each of the next three functions sets `line` from `text` and its `tokens`, or returns false if
// the text does not have that form.

/// Reads 9 or 81 cells, one per field, after an optional label. Surplus fields must be empty. Ten
/// fields of which the last is empty are ambiguous: a label and nine cells, or nine cells and a
/// trailing delimiter. `expects_label` or a leading `|` selects the former.
bool parse_delimited_row(std::string_view text, const DelimitedFields& fields,
                         std::span<const Token> tokens, bool expects_label, Line& line);

/// Reads one row or three rows from tokens that each have the same number of cells, after an
/// optional label such as `Row 3:`. Sets `line.kind` to `LineKind::words` if the cells are part of
/// a sentence.
bool parse_grouped_row(std::string_view text, std::span<const Token> tokens, Line& line);

/// Reads `| 3 7   |   2 8 |       |`, where a space is an empty cell.
bool parse_fixed_width_row(std::string_view text, std::span<const Token> tokens, Line& line);

/// Returns the tokens that start before `part`, which is a view into the same line.
std::span<const Token> get_tokens_before(std::span<const Token> tokens, std::string_view part);

/// Classifies `tokens`, which precede the cells of the line `text`, as a row index (`Row 3:`), a
/// bullet or other words (`Answer:`).
RowLabel parse_label(std::string_view text, std::span<const Token> tokens);

Separators get_delimiter_style(char delimiter);

/// Returns the separators between `tokens` that must be the same in all rows of a grid.
Separators get_separator_style(std::span<const Token> tokens);

} // namespace cli
