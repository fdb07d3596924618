#include "text/assembler.hpp"

#include "io/escape.hpp"
#include "text/characters.hpp"
#include "text/diagnostics.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

constexpr std::size_t band_size = 3;
constexpr Row one_to_nine{1, 2, 3, 4, 5, 6, 7, 8, 9};
/// Returns the first `Size` of `cells`, padded with empty cells.
template <std::size_t Size>
[[gnu::always_inline]] inline std::array<sudoku::Cell, Size>
copy_padded_cells(std::span<const sudoku::Cell> cells) {
    std::array<sudoku::Cell, Size> result{};
    if (cells.size() >= Size) {
        std::memcpy(result.data(), cells.data(), Size);
    } else {
        std::ranges::copy(cells, result.begin());
    }
    return result;
}

ParseError rebase_error_offset(ParseError error, std::size_t line_begin) {
    error.offset += line_begin;
    return error;
}

/// Returns true for a line that may be what is left of a puzzle, such as `. . . .`.
bool has_only_dots(std::string_view text) {
    return text.find_first_not_of(". ,\"") == std::string_view::npos && has_grid_fragment(text);
}

/// Returns the number of tokens in `text` if each is one cell and `text` has no `[`. Otherwise
/// returns `std::nullopt`.
std::optional<std::size_t> count_list_cells(std::string_view text) {
    std::vector<Token> tokens;
    const bool has_only_cells =
        !text.contains('[') && tokenize_line(text, tokens) &&
        std::ranges::all_of(tokens, [](const Token& token) { return token.has_cell_count(1); });
    return has_only_cells ? std::optional(tokens.size()) : std::nullopt;
}

} // namespace

void GridAssembler::add_line(std::string_view text, LineSpan span) {
    if (!list_.lines.empty()) {
        return extend_wrapped_list(text, span, count_list_cells(text.substr(0, text.find(']'))));
    }
    if (list_.follows_opening_bracket || text.contains('[')) {
        // Only the cell count decides whether a list wraps: the fast path requires a decision that
        // does not depend on cell values.
        const std::string_view items =
            text.substr(text.rfind('[') + 1); // all of `text` if it has no `[`
        if (const auto count = items.contains(']') ? std::nullopt : count_list_cells(items);
            count > 0U && count != side && count != cell_count) {
            return extend_wrapped_list(text, span, count);
        }
    }
    add_parsed_line(parser_.parse_line(text), text, span);
}

/// `line_cell_count` is the result of `count_list_cells` for the list's part of the line `text`.
void GridAssembler::extend_wrapped_list(std::string_view text, LineSpan span,
                                        std::optional<std::size_t> line_cell_count) {
    const bool is_closed = !list_.lines.empty() && line_cell_count && text.contains(']');
    list_.lines.push_back(span);
    const std::size_t begin = list_.lines[0].begin;
    list_.text.resize(span.begin - begin, ' '); // so that offsets match the source
    list_.text += text;
    list_.cell_count += line_cell_count.value_or(0);
    if (!is_closed && line_cell_count > 0U && list_.cell_count <= cell_count) {
        return;
    }
    // If `is_closed`, parse the list as one line. Otherwise parse its lines separately: `text` is
    // not a line of cells, or the unclosed list exceeds 81 cells.
    const WrappedList list = std::exchange(list_, {});
    for (const LineSpan line :
         is_closed ? std::vector{LineSpan{begin, span.end, span.next}} : list.lines) {
        const auto line_text =
            std::string_view(list.text).substr(line.begin - begin, line.end - line.begin);
        add_parsed_line(parser_.parse_line(line_text), line_text, line);
    }
}

