#include "input/table_detection.hpp"

#include "text/characters.hpp"
#include "text/field.hpp"
#include "text/line.hpp"
#include "text/names.hpp"

#include <algorithm>
#include <ranges>

namespace cli {
namespace {

/// If `may_be_prose()` is true, the search for a header stops after this many preamble lines.
constexpr std::size_t max_prose_preamble_line_count = 4;

/// The fields of a row under one candidate delimiter.
struct SplitRow {
    CsvDialect dialect;
    LineSpan span;
    std::vector<std::string> fields;

    [[nodiscard]] bool has_field_of_class(bool (*matches_class)(NameClass)) const {
        return std::ranges::any_of(fields, matches_class, classify_name);
    }
};

bool is_puzzle_or_answer_class(NameClass name_class) { return name_class >= NameClass::puzzle; }
bool has_grid_like_text(std::string_view field) { return summarize_field(field).is_grid_like(); }

class TableDetector {
public:
    TableDetector(InputBuffer& input, const InputOptions& options)
        : input_(input), options_(options),
          is_table_required_(options.format == Format::table || !options.columns.empty()),
          delimiters_(is_table_required_ ? "\t;,|: " : "\t;,|") {}

    std::optional<TableSchema> detect_schema() {
        for (std::optional<LineSpan> line; (line = read_content_line());) {
            if (std::optional<SplitRow> header = find_header_by_names(*line)) {
                return read_schema(*header, true);
            }
            if (std::optional<SplitRow> row = split_row_with_grid_field(*line)) {
                return detect_by_row(*row);
            }
            const LineKind kind = parser_.parse_line(get_text(*line)).kind;
            if (kind == LineKind::grids || kind == LineKind::malformed_grid) {
                return detect_by_header(line);
            }
            preamble_.push_back(*line);
            const bool is_nine_cell_line = kind == LineKind::row && !is_table_required_;
            if (const std::optional<SplitRow> header = find_header_at_preamble_end();
                header && (!is_nine_cell_line || header->fields.size() < sudoku::side)) {
                return read_schema(*header, true);
            }
            if (is_nine_cell_line) {
                return std::nullopt;
            }
            if (may_be_prose() && preamble_.size() > max_prose_preamble_line_count) {
                break;
            }
        }
        return detect_by_header(std::nullopt);
    }

private:
    /// Returns true if the file may be prose, so that a table needs more evidence.
    [[nodiscard]] bool may_be_prose() const {
        return options_.has_free_form_answers() && !is_table_required_;
    }

    /// Detects a table from `row`, the first row that has a grid in a field.
    std::optional<TableSchema> detect_by_row(const SplitRow& row) {
        const std::optional<SplitRow> header = find_header(row);
        if (may_be_prose() && (!header || !is_probable_header(*header)) &&
            !is_probable_table_row(row)) {
            return detect_by_header(std::nullopt);
        }
        return header ? read_schema(*header, true, &row) : read_schema(row, false);
    }

    [[nodiscard]] std::string_view get_text(LineSpan line) const {
        return line.get_text(input_.get_bytes());
    }

    /// Advances `offset_`, and returns the next line. Skips blank lines, comments and code fences.
    /// Excel's first line `sep=X` is skipped too, and sets `delimiters_`.
    std::optional<LineSpan> read_content_line() {
        for (LineSpan line; !(line = input_.read_line(offset_)).is_eof();) {
            offset_ = line.next;
            const std::string_view text = get_text(line);
            if (text.size() == 5 && text.starts_with("sep=") && line.begin == 0) {
                delimiters_ = text.substr(4);
            } else if (text.find_first_not_of(" \t,;") != std::string_view::npos &&
                       !is_comment(text) && !is_code_fence(text)) {
                return line;
            }
        }
        return std::nullopt;
    }

    SplitRow split_row(LineSpan line, char delimiter) {
        const bool has_outer_delimiters =
            delimiter == '|' && trim_spaces(get_text(line)).starts_with('|');
        SplitRow row{{delimiter, has_outer_delimiters}, line, {}};
        std::vector<Node> nodes;
        try {
            row.span = parse_csv_row(input_, line.begin, row.dialect, nodes);
        } catch (const RecordError&) {
            return row; // a row that cannot be parsed has no fields
        }
        for (std::string storage; const Node& node : nodes) {
            row.fields.emplace_back(decode_field(input_.get_bytes().substr(node.offset, node.size),
                                                 node.encoding, storage));
        }
        return row;
    }

