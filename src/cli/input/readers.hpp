// The entry points of src/input: detect a file's format, and then read its records.
#pragma once

#include "input/csv.hpp"
#include "input/input_options.hpp"
#include "input/record.hpp"

namespace cli {

struct DetectedFormat {
    Format format;
    TableSchema schema{}; ///< set only for `Format::table`
};

/// Reads past the first record only if that record does not determine the format. Consumes a byte
/// order mark and the lines above a table's first data row. Throws `Error` if the first bytes
/// indicate a gzip, zip, UTF-16 or binary file.
[[gnu::cold]] DetectedFormat detect_format(InputBuffer& input, const InputOptions& options);

/// Consumes the lines above the first data row. Returns `std::nullopt` if the input is not a table.
[[gnu::cold]] std::optional<TableSchema> detect_table(InputBuffer& input,
                                                      const InputOptions& options);

// The next two functions throw `Error` if the rest of the file cannot be read, or if it has no
// record.

/// Yields a record for each grid, or each puzzle with its answer, in a text file.
std::generator<Record&> read_text_records(InputBuffer& input);

/// Yields a record for each table field or JSON field that is selected as a grid or an answer. The
/// selection is `--columns`, or is inferred if that option is absent.
std::generator<Record&> read_table_or_json_records(InputBuffer& input, const DetectedFormat& format,
                                                   const InputOptions& options);

} // namespace cli
