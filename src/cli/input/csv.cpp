#include "input/csv.hpp"

#include "text/characters.hpp"
#include "text/field.hpp"
#include "text/names.hpp"

#include <ranges>

namespace cli {
namespace {

constexpr std::size_t max_field_count = std::size_t{1} << 16U;

/// Moves `offset` past spaces. Returns true if `offset` is then at a line end or the end of input.
bool skip_spaces_and_test_line_end(InputBuffer& input, std::size_t& offset) {
    while (input.peek_byte(offset) == ' ') {
        ++offset;
    }
    return input.peek_byte(offset, '\n') == '\n' || input.peek_byte(offset) == '\r';
}

Node make_field(const InputBuffer& input, std::string_view bytes, FieldEncoding encoding) {
    return {.offset = static_cast<std::uint32_t>(get_offset(input.get_bytes(), bytes)),
            .size = static_cast<std::uint32_t>(bytes.size()),
            .encoding = encoding};
}

/// Parses the field at `offset`, and moves `offset` to the delimiter or the line end after it.
Node parse_csv_field(InputBuffer& input, std::size_t& offset, char delimiter) {
    skip_spaces_and_test_line_end(input, offset);
    const std::size_t begin = offset;
    if (input.peek_byte(offset) == '"') {
        do {
            offset = input.read_until(offset + 1, '"');
            if (offset == input.get_bytes().size()) {
                const Position position = input.get_position(begin);
                throw RecordError{concatenate("the quoted field that starts at column ",
                                              position.column, " has no closing quote"),
                                  position};
            }
        } while (input.peek_byte(++offset) == '"');
        const std::size_t size = offset - begin - 2;
        if (input.peek_byte(offset) == delimiter || skip_spaces_and_test_line_end(input, offset) ||
            input.peek_byte(offset) == delimiter) {
            return make_field(input, input.get_bytes().substr(begin + 1, size),
                              FieldEncoding::csv_quoted);
        }
        if (find_line(input.get_bytes(), begin).end < offset) {
            throw RecordError{concatenate("found ", quote_text(input.get_bytes().substr(offset, 1)),
                                          " after the closing quote of this multiline field, where "
                                          "a delimiter should be"),
                              input.get_position(begin)};
        }
        // Otherwise the quotes are part of an unquoted field, as in `"easy" level`.
    }
    offset = input.read_until(begin, delimiter, '\n', '\r');
    return make_field(input, trim_spaces(input.get_bytes().substr(begin, offset - begin)),
                      FieldEncoding::plain);
}

/// Returns true if `line` is a comment or a code fence. A data row can start with the same
/// characters, so returns false if `line` may have the field count of `schema` and:
/// - `line` has a grid after its first field, or
/// - `schema.has_free_form_answers` is true, and `line` starts with `##` (a Markdown heading).
bool is_ignored_line(std::string_view line, const TableSchema& schema) {
    const std::size_t field_count = count_occurrences(line, schema.dialect.delimiter) + 1;
    const bool is_data_row =
        (line.contains('"') ? field_count >= schema.column_names.size()
                            : field_count == schema.column_names.size()) &&
        ((schema.has_free_form_answers && line.starts_with("##")) ||
         (field_count > 1 && contains_grid(line.substr(line.find(schema.dialect.delimiter) + 1))));
    return !is_data_row && (is_comment(line) || is_code_fence(line));
}

/// Returns true for the footer of an SQL client, such as `(3 rows)` or `3 rows in set`.
bool is_row_count_footer(std::string_view line) {
    const std::size_t number_end = line.find_first_not_of("(0123456789");
    return number_end != 0 && number_end != std::string_view::npos &&
           line.substr(number_end).starts_with(" row");
}

/// Returns true for an empty row, a Markdown separator line, a footer or a repeat of the header.
bool is_ignored_row(const Document& row, const TableSchema& schema) {
    const auto fields = std::views::iota(NodeIndex{1}, row.nodes.size()) |
                        std::views::transform(std::bind_front(&Document::get_bytes, &row));
    // A row that is only `""` is a record with a missing value, so it is not ignored. A row of only
    // closing brackets ends a list in source code, so it counts as empty.
    const bool is_empty =
        fields.size() == 1
            ? row.bytes.find_first_not_of(" \t\r\n\x1a]});") == std::string_view::npos
            : std::ranges::all_of(fields, &std::string_view::empty);
    // Also compare without `names[0]`, since a header may omit the name of a column of row numbers.
    const std::span names = schema.column_names;
    return is_empty ||
           (row.delimiter == '|' && (is_markdown_separator_line(row.bytes) ||
                                     (fields.size() == 1 && is_row_count_footer(row.bytes)))) ||
           (!schema.header_text.empty() &&
            (std::ranges::equal(fields, names) || std::ranges::equal(fields, names.subspan(1))));
}

/// Returns true if an unescaped quote made the parser merge several rows into `row`, whose bytes
/// are `text`: the first and last lines each have the field count of `row`, and have a grid in the
/// same column.
bool has_merged_rows(const Document& row, std::string_view text) {
    const auto is_long_multiline_field = [&row](const Node& field) {
        return field.encoding == FieldEncoding::csv_quoted && field.size >= sudoku::cell_count &&
               find_line(row.bytes, field.offset).end < field.offset + field.size;
    };
    const std::size_t field_count = row.nodes.size() - 1;
    if (field_count == 1 || std::ranges::none_of(row.nodes, is_long_multiline_field)) {
        return false;
    }
    const char delimiter = row.delimiter;
    const std::string_view first_line = find_line(text, 0).get_text(text);
    const std::string_view last_line = text.substr(text.find_last_of("\r\n") + 1);
    const auto both_contain_grid = [](auto field_pair) {
        return contains_grid(std::string_view(std::get<0>(field_pair))) &&
               contains_grid(std::string_view(std::get<1>(field_pair)));
    };
    return count_occurrences(first_line, delimiter) + 1 == field_count &&
           count_occurrences(last_line, delimiter) + 1 == field_count &&
           std::ranges::any_of(std::views::zip(std::views::split(first_line, delimiter),
                                               std::views::split(last_line, delimiter)),
                               both_contain_grid);
}

/// Removes surplus empty fields. Returns an error for an unescaped quote or a wrong field count.
std::optional<RecordError> fit_row_to_schema(Document& row, std::string_view text,
                                             const TableSchema& schema) {
    const std::size_t column_count = schema.column_names.size();
    const bool has_header = !schema.header_text.empty();
    if (has_merged_rows(row, text)) {
        return row.make_error("a quoted field spans several rows: check for an unescaped quote");
    }
    while (row.nodes.size() - 1 > column_count && row.nodes.back().size == 0) {
        row.nodes.pop_back();
    }
    const std::size_t field_count = row.nodes.size() - 1;
    if (field_count > column_count || (field_count < column_count && has_header)) {
        return row.make_error(
            concatenate("found ", format_count(field_count, "field"), " where the ",
                        has_header ? "header" : "first row with a grid", " has ", column_count));
    }
    return std::nullopt;
}

} // namespace

LineSpan parse_csv_row(InputBuffer& input, std::size_t offset, CsvDialect dialect,
                       std::vector<Node>& fields) {
    const std::size_t begin = offset;
    if (dialect.has_outer_delimiters && !skip_spaces_and_test_line_end(input, offset) &&
        input.peek_byte(offset) == dialect.delimiter) {
        ++offset;
    }
    do {
        if (fields.size() == max_field_count) {
            throw RecordError{"the row has more than 65,536 fields", input.get_position(begin)};
        }
        fields.push_back(parse_csv_field(input, offset, dialect.delimiter));
        if (skip_spaces_and_test_line_end(input, offset)) {
            break;
        }
        offset += dialect.delimiter != ' ' ? 1 : 0;
    } while (!dialect.has_outer_delimiters || !skip_spaces_and_test_line_end(input, offset));
    return {begin, offset, input.read_line(offset).next};
}

Documents read_table_rows(InputBuffer& input, const TableSchema& schema) {
    std::expected<Document, RecordError> result =
        Document{.keys = {""}, .delimiter = schema.dialect.delimiter};
    Document& row = *result;
    row.keys.append_range(schema.column_names);
    while (input.ensure_byte(0)) {
        if (may_start_comment_or_code_fence(input.peek_byte(0))) {
            if (const LineSpan line = input.read_line(0);
                is_ignored_line(line.get_text(input.get_bytes()), schema)) {
                input.consume_bytes(line.next);
                continue;
            }
        }
        row.nodes.assign(1, {.kind = NodeKind::object});
        const LineSpan span = parse_csv_row(input, 0, schema.dialect, row.nodes);
        row.bytes = input.get_bytes().substr(0, span.next);
        row.start = input.get_position();
        input.consume_bytes(span.next);
        if (is_ignored_row(row, schema)) {
            continue;
        }
        if (const auto error = fit_row_to_schema(row, span.get_text(row.bytes), schema)) {
            co_yield std::unexpected(*error);
            continue;
        }
        row.nodes[0].size = static_cast<std::uint32_t>(span.next);
        row.nodes[0].end = static_cast<NodeIndex>(row.nodes.size());
        for (NodeIndex index = 1; index < row.nodes.size(); ++index) {
            row.nodes[index].key_index = index;
            row.nodes[index].end = index + 1;
        }
        co_yield result;
    }
}

} // namespace cli
