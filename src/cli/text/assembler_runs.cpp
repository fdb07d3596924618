// The part of `GridAssembler` that collects rows into runs, and splits each run into grids. A *gap*
// is a line of `LineKind::blank` or `LineKind::horizontal_rule`, and a *band* is three rows.
#include "text/assembler.hpp"

#include "text/diagnostics.hpp"

#include <algorithm>
#include <format>
#include <span>
#include <utility>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

constexpr std::size_t band_size = 3;
constexpr Row one_to_nine{1, 2, 3, 4, 5, 6, 7, 8, 9};

} // namespace

bool GridAssembler::continues_run(const PendingRow& row, RowStyle style) const {
    if (row.error) {
        return rows_.size() < side;
    }
    const PendingRow& previous = rows_.back();
    if (previous.error) {
        return style.separators == style_.separators &&
               (rows_[0].error || style.cells_per_token == style_.cells_per_token);
    }
    if (style != style_) {
        return false;
    }
    switch (row.label.kind) {
    case LabelKind::index:
        return previous.label.kind == LabelKind::index &&
               row.label.index_or_hash == previous.label.index_or_hash + 1;
    case LabelKind::none:
        return previous.label.kind == LabelKind::none ||
               (previous.label.kind == LabelKind::words && rows_.size() == 1);
    default:
        return previous.label.kind == row.label.kind &&
               previous.label.index_or_hash == row.label.index_or_hash;
    }
}

void GridAssembler::add_row(PendingRow row, RowStyle style) {
    if (!rows_.empty() && !continues_run(row, style)) {
        rows_[0].may_be_prose |= !follows_grid_;
        flush_pending_rows(
            "; the next row has 10 cells, different separators or a different label");
    }
    row.preceding_gap = std::exchange(gap_, Gap::none);
    row.preceding_delimiter_line_count = std::exchange(delimiter_line_count_, 0);
    if (rows_.empty()) {
        follows_grid_ = row.preceding_gap == Gap::none && last_grid_ && style == style_ &&
                        !row.error && !row.may_be_prose &&
                        last_grid_->has_row_labels == row.label.is_list_marker();
    }
    if (rows_.empty() || !row.error) {
        style_ = style;
    }
    rows_.push_back(std::move(row));
    emit_complete_grids();
}

/// Returns true if `rows_[0]` may be a column header, such as `1 2 3 4 5 6 7 8 9`. A header is
/// dropped if nine rows follow it; under `Strictness::lenient`, only if a gap or the end of the run
/// follows those rows.
bool GridAssembler::may_start_with_header() const {
    const PendingRow& first = rows_[0];
    if (strictness_ == Strictness::lenient) {
        return first.may_be_prose || first.error || first.is_zero_to_eight_sequence ||
               first.cells == one_to_nine;
    }
    return allows_header_ && first.label.kind == LabelKind::none &&
           (first.is_zero_to_eight_sequence ||
            (first.cells == one_to_nine && rows_[1].preceding_gap == Gap::horizontal_rule));
}

/// Returns true if the first nine rows have no gaps, gaps only at both band boundaries, or gaps
/// between all rows. Any other pattern may indicate a missing row. A `LineKind::delimiters_only`
/// line counts as a gap here, and a Markdown header rule after the first row is always allowed.
bool GridAssembler::has_regular_gaps() const {
    // Bit `n` is set if a gap precedes row `n`, counted from 0.
    constexpr unsigned band_gap_mask = 0b001001000;
    constexpr unsigned all_gaps_mask = 0b111111110;
    unsigned gap_mask = 0;
    for (std::size_t index = 1; index < side; ++index) {
        if (rows_[index].preceding_gap != Gap::none ||
            rows_[index].preceding_delimiter_line_count != 0) {
            gap_mask |= 1U << index;
        }
    }
    const unsigned header_rule_mask = rows_[1].preceding_gap == Gap::horizontal_rule ? 0b10 : 0;
    return gap_mask == all_gaps_mask || (gap_mask & ~header_rule_mask) == 0 ||
           (gap_mask & ~header_rule_mask) == band_gap_mask;
}

void GridAssembler::emit_complete_grids() {
    while (rows_.size() >= side) {
        if (may_start_with_header() && rows_.size() <= side + 1) {
            if (strictness_ == Strictness::strict && rows_.size() > side) {
                try_emit_pending_rows();
            }
            return;
        }
        if (has_regular_gaps()) {
            emit_rows(side);
        } else if (rows_.size() > side) {
            const auto after_gap = std::find_if(rows_.begin() + 1, rows_.end(), [](auto& row) {
                return row.preceding_gap != Gap::none || row.preceding_delimiter_line_count != 0;
            });
            emit_rows(static_cast<std::size_t>(after_gap - rows_.begin()));
        } else {
            return;
        }
    }
}

