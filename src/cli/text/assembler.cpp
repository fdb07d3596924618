// The part of `GridAssembler` that dispatches on the kind of each line.
#include "text/assembler.hpp"

#include "io/escape.hpp"
#include "text/characters.hpp"
#include "text/diagnostics.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace cli {
namespace {

using sudoku::cell_count;
using sudoku::side;

/// The least number of consecutive `LineKind::few_numbers` lines that are reported as an error.
constexpr std::size_t few_numbers_error_threshold = 3;

/// Returns the first `Size` of `cells`, padded with empty cells.
template <std::size_t Size>
std::array<sudoku::Cell, Size> copy_padded_cells(std::span<const sudoku::Cell> cells) {
    std::array<sudoku::Cell, Size> result{};
    if (cells.size() >= Size) {
        std::ranges::copy(cells.first<Size>(), result.begin());
    } else {
        std::ranges::copy(cells, result.begin());
    }
    return result;
}

ParseError rebase_error_offset(ParseError error, std::size_t line_begin) {
    error.offset += line_begin;
    return error;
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
    if (!wrapped_list_.lines.empty()) {
        return extend_wrapped_list(text, span, count_list_cells(text.substr(0, text.find(']'))));
    }
    if (follows_opening_bracket_ || text.contains('[')) {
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
    const bool is_closed = !wrapped_list_.lines.empty() && line_cell_count && text.contains(']');
    wrapped_list_.lines.push_back(span);
    const std::size_t begin = wrapped_list_.lines[0].begin;
    wrapped_list_.text.resize(span.begin - begin, ' '); // so that offsets match the source
    wrapped_list_.text += text;
    wrapped_list_.cell_count += line_cell_count.value_or(0);
    if (!is_closed && line_cell_count > 0U && wrapped_list_.cell_count <= cell_count) {
        return;
    }
    // If `is_closed`, parse the list as one line. Otherwise parse its lines separately: `text` is
    // not a line of cells, or the unclosed list exceeds 81 cells.
    const WrappedList list = std::exchange(wrapped_list_, {});
    for (const LineSpan line :
         is_closed ? std::vector{LineSpan{begin, span.end, span.next}} : list.lines) {
        const auto line_text =
            std::string_view(list.text).substr(line.begin - begin, line.end - line.begin);
        add_parsed_line(parser_.parse_line(line_text), line_text, line);
    }
}

void GridAssembler::add_parsed_line(const Line& line, std::string_view text, LineSpan span) {
    const bool ends_with_opening_bracket = trim_spaces(text).ends_with('[');
    follows_opening_bracket_ = ends_with_opening_bracket;
    if (line.kind == LineKind::few_numbers) {
        return add_few_numbers_line(line, text, span);
    }
    few_numbers_line_count_ = 0;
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
            flush_pending_rows();
        }
        return;
    case LineKind::horizontal_rule: return add_gap(Gap::horizontal_rule);
    case LineKind::delimiters_only:
        first_delimiter_line_span_ =
            rows_.empty() && delimiter_line_count_ == 0 ? span : first_delimiter_line_span_;
        ++delimiter_line_count_;
        last_delimiter_line_span_ = span;
        return;
    case LineKind::row:
    case LineKind::malformed_row: return add_rows(line, text, span);
    case LineKind::three_rows:
        return strictness_ == Strictness::lenient ? add_rows(line, text, span)
                                                  : add_one_line_grids(line, text, span);
    case LineKind::grids:
    case LineKind::malformed_grid: return add_one_line_grids(line, text, span);
    default:
        flush_pending_rows(rows_.empty() ? ""
                                         : "; the next line is " + quote_text(trim_spaces(text)));
        blocks.push_back(make_block(BlockKind::words, span));
    }
}

void GridAssembler::add_gap(Gap gap) {
    if (gap == Gap::horizontal_rule && rows_.empty()) {
        delimiter_line_count_ = 0; // the delimiter-only lines above were a Markdown header
    }
    if (gap == Gap::blank) {
        emit_grid_with_empty_rows();
    }
    // A horizontal rule after exactly one row may be the separator below a Markdown table header.
    if (gap == Gap::blank || rows_.size() != 1) {
        try_emit_pending_rows();
    }
    gap_ = std::max(gap_, gap);
}

/// Adds a `LineKind::few_numbers` line as a malformed row if `rows_` holds 1 to 8 rows, unless its
/// only row may be prose. Otherwise emits a `BlockKind::words` block, or an error block when
/// `few_numbers_line_count_` reaches `few_numbers_error_threshold`.
void GridAssembler::add_few_numbers_line(const Line& line, std::string_view text, LineSpan span) {
    if (!rows_.empty() && rows_.size() < side && (rows_.size() > 1 || !rows_[0].may_be_prose)) {
        return add_rows(line, text, span);
    }
    flush_pending_rows();
    if (++few_numbers_line_count_ == 1) {
        few_numbers_lines_begin_ = span.begin;
    }
    Block& block = blocks.emplace_back(make_block(BlockKind::words, span));
    if (few_numbers_line_count_ == few_numbers_error_threshold) {
        block.is_multiline = true;
        block.parsed_cell_count = 0;
        const std::string unsupported_size_hint = describe_unsupported_row_size(line.cells);
        block.error = {parser_.diagnose_line(text, side).message + unsupported_size_hint,
                       few_numbers_lines_begin_};
        block.kind = unsupported_size_hint.empty() ? BlockKind::fragment : BlockKind::malformed;
    }
}

void GridAssembler::add_one_line_grids(const Line& line, std::string_view text, LineSpan span) {
    flush_pending_rows();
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
