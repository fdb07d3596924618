#include "fast_path/layout.hpp"

#include "sudoku/cells.hpp"
#include "text/characters.hpp"
#include "text/tokens.hpp"

#include <ranges>

namespace cli {
namespace {

using sudoku::Grid;

constexpr std::size_t max_record_size = 8192;

struct WildcardSpan {
    Wildcard wildcard;
    std::size_t begin; ///< the offset in `Record::layout_sample`
    std::size_t end;
};

/// Sets `offsets` to the offsets, relative to `bytes`, of the first 81 cell symbols of the subview
/// `part`. Returns the rest of `part`, or `std::nullopt` if the symbols differ from `grid`.
std::optional<std::string_view> find_cell_offsets(std::string_view bytes, std::string_view part,
                                                  const Grid& grid, Layout::CellOffsets& offsets) {
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const auto* const symbol = std::ranges::find_if(
            part, [](char byte) { return sudoku::parse_cell(byte).has_value(); });
        if (symbol == part.end() || sudoku::parse_cell(*symbol) != grid[cell]) {
            return std::nullopt;
        }
        part = {symbol + 1, part.end()};
        offsets[cell] = static_cast<std::uint32_t>(symbol - bytes.data());
    }
    return part;
}

/// Returns true if `find_cell_offsets` succeeded and its result `rest` contains no digit or dot.
bool has_no_remaining_cells(std::optional<std::string_view> rest) {
    return rest && rest->find_first_of(".0123456789") == std::string_view::npos;
}

/// Returns the parsed grid if `field.bytes` contains its 81 cell symbols in order, and no other
/// digit or dot. Stores their offsets in `offsets`.
std::optional<FieldGrid> find_field_cell_offsets(std::string_view bytes, const RawField& field,
                                                 Layout::CellOffsets& offsets) {
    // Which grid of a free-form text counts depends on the cell values.
    const std::optional<FieldGrid> grid =
        field.syntax == FieldSyntax::grid || parse_digits_and_dots<sudoku::cell_count>(field.bytes)
            ? field.parse_grid().value_or(std::nullopt)
            : std::nullopt;
    const bool is_in_bytes = std::less_equal{}(bytes.data(), field.bytes.data()) &&
                             std::less{}(field.bytes.data(), bytes.data() + bytes.size());
    return grid && is_in_bytes &&
                   has_no_remaining_cells(
                       find_cell_offsets(bytes, field.bytes, grid->cells, offsets))
               ? grid
               : std::nullopt;
}

/// Sets `layout.grid_cell_offsets` and `layout.puzzle_cell_offsets` to the cells' offsets within
/// `record.layout_sample`. Returns false if the offsets cannot be determined.
bool find_record_cell_offsets(const Record& record, std::span<const WildcardSpan> wildcards,
                              Layout& layout) {
    const std::string_view bytes = record.layout_sample;
    if (record.document != nullptr) {
        auto grid = find_field_cell_offsets(bytes, std::get<RawField>(record.answer),
                                            layout.grid_cell_offsets);
        if (grid && record.has_puzzle) {
            grid = find_field_cell_offsets(bytes, std::get<RawField>(record.puzzle),
                                           layout.puzzle_cell_offsets.emplace());
        }
        layout.is_multiline = grid && grid->is_multiline;
        return grid && layout.puzzle_cell_offsets != layout.grid_cell_offsets;
    }
    layout.is_multiline = record.is_multiline;
    const Grid& puzzle = std::get<Grid>(record.puzzle);
    const Grid& grid = std::get<Answer>(record.answer).grid;
    // Overwrite each title with a number, so that its digits and dots are not taken for cells.
    std::string text(bytes);
    for (const WildcardSpan& span : wildcards) {
        std::fill(&text[bytes.find_last_of("\r\n", span.begin) + 1],
                  &text[find_line(bytes, span.end).end], ' ');
    }
    const std::optional<std::string_view> rest =
        record.has_puzzle
            ? find_cell_offsets(text, text, puzzle, layout.puzzle_cell_offsets.emplace())
            : text;
    // If the puzzle equals the answer, their order in the record cannot be determined.
    return rest && std::get<Answer>(record.answer).kind == AnswerKind::grid &&
           !(record.has_puzzle && puzzle == grid) &&
           has_no_remaining_cells(find_cell_offsets(text, *rest, grid, layout.grid_cell_offsets));
}

/// Returns the wildcard for node `index`, or `std::nullopt` if the node's value can affect parsing.
std::optional<Wildcard> get_wildcard(const Document& document, NodeIndex index) {
    const Node& node = document.nodes[index];
    const std::string_view key = document.get_key(index);
    if (node.is_container() || document.nodes[node.parent].is_list() ||
        equals_any_ignoring_case(key, {"role", "from", "channel", "thought", "type"}) ||
        document.delimiter == ' ') {
        return std::nullopt;
    }
    const bool must_be_unquoted =
        is_answer_or_response(classify_name(key)) || (key.empty() && document.delimiter == 0);
    if (must_be_unquoted && node.encoding != FieldEncoding::json_unquoted) {
        return std::nullopt;
    }
    const char quote =
        node.encoding == FieldEncoding::json_string ? document.bytes[node.offset - 1] : '"';
    return Wildcard{document.delimiter, must_be_unquoted ? '\0' : quote};
}

/// If `line` is a title such as `Grid 12 in 0.5 ms`, returns each of its digit sequences, and the
/// maximum size at which the line is certainly still a title: it has a word, at most two other
/// tokens, and no token with as many cell symbols as a row.
std::vector<std::pair<std::string_view, std::size_t>> find_title_numbers(std::string_view line) {
    const ByteCounts counts = count_bytes(line);
    std::vector<Token> tokens;
    tokenize_line(line, tokens);
    std::erase_if(tokens, [](const Token& token) { return token.is_word() && !token.has_digit; });
    const bool opens_list = line.substr(line.rfind(']') + 1).contains('[');
    if (counts.word_letters < 2 || counts.delimiters + counts.replaceable != 0 ||
        tokens.size() > 2 || opens_list) {
        return {};
    }
    std::vector<std::pair<std::string_view, std::size_t>> numbers;
    for (const Token& token : tokens) {
        const auto symbol_count =
            static_cast<std::size_t>(std::ranges::count_if(token.text, is_cell_symbol));
        if (symbol_count >= sudoku::side || token.text.contains('+')) { // as in `1.2E+80`
            return {};
        }
        std::size_t spare_size = sudoku::side - 1 - symbol_count;
        for (const auto chunk : std::views::chunk_by(token.text, [](char left, char right) {
                 return is_digit(left) == is_digit(right);
             })) {
            if (is_digit(chunk[0])) {
                numbers.emplace_back(chunk, chunk.size() + std::exchange(spare_size, 0));
            }
        }
    }
    return numbers;
}

/// Returns true if other field values could change how `document` is delimited: it may be a
/// comment, or an unquoted field starts with a quote that a later field could close.
bool has_context_dependent_syntax(const Document& document) {
    return may_start_comment_or_code_fence(document.bytes[0]) ||
           std::ranges::any_of(document.nodes, [&document](const Node& node) {
               return node.kind == NodeKind::field && node.encoding == FieldEncoding::plain &&
                      document.bytes.substr(node.offset).starts_with('"');
           });
}

std::vector<WildcardSpan> find_wildcards(const Record& record) {
    const std::string_view bytes = record.layout_sample;
    std::vector<WildcardSpan> spans;
    const auto add_wildcard = [&](Wildcard wildcard, std::string_view value) {
        const std::size_t begin = get_offset(bytes, value);
        bool has_line_end = false;
        const std::size_t end = skip_wildcard(bytes, begin, wildcard, has_line_end);
        if (end < bytes.size() && end >= begin + value.size() && !has_line_end) {
            spans.emplace_back(wildcard, begin, end);
        }
    };
    if (record.document == nullptr) {
        for (LineSpan line; !(line = find_line(bytes, line.next)).is_eof();) {
            for (const auto [digits, max_size] : find_title_numbers(line.get_text(bytes))) {
                add_wildcard({.max_digit_count = static_cast<std::uint8_t>(max_size)}, digits);
            }
        }
    } else if (record.is_whole_document && !has_context_dependent_syntax(*record.document)) {
        for (NodeIndex index = 0; index < record.document->nodes.size(); ++index) {
            if (const std::optional<Wildcard> wildcard = get_wildcard(*record.document, index)) {
                add_wildcard(*wildcard, record.document->get_source_text(index));
            }
        }
    }
    return spans;
}

} // namespace

