// Decides from the start of a file whether it is JSON, a table or text.
#pragma once

#include "input/table_detection.hpp"

namespace cli {

struct DetectedFormat {
    Format format;
    TableSchema schema{}; ///< set only for `Format::table`
};

/// Reads past the first record only if that record does not determine the format. Consumes a byte
/// order mark and the lines above a table's first data row. Throws `RecordError` if the first bytes
/// indicate a gzip, zip, UTF-16 or binary file.
[[gnu::cold]] DetectedFormat detect_format(InputBuffer& input, const InputOptions& options);

} // namespace cli
