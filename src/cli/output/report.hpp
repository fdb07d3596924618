// A *report* is the formatted output of one evaluated batch, with its messages and totals.
#pragma once

#include "output/totals.hpp"

namespace cli {

/// Text for standard error, written after the first `output_offset` bytes of `Report::output`.
struct Message {
    std::size_t output_offset;
    std::string text;
};

struct Report {
    std::string output;
    std::vector<Message> messages;
    Totals totals;
    /// Under `--group-by` or `--count -H`: parts of `totals`, with the label of their group or
    /// file.
    std::vector<std::pair<std::string, Totals>> group_totals;
    bool is_last_in_file = false;
};

/// Replaces the contents of `report`. `batch` and `results` must come from `evaluate_batch`.
void format_batch(const Options& options, bool use_color, const Batch& batch,
                  const BatchResults& results, Report& report);

/// Appends 81 cells on one line, or nine lines of space-separated cells. Empty cells are dots.
/// Only `GridStyle::rows` ends with a newline.
void append_grid(std::string& output, const sudoku::Grid& grid, GridStyle style);

} // namespace cli
