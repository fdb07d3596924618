// Classifies one line of text as a `LineKind`, and parses its cells.
#pragma once

#include "io/error.hpp"
#include "sudoku/grid.hpp"
#include "text/tokens.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

using Row = std::array<sudoku::Cell, sudoku::side>;

enum class LineKind : std::uint8_t {
    blank,           ///< white space, a comment, or only brackets, commas and quotes
    horizontal_rule, ///< a border such as `+---+---+`, or a Markdown header separator
    delimiters_only, ///< only delimiters (`,,,,,,,,`): a blank spreadsheet row, or a row of empty
                     ///< cells
    words,           ///< a title, prose, or a line of no other kind
    few_numbers,     ///< mostly numbers, but too few for `malformed_row`
    row,             ///< nine cells
    three_rows,      ///< 27 cells
    malformed_row,   ///< at least seven cell-like tokens, but not a row
    grids,           ///< one or more one-line grids
    malformed_grid,  ///< resembles a one-line grid, but has an invalid cell or count
};

enum class LabelKind : std::uint8_t {
    none,
    bullet,
    index, ///< `3`, `C` or `Row 3:`
    words, ///< `Answer:`, `board = [` or a sentence
};

/// What all rows of a grid have in common.
struct RowStyle {
    Separators separators = 0;
    std::size_t cells_per_token = 1; ///< 1, 3 or 9
    bool operator==(const RowStyle&) const = default;
};

struct RowLabel {
    LabelKind kind = LabelKind::none;
    std::size_t index_or_hash = 0; ///< the row index, or for `words` a hash of the letters
    std::size_t byte_count = 0;

    [[nodiscard]] bool matches(const RowLabel& other) const {
        return kind == other.kind && index_or_hash == other.index_or_hash;
    }
    [[nodiscard]] bool is_list_marker() const {
        return kind == LabelKind::bullet || kind == LabelKind::index;
    }
};

/// A one-line grid, and the range of offsets that its cells occupy in the normalized line.
struct LineGrid {
    sudoku::Grid cells;
    std::size_t begin;
    std::size_t end;
    bool has_row_labels = false; ///< words separate its rows
};

/// Each member after `kind` is meaningful only for the kinds that its comment names.
struct Line {
    LineKind kind = LineKind::blank;
    std::vector<sudoku::Cell> cells; ///< `row`, `three_rows`, `few_numbers` and malformed lines
    std::vector<LineGrid> grids;     ///< `grids`
    RowStyle style;                  ///< `row`, `three_rows`, `few_numbers` and `malformed_row`
    RowLabel label;                  ///< `row`, `three_rows`, `few_numbers` and `malformed_row`
    bool has_trailing_words = false; ///< `row` and `three_rows`
};

enum class Strictness : std::uint8_t {
    /// Rejects the additional forms that `lenient` accepts. `GridAssembler` emits a grid after its
    /// ninth row without waiting for the next line, unless the first row may be a column header.
    strict,
    /// For free-form text. Also accepts three rows or nine labelled rows on one line, and a grid in
    /// a Markdown heading. May drop the first of ten consecutive rows as a header. The blocks after
    /// a line that `is_plain_prose` do not depend on the text before it.
    lenient,
};

/// Classifies the consecutive lines of one text.
class LineParser {
public:
    explicit LineParser(Strictness strictness) : strictness_(strictness) {
        tokens_.reserve(sudoku::cell_count);
    }

    /// The result is valid until the next call.
    const Line& parse_line(std::string_view text);

    [[nodiscard]] Strictness get_strictness() const { return strictness_; }

    /// Returns true if the line that was parsed last could be the start of a row with `style` and
    /// `label`. A short number alone may be an index, so it counts only if `lacks_line_end`.
    [[nodiscard]] bool may_start_row(RowStyle style, RowLabel label, bool lacks_line_end) const;

    /// Explains why `text`, the line that was parsed last, is not a row or a one-line grid.
    [[nodiscard]] ParseError diagnose_line(std::string_view text,
                                           std::size_t expected_cell_count) const;

private:
    bool parse_line_without_tokenizing(std::string_view text);
    LineKind classify_tokens();
    [[nodiscard]] LineKind classify_punctuation() const;
    LineKind classify_malformed_line(bool has_fields);
    bool parse_grids();
    void parse_grid_of_labelled_rows();
    void add_grid(std::span<const Token> tokens, std::size_t cells_per_token);
    bool detect_horizontal_rule();

    Strictness strictness_;
    Line line_;
    std::string_view text_;  ///< the current line after `normalize_line`
    std::string normalized_; ///< the storage for `text_` if the line needed normalizing
    ByteCounts counts_{};    ///< of `text_`
    std::vector<Token> tokens_;
    std::string used_empty_cell_symbols_; ///< the symbols among `-+*?` seen in rows with digits
    bool expects_label_ = false;          ///< the next row probably starts with a row index
};

} // namespace cli
