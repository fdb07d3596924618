// RecordError messages for malformed rows and grids.
#pragma once

#include "io/error.hpp"
#include "sudoku/grid.hpp"
#include "text/tokens.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Returns true for a number such as `3.75429E+80`: 81 digits that a spreadsheet has rounded.
bool is_grid_in_scientific_notation(std::string_view text);

/// Returns true if there are one or two `tokens`, and the last is such a number. A decimal comma
/// splits the number into two tokens.
inline bool is_grid_in_scientific_notation(std::span<const Token> tokens) {
    return !tokens.empty() && tokens.size() <= 2 &&
           is_grid_in_scientific_notation(tokens.back().text);
}

/// Returns the cells in the `tokens` of a malformed line. Skips each token for which
/// `Token::is_word` is true, unless it has a digit and at least nine bytes, as `53oo7oooo` has. In
/// that case, each byte other than 1-9 becomes an empty cell.
std::vector<sudoku::Cell> collect_cells(std::span<const Token> tokens);

/// Returns true if `line` has at least four cells that may be part of a one-line grid: at its
/// start, or after as many tokens as `label` has.
bool has_grid_fragment(std::string_view line, std::string_view label = {});

/// Returns the first list such as `(5/8)` or `[1, 2, 3]` in the line `text`, if `tokens` are a row
/// or a grid once each such list counts as one cell. Otherwise returns an empty view.
std::string_view find_pencil_marks(std::string_view text, std::span<const Token> tokens);

/// Returns the number that starts `line`, unless it is as long as a row.
std::optional<std::uint64_t> parse_record_count(std::string_view line);

/// Explains why the line `text`, after a label of `label_size` bytes, is not `expected_count`
/// cells, which is 9 or 81.
[[gnu::cold]] ParseError diagnose_cells(std::string_view text, std::span<const Token> tokens,
                                        std::size_t label_size, std::size_t expected_count);

/// Returns an error message suffix that names the grid size if `cells` can be a row of a 4x4 or 6x6
/// grid. Returns an empty string otherwise.
std::string describe_unsupported_row_size(std::span<const sudoku::Cell> cells);

/// Like `describe_unsupported_row_size`, for a `text` that can be a one-line 4x4, 6x6 or 16x16
/// grid.
std::string describe_unsupported_grid_size(std::string_view text);

} // namespace cli
