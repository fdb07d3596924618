// Decides from the start of a file whether it is JSON, a table or text.
#pragma once

#include "input/table_detection.hpp"

namespace cli {

struct DetectedFormat {
    Format format;
    /// True for a *submission*: a text file in which `--grade` searches for the answers. It is
    /// wholly in the input buffer.
    bool is_submission = false;
    TableSchema schema{}; ///< set only for `Format::table`
};

/// Reads past the first record only if that record does not determine the format. Consumes a byte
/// order mark and the lines above a table's first data row. Throws `RecordError` if the first bytes
/// indicate a gzip, zip, UTF-16 or binary file.
[[gnu::cold]] DetectedFormat detect_format(InputBuffer& input, const InputOptions& options,
                                           std::string_view path);

/// Reads a whole text file for `--grade`. Unless `allows_json`, throws `RecordError` if it is JSON
/// records and other text, since its last grid might then be a reference solution.
void load_free_form_text(InputBuffer& input, bool allows_json);

} // namespace cli
