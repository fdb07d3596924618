// Finds the grids in the text of a CSV or JSON field, which may also contain words.
#pragma once

#include "io/error.hpp"
#include "sudoku/grid.hpp"
#include "text/encoding.hpp"

#include <expected>
#include <optional>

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
    sudoku::Grid grid{}; ///< if `has_grid()`: the grid that would be the puzzle of a prompt
    bool has_any_full_grid = false; ///< there may be a full grid beside an unfinished `grid`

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

/// What the text of a field may contain.
enum class FieldSyntax : std::uint8_t {
    grid,                ///< exactly one grid, and perhaps words
    prompt,              ///< free-form text, in which the puzzle is an unfinished grid with a clue
    prompt_or_reference, ///< like `prompt`, but without such a grid, a full one is the puzzle
    reply,               ///< free-form text with attempts; see grading/attempts.hpp
};

/// Starts the line between two messages of a conversation's prompt. It is ASCII's record separator.
inline constexpr char message_separator = '\x1e';

/// A field's grid, or `std::nullopt` for a prompt without a puzzle.
using FieldResult = std::expected<std::optional<FieldGrid>, RecordError>;

/// A table field or a JSON value, before it is decoded.
struct RawField {
    std::string_view bytes;
    FieldEncoding encoding = FieldEncoding::plain;
    Position position; ///< the position of `bytes` in the file
    FieldSyntax syntax = FieldSyntax::grid;

    /// In a prompt, a malformed grid after the puzzle is an error. A reply is read like a prompt.
    [[nodiscard]] FieldResult parse_grid() const;

    /// Converts `error.offset`, which is in the decoded text, to a position in the file.
    [[nodiscard]] RecordError locate_error(ParseError error) const;
};

} // namespace cli