void GridAssembler::add_parsed_line(const Line& line, std::string_view text, LineSpan span) {
    const bool ends_with_opening_bracket =
        line.kind != LineKind::row && trim_spaces(text).ends_with('[');
    list_.follows_opening_bracket = ends_with_opening_bracket;
    if (line.kind != LineKind::few_numbers && state_ == State::in_numbers) {
        state_ = State::outside_run;
    }
    if (rows_.empty() && line.kind != LineKind::row && line.kind != LineKind::malformed_row) {
        const bool is_border_or_opening_bracket =
            line.kind == LineKind::horizontal_rule ||
            (line.kind == LineKind::blank && ends_with_opening_bracket);
        border_begin_ = is_border_or_opening_bracket
                            ? std::optional(border_begin_.value_or(span.begin))
                            : std::nullopt;
    }
    switch (line.kind) {
    case LineKind::blank:
        add_gap(Gap::blank);
        if (span.is_eof()) {
            end_run();
        }
        return;
    case LineKind::horizontal_rule:
        return rows_.empty() && is_strict() && has_only_dots(text) ? add_words(line, text, span)
                                                                   : add_gap(Gap::horizontal_rule);
    case LineKind::delimiters_only:
        gap_.delimiter_lines = {gap_.delimiter_line_count++ == 0 ? span.begin
                                                                 : gap_.delimiter_lines.begin,
                                span.end, span.next};
        return;
    case LineKind::few_numbers:
        // Within a grid, the line is a malformed row.
        return !rows_.empty() && rows_.size() < side && (rows_.size() > 1 || !rows_[0].may_be_prose)
                   ? add_rows(line, text, span)
                   : add_words(line, text, span);
    case LineKind::row:
    case LineKind::malformed_row: return add_rows(line, text, span);
    case LineKind::three_rows:
        return !is_strict() ? add_rows(line, text, span) : add_one_line_grids(line, text, span);
    case LineKind::grids:
    case LineKind::malformed_grid: return add_one_line_grids(line, text, span);
    case LineKind::words: return add_words(line, text, span);
    }
}

void GridAssembler::add_gap(Gap gap) {
    if (gap == Gap::horizontal_rule && rows_.empty()) {
        gap_.delimiter_line_count = 0; // the delimiter-only lines above were a Markdown header
    }
    if (gap == Gap::blank) {
        emit_grid_with_empty_rows();
    }
    // A horizontal rule after exactly one row may be the separator below a Markdown table header.
    if (gap == Gap::blank || rows_.size() != 1) {
        emit_rows_at_gap();
    }
    gap_.kind = std::max(gap_.kind, gap);
}

/// Returns true if an incomplete grid of `row_count` rows is reported. Free-form text has many
/// fragments, which are ignored.
bool GridAssembler::needs_message(std::size_t row_count) const {
    return row_count >= (is_strict() || state_ == State::in_run_after_grid ? 1 : band_size);
}

/// Returns true if the line that was parsed last could be the start of a row of the last grid.
bool GridAssembler::may_be_truncated_row(LineSpan span) const {
    return is_strict() && last_grid_ &&
           parser_.may_start_row(last_grid_->style, last_grid_->label, span.end == span.next);
}

/// Adds a line of words or of a few numbers. It is an error if it may be a truncated row, or is the
/// third consecutive line of numbers.
void GridAssembler::add_words(const Line& line, std::string_view text, LineSpan span) {
    if (state_ != State::in_numbers) {
        end_run(needs_message(rows_.size()) ? "; the next line is " + quote_text(trim_spaces(text))
                                            : "");
        number_line_offsets_.clear();
    }
    if (line.kind == LineKind::few_numbers) {
        state_ = State::in_numbers;
        number_line_offsets_.resize(std::min(number_line_offsets_.size(), band_size) + 1,
                                    span.begin);
    }
    Block block = make_block(BlockKind::words, span);
    if (number_line_offsets_.size() == band_size) {
        const std::string size_hint = describe_unsupported_row_size(line.cells);
        block.error = {parser_.diagnose_line(text, side).message + size_hint,
                       number_line_offsets_[0]};
        block.kind = size_hint.empty() ? BlockKind::fragment : BlockKind::malformed;
    } else if (may_be_truncated_row(span)) {
        block.error = {
            concatenate("found ", quote_text(trim_spaces(text)), ", which is a truncated row"),
            span.begin};
        block.kind = BlockKind::fragment;
    }
    if (!is_strict() && line.kind == LineKind::words) {
        last_grid_.reset();
    }
    block.is_multiline = true;
    block.parsed_cell_count = 0;
    blocks.push_back(std::move(block));
}

void GridAssembler::add_one_line_grids(const Line& line, std::string_view text, LineSpan span) {
    end_run();
    if (line.kind != LineKind::grids) {
        const std::span cells = line.cells;
        Block& block = blocks.emplace_back(make_block(BlockKind::malformed, span));
        block.error = rebase_error_offset(parser_.diagnose_line(text, cell_count), span.begin);
        block.label_begin = span.begin;
        block.label_end = block.error.offset;
        block.grid = copy_padded_cells<cell_count>(cells);
        block.parsed_cell_count = std::min(cells.size(), cell_count);
        block.last_cells = copy_padded_cells<side>(cells.last(std::min(cells.size(), side)));
        return;
    }
    for (std::size_t label_offset = 0; const LineGrid& grid : line.grids) {
        Block& block = blocks.emplace_back(make_block(BlockKind::grid, span));
        block.grid = grid.cells;
        block.has_row_labels = grid.has_row_labels;
        block.label_begin =
            span.begin + std::min(std::exchange(label_offset, grid.end), grid.begin);
        block.label_end = span.begin + grid.begin;
    }
}

