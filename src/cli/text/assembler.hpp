// Groups lines into *blocks*. A block is a grid, a malformed grid, a part of a grid, or a line of
// words.
#pragma once

#include "io/error.hpp"
#include "io/scan.hpp"
#include "sudoku/grid.hpp"
#include "text/line.hpp"

#include <generator>

namespace cli {

enum class BlockKind : std::uint8_t {
    grid,
    /// A malformed one-line grid, rows on three or more lines that do not form a grid, surplus rows
    /// directly after a grid, or the rows of a 4x4 or 6x6 grid.
    malformed,
    /// One or two rows, three rows on one line, or the third consecutive `LineKind::few_numbers`
    /// line. This is an error in a text file, and in a CSV or JSON field that has no grid. It is
    /// ignored in any other field, and in a free-form answer.
    fragment,
    words, ///< a title, prose, or a short line of numbers
};

/// All offsets have the same origin as the spans that are passed to `GridAssembler::add_line`.
struct Block {
    BlockKind kind = BlockKind::words;
    std::size_t begin = 0;
    std::size_t border_begin = 0; ///< `begin`, or the first border or `[` line directly above it
    std::size_t end = 0;          ///< the offset after the last line's terminator
    /// The offsets of the text before the cells on their line, such as `Answer:`. For a malformed
    /// one-line grid, `label_end` is `error.offset`.
    std::size_t label_begin = 0;
    std::size_t label_end = 0;
    bool is_multiline = false;
    bool has_row_labels = false; ///< each row has a label, such as an index or a bullet
    sudoku::Grid grid{};
    std::size_t parsed_cell_count = sudoku::cell_count; ///< the rest of `grid` is empty

    // Only if `has_error()`:
    ParseError error{};
    bool has_surplus_rows = false; ///< the block is the previous grid with one or two more rows
    Row last_cells{};              ///< the last nine cells that were read

    /// Returns the block's lines. `text` must have the same origin as the offsets.
    [[nodiscard]] std::string_view get_text(std::string_view text) const {
        return text.substr(begin, end - begin);
    }
    [[nodiscard]] bool has_error() const {
        return kind == BlockKind::malformed || kind == BlockKind::fragment;
    }
};

inline Block make_block(BlockKind kind, LineSpan span) {
    return {.kind = kind, .begin = span.begin, .border_begin = span.begin, .end = span.next};
}

/// A *run* is a sequence of consecutive rows with the same `RowStyle` and compatible labels. The
/// assembler splits each run into grids. A *band* is three rows.
class GridAssembler {
public:
    explicit GridAssembler(Strictness strictness) : parser_(strictness) {
        rows_.reserve(sudoku::side + 1);
    }

    /// Adds the line `text`, which is at `span`, and appends the blocks that it completes to
    /// `blocks`. A `span` whose `is_eof()` is true completes the last block.
    void add_line(std::string_view text, LineSpan span);

    /// Returns true if a later block may include lines that were already added.
    [[nodiscard]] bool has_pending_lines() const {
        return !rows_.empty() || !list_.lines.empty() || gap_.delimiter_line_count != 0 ||
               state_ == State::in_numbers;
    }

    std::vector<Block> blocks; ///< the output; the caller clears it

private:
    enum class State : std::uint8_t {
        outside_run,
        in_numbers,        ///< the last lines are `LineKind::few_numbers`, outside a run
        in_run,            ///< `rows_` is not empty
        after_grid,        ///< the last row completed `last_grid_`, and no gap follows it yet
        in_run_after_grid, ///< `rows_` directly follows `last_grid_`, so it may be surplus rows
    };

    /// The order matters: of several lines between two rows, the maximum counts.
    enum class Gap : std::uint8_t { none, horizontal_rule, blank };

    /// The lines since the last row.
    struct GapLines {
        Gap kind = Gap::none;
        std::size_t delimiter_line_count = 0; ///< lines of `LineKind::delimiters_only`
        LineSpan delimiter_lines{};           ///< from the first of them to the last

        [[nodiscard]] bool is_empty() const {
            return kind == Gap::none && delimiter_line_count == 0;
        }
    };

    struct PendingRow {
        Row cells{};
        LineSpan span;
        RowLabel label;
        GapLines preceding_gap;
        bool may_be_prose = false;              ///< it has words, or is a decimal number
        bool may_be_truncated = false;          ///< it could be the start of a row of the last grid
        bool is_zero_to_eight_sequence = false; ///< as in pandas' default column labels
        std::optional<ParseError> error;
    };

    /// The last well-formed grid of rows.
    struct LastGrid {
        sudoku::Grid cells;
        RowStyle style;
        RowLabel label; ///< of its first row
        bool has_header = false;
    };

    /// A bracketed list of cells whose `]` has not been read yet. NumPy wraps an array at 75
    /// columns, and indented JSON has one cell on each line.
    struct WrappedList {
        bool follows_opening_bracket = false; ///< the previous line ended in `[`
        std::vector<LineSpan> lines;
        std::string text; ///< the lines, joined with spaces
        std::size_t cell_count = 0;
    };

    void extend_wrapped_list(std::string_view text, LineSpan span,
                             std::optional<std::size_t> line_cell_count);
    void add_parsed_line(const Line& line, std::string_view text, LineSpan span);
    void add_gap(Gap gap);
    void add_words(const Line& line, std::string_view text, LineSpan span);
    void add_rows(const Line& line, std::string_view text, LineSpan span);
    void add_row(PendingRow&& row, RowStyle style);
    void add_one_line_grids(const Line& line, std::string_view text, LineSpan span);
    [[nodiscard]] bool is_strict() const { return parser_.get_strictness() == Strictness::strict; }
    [[nodiscard]] bool may_be_truncated_row(LineSpan span) const;
    [[nodiscard]] bool needs_message(std::size_t row_count) const;
    [[nodiscard]] bool continues_run(const PendingRow& row, RowStyle style) const;
    [[nodiscard]] bool may_start_with_header() const;
    [[nodiscard]] bool has_regular_gaps() const;
    [[nodiscard]] bool is_lone_row_prose(bool precedes_other_run) const;
    void emit_complete_grids();
    void emit_rows_at_gap();
    void end_run(std::string_view error_suffix = {}, bool precedes_other_run = false);
    void emit_grid_with_empty_rows();
    void emit_rows(std::size_t row_count, std::string_view error_suffix = {});

    LineParser parser_;
    State state_ = State::outside_run;
    std::vector<PendingRow> rows_; ///< the rows of the current run that have not been emitted
    RowStyle style_;               ///< of the current run
    GapLines gap_;
    std::vector<std::size_t> number_line_offsets_; ///< of the first lines of `State::in_numbers`
    std::optional<std::size_t> border_begin_; ///< `Block::border_begin` of the next multiline block
    std::optional<LastGrid> last_grid_;
    WrappedList list_;
};

/// Yields the blocks of a complete `text`, from `offset` on.
std::generator<const Block&> assemble_blocks(std::string_view text, Strictness strictness,
                                             std::size_t offset = 0);

} // namespace cli