    /// Returns the row that starts at `line` if it has a grid-like field, and has several fields or
    /// spans several lines. Uses the delimiter that makes that field shortest.
    std::optional<SplitRow> split_row_with_grid_field(LineSpan line) {
        if (get_text(line).starts_with("{\"")) {
            return std::nullopt; // a JSON object in a text file
        }
        const bool line_has_grid = contains_grid(get_text(line));
        std::optional<SplitRow> result;
        std::size_t min_grid_field_size = std::string_view::npos;
        for (const char delimiter : delimiters_) {
            const bool may_split =
                get_text(line).contains(delimiter) || get_text(line).contains('"');
            const SplitRow row = may_split ? split_row(line, delimiter) : SplitRow{};
            const bool is_multiline = row.span.next > line.next;
            for (const std::string& field : row.fields) {
                // Reject a field that contains a comment, or that has only part of the line's grid.
                const bool is_grid_field = is_multiline
                                               ? has_grid_like_text(field)
                                               : row.fields.size() > 1 && !field.contains(" #") &&
                                                     has_grid_like_text(field) &&
                                                     (!line_has_grid || contains_grid(field));
                if (is_grid_field && field.size() < min_grid_field_size) {
                    min_grid_field_size = field.size();
                    result = row;
                }
            }
        }
        return result;
    }

    /// Returns the row at `line` if it contains every column name in `--columns`.
    std::optional<SplitRow> find_header_by_names(LineSpan line) {
        auto names = options_.columns | std::views::filter(std::not_fn(is_digit_sequence));
        for (const char delimiter : names.empty() ? std::string() : delimiters_) {
            SplitRow row = split_row(line, delimiter);
            const auto has_column = [&row](std::string_view name) {
                return std::ranges::any_of(row.fields, std::bind_back(equals_ignoring_case, name));
            };
            if (std::ranges::all_of(names, has_column)) {
                return row;
            }
        }
        return std::nullopt;
    }

    /// Returns the header of `row`: the first preamble line with a puzzle or answer column name. If
    /// no line has such a name, returns the first preamble line with as many fields as `row`.
    std::optional<SplitRow> find_header(const SplitRow& row) {
        std::optional<SplitRow> result;
        for (const LineSpan line : preamble_) {
            SplitRow header = split_row(line, row.dialect.delimiter);
            const auto name_count = static_cast<std::size_t>(
                std::ranges::count_if(header.fields, std::not_fn(&std::string::empty)));
            const bool has_too_few_names = name_count < std::min(2UZ, row.fields.size() - 1) ||
                                           header.fields.size() < std::min(2UZ, row.fields.size());
            if (has_too_few_names || std::ranges::any_of(header.fields, is_no_answer_message)) {
                continue;
            }
            if (header.has_field_of_class(is_puzzle_or_answer_class) &&
                (header.fields.size() + 1 >= row.fields.size() || is_probable_header(header))) {
                return header;
            }
            // A line that starts with an integer and ends with a non-integer is a data row.
            const bool is_data_row =
                is_digit_sequence(header.fields[0]) && !is_digit_sequence(header.fields.back());
            if (!result && header.fields.size() == row.fields.size() && !is_data_row &&
                !header.fields.back().empty()) {
                result = std::move(header);
            }
        }
        return result;
    }

    /// Returns true if `row` is not a sentence and has an answer column name such as `solution`.
    /// Unless `has_free_form_answers()` is true, a puzzle column name also qualifies.
    [[nodiscard]] bool is_probable_header(const SplitRow& row) const {
        const std::string_view text = get_text(row.span);
        const auto is_one_word_column_name = [](std::string_view field) {
            return !field.contains(' ') && classify_name(field) != NameClass::none;
        };
        const bool is_sentence =
            text.contains(", ") && !std::ranges::all_of(row.fields, is_one_word_column_name);
        return !is_sentence && !is_no_answer_message(text) &&
               row.has_field_of_class(options_.has_free_form_answers() ? is_answer_or_response
                                                                       : is_puzzle_or_answer_class);
    }

    /// Returns the second-to-last preamble line if it is a header and the last preamble line has
    /// the same field count.
    std::optional<SplitRow> find_header_at_preamble_end() {
        if (preamble_.size() < 2) {
            return std::nullopt;
        }
        SplitRow header = split_into_most_fields(preamble_[preamble_.size() - 2]);
        const bool is_header = header.fields.size() > 1 && header.dialect.delimiter != ' ' &&
                               is_probable_header(header) &&
                               std::ranges::none_of(header.fields, &std::string::empty);
        return is_header && split_row(preamble_.back(), header.dialect.delimiter).fields.size() ==
                                header.fields.size()
                   ? std::optional(std::move(header))
                   : std::nullopt;
    }

    /// Returns true if `row` has several grids, one with an empty cell, or has a grid and as many
    /// fields as every preamble line. If `preamble_` is empty, compares with the next line instead.
    bool is_probable_table_row(const SplitRow& row) {
        const auto grid_count = std::ranges::count_if(row.fields, contains_grid);
        const auto has_same_field_count = [this, &row](LineSpan line) {
            return row.fields.size() > 1 && // a line with ", " and no grid is prose
                   (contains_grid(get_text(line)) || !get_text(line).contains(", ")) &&
                   split_row(line, row.dialect.delimiter).fields.size() == row.fields.size();
        };
        const auto has_puzzle = [](std::string_view field) {
            return summarize_field(field).content == ContentKind::unfinished_grid;
        };
        if (grid_count == 0 || (grid_count > 1 && std::ranges::any_of(row.fields, has_puzzle))) {
            return grid_count != 0;
        }
        offset_ = row.span.next;
        return preamble_.empty()
                   ? read_content_line().transform(has_same_field_count).value_or(false)
                   : std::ranges::all_of(preamble_, has_same_field_count);
    }

