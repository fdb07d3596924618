#include "input/table_detection.hpp"

#include "text/characters.hpp"
#include "text/diagnostics.hpp"
#include "text/field.hpp"
#include "text/line.hpp"
#include "text/names.hpp"

#include <algorithm>
#include <ranges>

namespace cli {
namespace {

/// If `may_be_prose_` is true, the search for a header stops after this many preamble lines.
constexpr std::size_t max_prose_preamble_line_count = 4;

/// The fields of a row under one candidate delimiter.
struct SplitRow {
    CsvDialect dialect;
    LineSpan span;
    std::vector<std::string> fields;
};

/// The evidence that a row is a header, from none to the strongest.
enum class HeaderKind : std::uint8_t {
    none,
    unnamed,  ///< it has the shape of the first row with a grid
    named,    ///< it has a puzzle's or an answer's name
    selected, ///< it has every name in `--columns`
};

struct Header : SplitRow {
    HeaderKind kind = HeaderKind::none;
};

bool opens_json_object(std::string_view line) {
    line = trim_spaces(line.substr(std::min(line.find_first_not_of("[ \t"), line.size())));
    return line == "{" || line.starts_with("{\"");
}

bool has_grid_like_text(std::string_view field) { return summarize_field(field).is_grid_like(); }

/// Returns true if `row` is a record that lacks a grid, given `data_row`, which has one. It then
/// has part of a grid or a failure message in the grid's column, or a name in series with that of
/// `data_row`, as `puzzle1` is with `puzzle2`, or an unclosed quote.
bool is_failed_record(const SplitRow& row, const SplitRow& data_row) {
    for (std::size_t index = 0; index < std::min(row.fields.size(), data_row.fields.size());
         ++index) {
        const std::string_view field = row.fields[index];
        const std::string_view stem = remove_final_digits(field);
        const bool may_be_grid = (index == 0 && row.fields.size() < data_row.fields.size()) ||
                                 has_grid_like_text(data_row.fields[index]);
        if (may_be_grid ? has_grid_fragment(field) || is_no_answer_message(field)
                        : !stem.empty() && stem != field &&
                              stem == remove_final_digits(data_row.fields[index])) {
            return true;
        }
    }
    return row.fields.empty();
}

class TableDetector {
public:
    TableDetector(InputBuffer& input, const InputOptions& options, bool may_be_submission)
        : input_(input), options_(options),
          is_table_required_(options.format == Format::table || !options.columns.empty()),
          may_be_prose_(may_be_submission && !is_table_required_),
          delimiters_(is_table_required_ ? "\t;,|: " : "\t;,|") {}

