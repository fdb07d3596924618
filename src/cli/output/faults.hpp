// Describes the faults of a record in English, for `-H` and `--explain`.
#pragma once

#include "output/results.hpp"

namespace cli {

/// Returns a short description of the most important fault.
std::string format_reason(const EvaluatedRecord& record);
/// Appends a sentence for each fault, and a diagram that marks their cells.
void append_explanation(std::string& output, const EvaluatedRecord& record, bool use_color);

} // namespace cli
