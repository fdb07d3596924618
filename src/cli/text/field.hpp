// Finds the grids in the text of a CSV or JSON field, which may also contain words.
#pragma once

#include "io/error.hpp"
#include "sudoku/grid.hpp"
#include "text/encoding.hpp"

#include <expected>

namespace cli {

/// The type of a field's content, ordered from least to most grid-like.
enum class ContentKind : std::uint8_t {
    null, ///< JSON's `null`
    empty,
    number_or_boolean,
    text,
    malformed_grid,
    unfinished_grid, ///< a well-formed grid with at least one empty cell
    full_grid,
};

struct FieldSummary {
    ContentKind content = ContentKind::null;
    /// If `has_grid()`: the last grid with both empty and filled cells, or the last grid if none
    /// has both.
    sudoku::Grid grid{};

    [[nodiscard]] bool has_grid() const { return content >= ContentKind::unfinished_grid; }
    [[nodiscard]] bool is_grid_like() const { return content >= ContentKind::malformed_grid; }
};

FieldSummary summarize_field(std::string_view text);

/// Returns true if `text` has a well-formed grid, which may have empty cells.
bool contains_grid(std::string_view text);

/// Returns true for a Boolean, or a number too short to be a grid. Returns false for a grid that a
/// spreadsheet rounded, such as `3.75429E+80`.
bool is_number_or_boolean(std::string_view text);

struct FieldGrid {
    sudoku::Grid cells;
    bool is_multiline; ///< the grid spans several lines
};

/// A table field or a JSON value, before it is decoded.
struct RawField {
    std::string_view bytes;
    FieldEncoding encoding = FieldEncoding::plain;
    Position position; ///< the position of `bytes` in the file

    /// If `is_free_form`, parses leniently and returns the last grid with both empty and filled
    /// cells, or else the last grid; a malformed grid after that one is an error. Otherwise the
    /// field must contain exactly one grid. `ParseError::offset` is relative to the decoded text.
    [[nodiscard]] std::expected<FieldGrid, ParseError> parse_grid(bool is_free_form) const;

    /// Converts `error.offset`, which is in the decoded text, to a position in the file.
    [[nodiscard]] RecordError locate_error(ParseError error) const;
};

} // namespace cli