    std::optional<TableSchema> detect_schema() {
        for (std::optional<LineSpan> line; (line = read_content_line());) {
            if (!is_table_required_ && opens_json_object(get_text(*line))) {
                return std::nullopt;
            }
            Header header = split_header(*line);
            if (header.kind == HeaderKind::selected) {
                return read_schema(header);
            }
            if (const std::optional<SplitRow> row = split_row_with_grid_field(*line)) {
                return detect_by_row(*row);
            }
            const LineKind kind = parser_.parse_line(get_text(*line)).kind;
            if (kind == LineKind::grids || kind == LineKind::malformed_grid) {
                const std::optional<TableSchema> schema = detect_by_header(line);
                return schema || !is_table_required_
                           ? schema
                           : detect_by_row({{'\t'}, *line, {std::string(get_text(*line))}});
            }
            // A named header above a row of its shape suffices, since the first rows may have no
            // grid.
            const bool is_nine_cell_line = kind == LineKind::row && !is_table_required_;
            if (!preamble_.empty() && is_header_of_line(preamble_.back(), *line) &&
                (!is_nine_cell_line || preamble_.back().fields.size() < sudoku::side)) {
                return read_schema(preamble_.back());
            }
            if (is_nine_cell_line) {
                return std::nullopt;
            }
            preamble_.push_back(std::move(header));
            if (may_be_prose_ && preamble_.size() > max_prose_preamble_line_count) {
                break;
            }
        }
        return detect_by_header(std::nullopt);
    }

private:
    /// Decides whether `row` is a header. `data_row` is the first row with a grid, or null.
    [[nodiscard]] HeaderKind classify_header(const SplitRow& row, const SplitRow* data_row) const {
        const std::vector<std::string>& fields = row.fields;
        auto names = options_.columns | std::views::filter(std::not_fn(is_digit_sequence));
        const auto has_column = [&fields](std::string_view name) {
            return std::ranges::any_of(fields, std::bind_back(equals_ignoring_case, name));
        };
        if (!names.empty() && std::ranges::all_of(names, has_column)) {
            return HeaderKind::selected;
        }
        const std::size_t column_count = data_row != nullptr ? data_row->fields.size() : 1;
        const auto name_count = static_cast<std::size_t>(
            std::ranges::count_if(fields, std::not_fn(&std::string::empty)));
        if (name_count < std::min(2UZ, column_count - 1) ||
            fields.size() < std::min(2UZ, column_count) ||
            (data_row != nullptr && is_failed_record(row, *data_row))) {
            return HeaderKind::none;
        }
        const auto is_grid_name = [this](std::string_view field) {
            return classify_name(field) >=
                       (may_be_prose_ ? NameClass::answer : NameClass::puzzle) &&
                   !is_no_answer_message(field);
        };
        const auto is_one_word_name = [](std::string_view field) {
            return !field.contains(' ') && classify_name(field) != NameClass::none;
        };
        // R's `write.table` has no name for its first column.
        const bool fits_data_row = data_row != nullptr && fields.size() + 1 >= column_count;
        const bool is_sentence =
            get_text(row.span).contains(", ") && !std::ranges::all_of(fields, is_one_word_name);
        if (std::ranges::any_of(fields, is_grid_name) &&
            (!is_sentence || (fits_data_row && !may_be_prose_))) {
            return HeaderKind::named;
        }
        if (data_row == nullptr || fields.size() != column_count) {
            return HeaderKind::none;
        }
        const bool may_be_record =
            (is_digit_sequence(fields[0]) && !is_digit_sequence(fields.back())) ||
            fields.back().empty() || std::ranges::any_of(fields, is_no_answer_message);
        return may_be_record ? HeaderKind::none : HeaderKind::unnamed;
    }

    /// Splits `line` by the delimiter that selects it as the header, or else gives the most fields.
    Header split_header(LineSpan line) {
        Header result;
        for (const char delimiter : delimiters_) {
            Header header{split_row(line, delimiter)};
            header.kind = classify_header(header, nullptr);
            if (header.kind == HeaderKind::selected) {
                return header;
            }
            if (delimiter == delimiters_[0] || (header.fields.size() > result.fields.size() &&
                                                (delimiter != ' ' || result.fields.size() == 1))) {
                result = std::move(header);
            }
        }
        return result;
    }

    bool is_header_of_line(const Header& header, LineSpan line) {
        return header.kind == HeaderKind::named && header.fields.size() > 1 &&
               header.dialect.delimiter != ' ' &&
               std::ranges::none_of(header.fields, &std::string::empty) &&
               split_row(line, header.dialect.delimiter).fields.size() == header.fields.size();
    }

    /// Detects a table from `row`, the first row that has a grid in a field.
    std::optional<TableSchema> detect_by_row(const SplitRow& row) {
        Header best_header;
        std::optional<SplitRow> first_record; // if there is no header
        for (const Header& line : preamble_) {
            Header header{split_row(line.span, row.dialect.delimiter)};
            header.kind = classify_header(header, &row);
            if (!first_record &&
                (header.fields.size() == row.fields.size() || is_failed_record(header, row) ||
                 is_no_answer_message(get_text(line.span)))) {
                first_record = header;
            }
            best_header = header.kind > best_header.kind ? header : best_header;
        }
        if (may_be_prose_ && best_header.kind < HeaderKind::named && !is_probable_table_row(row)) {
            return detect_by_header(std::nullopt);
        }
        if (best_header.kind != HeaderKind::none) {
            return read_schema(best_header, &row);
        }
        TableSchema schema{row.dialect,
                           std::vector<std::string>(row.fields.size()),
                           {},
                           options_.has_free_form_answers()};
        if (first_record && first_record->fields.size() == 1) {
            schema.declared_row_count = parse_record_count(first_record->fields[0]);
        }
        const LineSpan first_line = first_record ? first_record->span : row.span;
        input_.consume_bytes(schema.declared_row_count ? first_line.next : first_line.begin);
        return schema;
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

    /// Returns true if `row` has a puzzle and another grid, or has a grid and the field count of
    /// the line above it. The line below counts too, if there is none above or `row` has two grids.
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
        return (!preamble_.empty() && has_same_field_count(preamble_.back().span)) ||
               ((preamble_.empty() || grid_count > 1) &&
                read_content_line().transform(has_same_field_count).value_or(false));
    }

