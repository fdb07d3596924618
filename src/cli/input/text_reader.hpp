// Reads the records of a text file.
#pragma once

#include "input/input_options.hpp"
#include "input/record.hpp"
#include "io/input_buffer.hpp"

namespace cli {

/// Yields a record for each grid, or each puzzle with its answer. Throws `RecordError` if the rest
/// of the file cannot be read, or if it has no record.
std::generator<const RecordOrError&> read_text_records(InputBuffer& input,
                                                       const InputOptions& options);

} // namespace cli