std::optional<Layout> infer_layout(const Record& record, Position end_position) {
    const std::string_view bytes = record.layout_sample;
    // Reject a sample that ends in a CR or a cell symbol: a following LF or cell would belong to
    // the same record.
    if (bytes.size() > max_record_size || bytes.ends_with('\r') ||
        sudoku::parse_cell(bytes.back())) {
        return std::nullopt;
    }
    const std::vector<WildcardSpan> wildcards = find_wildcards(record);
    Layout layout;
    if (!find_record_cell_offsets(record, wildcards, layout)) {
        return std::nullopt;
    }
    // Maps an offset in `bytes` to the element of `grid_cell_offsets` or `puzzle_cell_offsets` that
    // holds it, or to null. `add_segment` replaces that offset with the cell's offset in the
    // concatenated segments.
    std::vector<std::uint32_t*> cell_offset_pointers(bytes.size());
    for (std::size_t cell = 0; cell < sudoku::cell_count; ++cell) {
        cell_offset_pointers[layout.grid_cell_offsets[cell]] = &layout.grid_cell_offsets[cell];
        if (layout.puzzle_cell_offsets) {
            cell_offset_pointers[(*layout.puzzle_cell_offsets)[cell]] =
                &(*layout.puzzle_cell_offsets)[cell];
        }
    }

    std::size_t offset = 0;
    const auto add_segment = [&](std::size_t end, std::optional<Wildcard> wildcard) {
        layout.segments.emplace_back(end - offset, wildcard);
        for (; offset < end; ++offset) {
            const auto packed_offset = static_cast<std::uint32_t>(layout.size++);
            if (cell_offset_pointers[offset] != nullptr) {
                *cell_offset_pointers[offset] = packed_offset;
            } else {
                layout.literals.emplace_back(packed_offset, bytes[offset]);
            }
        }
    };
    for (const WildcardSpan& span : wildcards) {
        add_segment(span.begin, span.wildcard);
        offset = span.end;
    }
    add_segment(bytes.size(), std::nullopt);
    layout.line_count = advance_position({}, bytes).line;
    layout.leading_line_count = record.line + layout.line_count - end_position.line;
    if (wildcards.empty() || wildcards[0].begin >= get_offset(bytes, record.text)) {
        layout.text_offset = get_offset(bytes, record.text);
    }
    return layout;
}

} // namespace cli
