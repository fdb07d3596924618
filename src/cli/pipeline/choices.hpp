// The list of `--columns` choices that is printed if the fields of a file are ambiguous.
#pragma once

#include "pipeline/file_reader.hpp"

namespace cli {

/// Returns the totals that the file gives with the options, without consuming it.
using Scorer = std::function<Totals(const InputOptions&)>;

/// Returns a line for each choice, with its score on the first 1,000 documents of `file`.
[[gnu::cold]] std::string describe_choices(InputFile& file, InputOptions options,
                                           const Scorer& score);

} // namespace cli
