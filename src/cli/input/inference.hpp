// Infers `--columns` if the fields are unambiguous, and otherwise lists the choices.
#pragma once

#include "input/field_list.hpp"
#include "input/input_options.hpp"

namespace cli {

/// Returns the path of the grid, or the paths of the puzzle and the answer. Returns no paths if
/// no field of `document` qualifies, and `std::nullopt` if the fields are ambiguous.
[[gnu::cold]] std::optional<std::vector<std::string>> infer_columns(const Document& document,
                                                                    const InputOptions& options);

struct ColumnChoice {
    FieldGroup answer;
    std::vector<std::string> columns; ///< the value of `--columns`
};

/// Returns a choice for each of `fields` that may hold the answer.
[[gnu::cold]] std::vector<ColumnChoice> list_column_choices(const std::vector<FieldGroup>& fields,
                                                            const InputOptions& options);

/// Returns a suffix for an error message, such as "; the fields are a, b, c".
std::string describe_fields(const Document& document);

} // namespace cli
