// The totals that `--count` prints.
#pragma once

#include "options.hpp"
#include "output/results.hpp"

namespace cli {

/// The record counts and scores of a batch, a file or all files.
struct Totals {
    std::uint64_t true_count = 0;
    std::uint64_t false_count = 0;
    std::uint64_t error_count = 0;
    std::uint64_t unanswered_count = 0; ///< the `false` records with `AnswerKind::none`
    std::optional<CellScore> score;     ///< under `--grade`, if any record has a puzzle
    /// Maps a formatted rating to the number of `true` records with that rating. The lexicographic
    /// order of the keys is the order of difficulty.
    std::map<std::string, std::uint64_t> rating_counts;
    bool has_unfinished_grid = false; ///< true if any record has an empty cell

    Totals& operator+=(const Totals& other);
};

/// Returns the totals of the records in [`begin`, `end`).
Totals compute_totals(const Options& options, const Batch& batch, const BatchResults& results,
                      std::size_t begin, std::size_t end);

/// Returns the lines that `--count` prints, or a single line for the file or group `label`.
std::string format_totals(const Options& options, const Totals& totals,
                          std::optional<std::string_view> label = std::nullopt);

} // namespace cli
