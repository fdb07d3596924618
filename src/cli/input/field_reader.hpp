// Converts each `Document` (a table row or a JSON value) to one `Record` per selected answer field.
#pragma once

#include "input/format_detection.hpp"
#include "input/record.hpp"

namespace cli {

/// Thrown if `--columns` cannot be inferred. No record has been consumed.
struct AmbiguousFields {
    Position position;
};

Documents read_documents(InputBuffer& input, const DetectedFormat& format);

/// Yields a record for each table field or JSON field that is selected as a grid or an answer. The
/// selection is `--columns`, or is inferred if that option is absent. Throws `RecordError` if the
/// rest of the file cannot be read, or if it has no record.
std::generator<const RecordOrError&> read_table_or_json_records(InputBuffer& input,
                                                                const DetectedFormat& format,
                                                                const InputOptions& options);

} // namespace cli
