// A *report* is the formatted output of one evaluated batch, with its messages and totals.
#pragma once

#include "options.hpp"
#include "output/results.hpp"

namespace cli {

/// The record counts and scores of a batch, a file or all files.
struct Totals {
    std::uint64_t true_count = 0;
    std::uint64_t false_count = 0;
    std::uint64_t error_count = 0;
    std::uint64_t unanswered_count = 0; ///< the `false` records with `RecordStatus::no_answer`
    std::optional<CellScore> score;     ///< under `--grade`, if any record has a puzzle
    /// Maps a formatted rating to the number of `true` records with that rating. The lexicographic
    /// order of the keys is the order of difficulty.
    std::map<std::string, std::uint64_t> rating_counts;
    bool has_unfinished_grid = false; ///< true if any record has the flaw `sudoku::unfinished`

    Totals& operator+=(const Totals& other);
};

/// Text for standard error, written after the first `output_offset` bytes of `Report::output`.
struct Message {
    std::size_t output_offset;
    std::string text;
};

struct Report {
    std::string output;
    std::vector<Message> messages;
    Totals totals;
    std::string file_name;
    bool is_last_in_file = false;
};

/// Replaces the contents of `report`. `batch` and `results` must come from `evaluate_batch`.
void format_batch(const Options& options, bool use_color, const Batch& batch,
                  const BatchResults& results, Report& report);

/// Appends 81 cells on one line, or nine lines of space-separated cells. Empty cells are dots.
/// Only `GridStyle::rows` ends with a newline.
void append_grid(std::string& output, const sudoku::Grid& grid, GridStyle style);

Totals compute_totals(const Options& options, const Batch& batch, const BatchResults& results);

/// Returns the lines that `--count` prints, or a single line if `file_name` is set.
std::string format_totals(const Options& options, const Totals& totals,
                          std::optional<std::string_view> file_name = std::nullopt);

} // namespace cli