    /// Detects a table from its header alone. `grid_line` is the line after the preamble, if that
    /// line has a one-line grid.
    std::optional<TableSchema> detect_by_header(std::optional<LineSpan> grid_line) {
        for (const Header& header : preamble_) {
            const bool is_single_word = std::ranges::all_of(get_text(header.span), [](char byte) {
                return is_letter(byte) || byte == '_' || byte == '"';
            });
            if (header.kind == HeaderKind::named &&
                (header.fields.size() > 1 || (is_single_word && &header == preamble_.data() &&
                                              !is_grid_title(header, grid_line)))) {
                return read_schema(header);
            }
        }
        if (!is_table_required_ || preamble_.empty() || grid_line) {
            return std::nullopt;
        }
        return read_schema(preamble_[0]);
    }

    /// Returns true if the one-word line `header` is a grid's title and not a column header.
    /// `grid_line` is the first one-line grid below it, if there is one.
    bool is_grid_title(const SplitRow& header, std::optional<LineSpan> grid_line) {
        if (!grid_line) {
            return may_be_prose_;
        }
        if (!is_answer_or_response(classify_name(header.fields[0]))) {
            const auto names_answer = [this](std::optional<LineSpan> line) {
                return line && classify_title(get_text(*line)) == NameClass::answer;
            };
            return names_answer(grid_line) || names_answer(read_content_line());
        }
        // In a free-form answer with only one grid, a capitalised word like `Solution` is a title.
        bool is_title = may_be_prose_ && is_upper(header.fields[0][0]);
        for (std::optional<LineSpan> line; is_title && (line = read_content_line());) {
            is_title = !contains_grid(get_text(*line));
        }
        return is_title;
    }

    /// Returns the schema, and consumes the lines above the records. `data_row` is a row below the
    /// header, or null.
    TableSchema read_schema(const SplitRow& header, const SplitRow* data_row = nullptr) {
        TableSchema schema{header.dialect, header.fields, {}, options_.has_free_form_answers()};
        offset_ = header.span.next;
        if (header.dialect.delimiter == '|' &&
            is_markdown_separator_line(get_text(input_.read_line(offset_)))) {
            offset_ = input_.read_line(offset_).next;
        }
        const std::size_t header_end = offset_;
        std::optional<SplitRow> next_row;
        if (const auto line = data_row == nullptr ? read_content_line() : std::nullopt) {
            data_row = &next_row.emplace(split_row(*line, header.dialect.delimiter));
        }
        // R's `write.table` writes a first column of row numbers that has no header field.
        if (data_row != nullptr && data_row->fields.size() == header.fields.size() + 1 &&
            is_digit_sequence(data_row->fields[0]) && !data_row->fields.back().empty()) {
            schema.column_names.emplace(schema.column_names.begin());
        }
        schema.header_text =
            input_.get_bytes().substr(header.span.begin, header_end - header.span.begin);
        input_.consume_bytes(header_end);
        return schema;
    }

    InputBuffer& input_;
    const InputOptions& options_;
    bool is_table_required_; ///< true under `--format table` or `--columns`
    bool may_be_prose_;      ///< the file may be a submission, so a table needs more evidence
    std::string delimiters_; ///< the candidate delimiters
    LineParser parser_{Strictness::strict};
    std::size_t offset_ = 0;       ///< the offset of the next unread line
    std::vector<Header> preamble_; ///< each line, as a header without a data row
};

} // namespace

std::optional<TableSchema> detect_table(InputBuffer& input, const InputOptions& options,
                                        bool may_be_submission) {
    return TableDetector(input, options, may_be_submission).detect_schema();
}

} // namespace cli
