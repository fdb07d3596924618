// The `"faults"`, `"cells"` and `"steps"` members of `--json`.
#pragma once

#include "output/results.hpp"

namespace cli {

/// Appends an object for each fault of a `false` record, separated by commas.
void append_json_faults(std::string& output, const EvaluatedRecord& record);
/// Appends the two members of `score` as the JSON member `,"cells":{...}`.
void append_json_score(std::string& output, CellScore score);
/// Appends an array with an object for each step.
void append_json_steps(std::string& output, std::span<const sudoku::Step> steps);

} // namespace cli
