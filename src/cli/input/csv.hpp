// Parses CSV and similar tables: RFC 4180, with any one-byte delimiter.
#pragma once

#include "input/document.hpp"
#include "io/input_buffer.hpp"

namespace cli {

struct CsvDialect {
    char delimiter = ',';              ///< if `' '`, consecutive spaces count as one delimiter
    bool has_outer_delimiters = false; ///< as in a Markdown table: `| a | b |`
};

struct TableSchema {
    CsvDialect dialect;
    std::vector<std::string> column_names; ///< empty strings if there is no header
    std::string header_text;               ///< the header line, if any, for `--select` to print
    /// If true, a line that starts with a Markdown heading (`##`) may be a data row.
    bool has_free_form_answers = false;
    std::optional<std::uint64_t> declared_row_count; ///< from a line above a table without a header
};

/// Appends the fields of the row at `offset` to `fields`, without the spaces around them. Returns
/// the row's byte range, which covers several lines if a quoted field does. Throws `RecordError`
/// for bad quoting or too many fields.
LineSpan parse_csv_row(InputBuffer& input, std::size_t offset, CsvDialect dialect,
                       std::vector<Node>& fields);

/// Consumes and yields each row. Skips empty rows, comments, Markdown separator lines (`|---|---|`)
/// and repeated headers. While the generator is suspended, the caller may consume whole rows from
/// `input`.
Documents read_table_rows(InputBuffer& input, const TableSchema& schema);

} // namespace cli
