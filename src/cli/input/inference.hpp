// Infers `--columns` if the fields are unambiguous, and otherwise lists the choices in an error.
#pragma once

#include "input/field_list.hpp"
#include "input/input_options.hpp"

namespace cli {

/// Returns the path of the grid, or the paths of the puzzle and the answer. Returns no paths if
/// no field of `document` qualifies. Throws `RecordError` if the fields are ambiguous.
[[gnu::cold]] std::vector<std::string> infer_columns(const Document& document,
                                                     const InputOptions& options);

/// Returns a suffix for an error message, such as "; the fields are a, b, c".
std::string describe_fields(const Document& document);

} // namespace cli