void GridAssembler::add_rows(const Line& line, std::string_view text, LineSpan span) {
    PendingRow row{.cells = copy_padded_cells<side>(line.cells), .span = span, .label = line.label};
    // An elapsed time such as `0.0012345` parses as nine cells.
    const bool is_decimal_number =
        text.size() >= side && text[1] == '.' && parse_number<double>(trim_spaces(text));
    row.may_be_prose =
        line.has_trailing_words || line.label.kind == LabelKind::words || is_decimal_number;
    row.may_be_truncated = rows_.empty() && may_be_truncated_row(span);
    row.is_zero_to_eight_sequence =
        row.cells == Row{0, 1, 2, 3, 4, 5, 6, 7, 8} && text.contains('0');
    if (line.kind == LineKind::malformed_row || line.kind == LineKind::few_numbers) {
        row.error = rebase_error_offset(parser_.diagnose_line(text, side), span.begin);
    }
    add_row(std::move(row), line.style);
    for (std::size_t first_cell_index = side;
         line.kind == LineKind::three_rows && first_cell_index < 3 * side;
         first_cell_index += side) {
        add_row({.cells = copy_padded_cells<side>(std::span(line.cells).subspan(first_cell_index)),
                 .span = span},
                line.style);
    }
}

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
    default: return row.label.matches(previous.label);
    }
}

void GridAssembler::add_row(PendingRow&& row, RowStyle style) {
    if (!rows_.empty() && !continues_run(row, style)) {
        end_run("; the next row has 10 cells, different separators or a different label",
                /*precedes_other_run=*/true);
    }
    if (rows_.empty()) {
        const bool may_be_surplus =
            state_ == State::after_grid && style == style_ && !row.error && !row.may_be_prose &&
            last_grid_->label.is_list_marker() == row.label.is_list_marker();
        state_ = may_be_surplus ? State::in_run_after_grid : State::in_run;
    }
    if (rows_.empty() || !row.error) {
        style_ = style;
    }
    row.preceding_gap = std::exchange(gap_, {});
    rows_.push_back(std::move(row));
    emit_complete_grids();
}

/// Returns true if `rows_[0]` may be a column header, such as `1 2 3 4 5 6 7 8 9`. A header is
/// dropped if nine rows follow it; under `Strictness::lenient`, only if a gap or the end of the run
/// follows those rows.
bool GridAssembler::may_start_with_header() const {
    const PendingRow& first = rows_[0];
    if (!is_strict()) {
        return first.may_be_prose || first.error || first.is_zero_to_eight_sequence ||
               first.cells == one_to_nine;
    }
    return (!last_grid_ || last_grid_->has_header) && first.label.kind == LabelKind::none &&
           (first.is_zero_to_eight_sequence ||
            (first.cells == one_to_nine && rows_[1].preceding_gap.kind == Gap::horizontal_rule));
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
        if (!rows_[index].preceding_gap.is_empty()) {
            gap_mask |= 1U << index;
        }
    }
    const unsigned header_rule_mask =
        rows_[1].preceding_gap.kind == Gap::horizontal_rule ? 0b10 : 0;
    return gap_mask == all_gaps_mask || (gap_mask & ~header_rule_mask) == 0 ||
           (gap_mask & ~header_rule_mask) == band_gap_mask;
}

void GridAssembler::emit_complete_grids() {
    while (rows_.size() >= side) {
        if (may_start_with_header() && rows_.size() <= side + 1) {
            if (is_strict() && rows_.size() > side) {
                emit_rows_at_gap();
            }
            return;
        }
        if (has_regular_gaps()) {
            emit_rows(side);
        } else if (rows_.size() > side) {
            const auto after_gap = std::find_if(rows_.begin() + 1, rows_.end(), [](auto& row) {
                return !row.preceding_gap.is_empty();
            });
            if (after_gap == rows_.begin() + 1 && rows_[0].may_be_prose && !rows_[0].error) {
                blocks.push_back(make_block(BlockKind::words, rows_[0].span));
                rows_.erase(rows_.begin());
            } else {
                emit_rows(static_cast<std::size_t>(after_gap - rows_.begin()));
            }
        } else {
            return;
        }
    }
}

