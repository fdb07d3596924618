// Decides whether a file is a table, and finds its delimiter and header. The detector reads the
// *preamble*, which is the lines above the first grid, and then searches it for a header.
#pragma once

#include "input/csv.hpp"
#include "input/input_options.hpp"

namespace cli {

/// Consumes the lines above the first data row. Returns `std::nullopt` if the input is not a table.
[[gnu::cold]] std::optional<TableSchema>
detect_table(InputBuffer& input, const InputOptions& options, bool may_be_submission);

} // namespace cli
