// Turns the blocks of a text file into records. A *title* is a line of words above a grid, and a
// *label* is the words before a grid on the same line. Both can pair a puzzle with its answer.
#pragma once

#include "input/record.hpp"
#include "io/input_buffer.hpp"

#include <generator>

namespace cli {

/// Yields a record for each grid, or each puzzle with its answer, in a text file. Throws
/// `RecordError` if the rest of the file cannot be read, or if it has no record.
std::generator<const RecordOrError&> read_text_records(InputBuffer& input);

} // namespace cli