/// Emits the pending rows if they are a complete grid, with or without a header. Also emits rows
/// that directly follow a grid, unless they may start the next grid: they are whole bands, or a
/// `LineKind::delimiters_only` line precedes them.
void GridAssembler::emit_rows_at_gap() {
    const bool has_header = rows_.size() == side + 1; // ten rows accumulate only below a header
    if (has_header) {
        rows_.erase(rows_.begin());
    }
    if (has_header || (rows_.size() == side && has_regular_gaps()) ||
        (state_ == State::in_run_after_grid && rows_.size() % band_size != 0 &&
         rows_[0].preceding_gap.is_empty())) {
        emit_rows(rows_.size());
    }
    if (has_header && last_grid_) {
        last_grid_->has_header = true;
    }
    state_ = rows_.empty() ? State::outside_run : State::in_run;
}

/// Treats each `LineKind::delimiters_only` line as an empty row, and emits a grid if that gives
/// exactly nine rows that do not directly follow a grid.
void GridAssembler::emit_grid_with_empty_rows() {
    std::size_t count = rows_.size() + gap_.delimiter_line_count;
    for (const PendingRow& row : rows_) {
        count += row.preceding_gap.delimiter_line_count;
    }
    if (count == side && rows_.size() < side && state_ < State::after_grid) {
        std::vector<PendingRow> rows;
        for (const PendingRow& row : rows_) {
            rows.resize(rows.size() + row.preceding_gap.delimiter_line_count,
                        {.span = row.preceding_gap.delimiter_lines});
            rows.push_back(row);
        }
        rows.resize(side, {.span = gap_.delimiter_lines});
        rows_ = std::move(rows);
        emit_rows(side);
    }
    gap_.delimiter_line_count = 0;
}

/// Returns true if the only row of a run is not part of a grid, but for example column numbers.
bool GridAssembler::is_lone_row_prose(bool precedes_other_run) const {
    const PendingRow& row = rows_[0];
    const bool differs_from_last_grid =
        last_grid_ && (style_ != last_grid_->style || last_grid_->label.is_list_marker());
    return !row.error && !row.may_be_truncated && state_ != State::in_run_after_grid &&
           (row.may_be_prose || precedes_other_run || differs_from_last_grid);
}

/// Emits all pending rows. If they are too few for a grid, appends `error_suffix` to the message.
void GridAssembler::end_run(std::string_view error_suffix, bool precedes_other_run) {
    emit_grid_with_empty_rows();
    if (rows_.size() == 1 && is_lone_row_prose(precedes_other_run)) {
        blocks.push_back(make_block(BlockKind::words, rows_[0].span));
        rows_.clear();
    }
    emit_rows_at_gap();
    if (!rows_.empty()) {
        emit_rows(rows_.size(), error_suffix);
    }
    state_ = State::outside_run;
    gap_.kind = Gap::blank;
}

/// Removes the first `row_count` pending rows, and appends one `Block` for them to `blocks`.
void GridAssembler::emit_rows(std::size_t row_count, std::string_view error_suffix) {
    const std::span rows = std::span(rows_).first(row_count);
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
        last_grid_ = {block.grid, style_, rows[0].label};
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
        if (state_ == State::in_run_after_grid && row_count < band_size) {
            block.has_surplus_rows = true;
            block.grid = last_grid_->cells;
            block.parsed_cell_count = cell_count;
            block.kind = BlockKind::malformed;
            row_count += side;
        }
        if (malformed_row != rows.end()) {
            block.error = std::move(*malformed_row->error);
        } else if (needs_message(row_count)) {
            block.error = {concatenate("found ", format_count(row_count, "row"),
                                       " where a grid has 9", error_suffix),
                           block.begin};
        }
    }
    rows_.erase(rows_.begin(), rows_.begin() + std::ssize(rows));
    const bool is_after_grid = block.kind == BlockKind::grid &&
                               (rows_.empty() || rows_[0].preceding_gap.kind == Gap::none);
    if (rows_.empty()) {
        state_ = is_after_grid ? State::after_grid : State::outside_run;
    } else {
        state_ = is_after_grid ? State::in_run_after_grid : State::in_run;
    }
}

std::generator<const Block&> assemble_blocks(std::string_view text, Strictness strictness,
                                             std::size_t offset) {
    GridAssembler assembler(strictness);
    for (LineSpan line{.next = offset};; assembler.blocks.clear()) {
        line = find_line(text, line.next);
        assembler.add_line(line.get_text(text), line);
        for (const Block& block : assembler.blocks) {
            co_yield block;
        }
        if (line.is_eof()) {
            co_return;
        }
    }
}

} // namespace cli