    /// Detects a table from its header alone. `grid_line` is the line after the preamble, if that
    /// line has a one-line grid.
    std::optional<TableSchema> detect_by_header(std::optional<LineSpan> grid_line) {
        for (const LineSpan line : preamble_) {
            const SplitRow header = split_into_most_fields(line);
            const bool is_single_word = std::ranges::all_of(get_text(line), [](char byte) {
                return is_letter(byte) || byte == '_' || byte == '"';
            });
            if (is_probable_header(header) &&
                (header.fields.size() > 1 || (is_single_word && line.begin == preamble_[0].begin &&
                                              !is_grid_title(header, grid_line)))) {
                return read_schema(header, true);
            }
        }
        if (!is_table_required_ || (preamble_.empty() && !grid_line)) {
            return std::nullopt;
        }
        return preamble_.empty() ? read_schema({{'\t'}, *grid_line, {""}}, false)
                                 : read_schema(split_into_most_fields(preamble_[0]), true);
    }

    /// Returns true if the one-word line `header` is a grid's title and not a column header.
    /// `grid_line` is the first one-line grid below it, if there is one.
    bool is_grid_title(const SplitRow& header, std::optional<LineSpan> grid_line) {
        if (!grid_line) {
            return options_.grade;
        }
        if (!header.has_field_of_class(is_answer_or_response)) {
            const std::optional<LineSpan> line = read_content_line();
            return line && classify_title(get_text(*line)) == NameClass::answer;
        }
        // In a free-form answer with only one grid, a capitalised word like `Solution` is a title.
        bool is_title = may_be_prose() && is_upper(header.fields[0][0]);
        for (std::optional<LineSpan> line; is_title && (line = read_content_line());) {
            is_title = !contains_grid(get_text(*line));
        }
        return is_title;
    }

    SplitRow split_into_most_fields(LineSpan line) {
        SplitRow result = split_row(line, delimiters_[0]);
        for (const char delimiter : delimiters_) {
            SplitRow row = split_row(line, delimiter);
            if (row.fields.size() > result.fields.size() &&
                (delimiter != ' ' || result.fields.size() == 1)) {
                result = std::move(row);
            }
        }
        return result;
    }

    /// Returns the schema, and consumes the lines above the records. `schema_row` is the header if
    /// `has_header`, else the first row with a grid. `data_row` is a row below the header, or null.
    TableSchema read_schema(const SplitRow& schema_row, bool has_header,
                            const SplitRow* data_row = nullptr) {
        TableSchema schema{
            schema_row.dialect, schema_row.fields, {}, options_.has_free_form_answers()};
        if (!has_header) {
            std::ranges::fill(schema.column_names, "");
            const auto first_record_line = std::ranges::find_if(preamble_, [&](LineSpan line) {
                return split_row(line, schema_row.dialect.delimiter).fields.size() ==
                           schema_row.fields.size() ||
                       is_no_answer_message(get_text(line));
            });
            input_.consume_bytes(first_record_line != preamble_.end() ? first_record_line->begin
                                                                      : schema_row.span.begin);
            return schema;
        }
        offset_ = schema_row.span.next;
        if (schema_row.dialect.delimiter == '|' &&
            is_markdown_separator_line(get_text(input_.read_line(offset_)))) {
            offset_ = input_.read_line(offset_).next;
        }
        const std::size_t header_end = offset_;
        std::optional<SplitRow> next_row;
        if (const auto line = data_row == nullptr ? read_content_line() : std::nullopt) {
            data_row = &next_row.emplace(split_row(*line, schema_row.dialect.delimiter));
        }
        // R's `write.table` writes a first column of row numbers that has no header field.
        if (data_row != nullptr && data_row->fields.size() == schema_row.fields.size() + 1 &&
            is_digit_sequence(data_row->fields[0]) && !data_row->fields.back().empty()) {
            schema.column_names.emplace(schema.column_names.begin());
        }
        schema.header_text =
            input_.get_bytes().substr(schema_row.span.begin, header_end - schema_row.span.begin);
        input_.consume_bytes(header_end);
        return schema;
    }

    InputBuffer& input_;
    const InputOptions& options_;
    bool is_table_required_; ///< true under `--format table` or `--columns`
    std::string delimiters_; ///< the candidate delimiters
    LineParser parser_{Strictness::strict};
    std::size_t offset_ = 0; ///< the offset of the next unread line
    std::vector<LineSpan> preamble_;
};

} // namespace

std::optional<TableSchema> detect_table(InputBuffer& input, const InputOptions& options) {
    return TableDetector(input, options).detect_schema();
}

} // namespace cli