/// Handles a gap or the end of the run. Emits the pending rows if they are a complete grid, with or
/// without a header. Also emits rows that directly follow a grid, unless they may start the next
/// grid: they are whole bands, or a `LineKind::delimiters_only` line precedes them.
void GridAssembler::try_emit_pending_rows() {
    if (rows_.size() == side + 1) { // ten rows accumulate only if `may_start_with_header()`
        rows_.erase(rows_.begin());
        emit_rows(side);
        allows_header_ = true;
    } else if (rows_.size() == side && has_regular_gaps()) {
        emit_rows(side);
    } else if (follows_grid_ && rows_.size() % band_size != 0 &&
               rows_[0].preceding_delimiter_line_count == 0) {
        emit_rows(rows_.size());
    }
    follows_grid_ = false;
}

/// Treats each `LineKind::delimiters_only` line as an empty row, and emits a grid if that gives
/// exactly nine rows that do not directly follow a grid. Always resets `delimiter_line_count_`.
void GridAssembler::emit_grid_with_empty_rows() {
    std::size_t count = rows_.size() + delimiter_line_count_;
    for (const PendingRow& row : rows_) {
        count += row.preceding_delimiter_line_count;
    }
    const bool follows_grid = rows_.empty() ? gap_ == Gap::none : follows_grid_;
    if (count == side && rows_.size() < side && !follows_grid) {
        std::vector<PendingRow> rows;
        for (const PendingRow& row : rows_) {
            rows.resize(rows.size() + row.preceding_delimiter_line_count,
                        {.span = first_delimiter_line_span_});
            rows.push_back(row);
        }
        rows.resize(side, {.span = last_delimiter_line_span_});
        rows_ = std::move(rows);
        emit_rows(side);
    }
    delimiter_line_count_ = 0;
}

/// Emits all pending rows. If they are too few for a grid, appends `error_suffix` to the error
/// message.
void GridAssembler::flush_pending_rows(std::string_view error_suffix) {
    emit_grid_with_empty_rows();
    if (rows_.size() == 1 && last_grid_) {
        rows_[0].may_be_prose |=
            style_ != last_grid_style_ || (last_grid_->has_row_labels && !follows_grid_);
    }
    try_emit_pending_rows();
    if (!rows_.empty()) {
        emit_rows(rows_.size(), error_suffix);
    }
    gap_ = Gap::blank;
}

/// Removes the first `row_count` pending rows, and appends one `Block` for them to `blocks`.
void GridAssembler::emit_rows(std::size_t row_count, std::string_view error_suffix) {
    const std::span rows = std::span(rows_).first(row_count);
    if (row_count == 1 && rows[0].may_be_prose && !rows[0].error) {
        blocks.push_back(make_block(BlockKind::words, rows[0].span));
        rows_.erase(rows_.begin());
        return;
    }
    Block& block = blocks.emplace_back(make_block(BlockKind::grid, rows[0].span));
    block.border_begin = std::exchange(border_begin_, std::nullopt).value_or(block.begin);
    block.end = rows.back().span.next;
    block.label_begin = block.begin;
    block.label_end = block.begin + rows[0].label.byte_count;
    block.is_multiline = true;
    block.has_row_labels = rows[0].label.is_list_marker();
    for (std::size_t index = 0; index < row_count; ++index) {
        std::ranges::copy(rows[index].cells, &block.grid[index * side]);
    }
    const auto malformed_row =
        std::ranges::find_if(rows, [](const PendingRow& row) { return row.error.has_value(); });
    if (row_count == side && malformed_row == rows.end()) {
        last_grid_ = block;
        last_grid_style_ = style_;
        allows_header_ = false;
    } else {
        // Three rows on a single line are a fragment.
        const bool is_fragment =
            row_count < band_size ||
            (row_count == band_size && rows[0].span.begin == rows[2].span.begin);
        block.kind = is_fragment ? BlockKind::fragment : BlockKind::malformed;
        block.parsed_cell_count = row_count * side;
        block.last_cells = rows.back().cells;
        // One or two rows directly after `last_grid_` are surplus rows of that grid. Emit a
        // malformed block with the cells of `last_grid_`, and report 10 or 11 rows.
        if (follows_grid_ && row_count < band_size && last_grid_) {
            block.grid = last_grid_->grid;
            block.parsed_cell_count = cell_count;
            block.kind = BlockKind::malformed;
            row_count += side;
        }
        block.error = malformed_row != rows.end()
                          ? *malformed_row->error
                          : ParseError{std::format("found {} where a grid has 9{}",
                                                   format_count(row_count, "row"), error_suffix),
                                       block.begin};
    }
    rows_.erase(rows_.begin(), rows_.begin() + std::ssize(rows));
    follows_grid_ =
        block.kind == BlockKind::grid && !rows_.empty() && rows_[0].preceding_gap == Gap::none;
}

} // namespace cli
