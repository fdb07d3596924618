// Builds `Options`, `Batch` and `Report` objects without reading input files.
#pragma once

#include "batch.hpp"
#include "evaluation.hpp"
#include "options.hpp"
#include "output/report.hpp"
#include "samples.hpp"

#include <string>
#include <string_view>
#include <vector>

/// Parses the command-line `arguments`, which exclude the program name.
inline cli::Options make_options(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "sudoku-validator");
    std::vector<char*> argv;
    argv.reserve(arguments.size());
    for (std::string& argument : arguments) {
        argv.push_back(argument.data());
    }
    return cli::parse_options(argv);
}

/// Returns a batch as if read from a file named `in`, with one of `grids` on each line. If
/// `puzzles` is not empty, `grids[index]` is the answer to `puzzles[index]`.
inline cli::Batch make_batch(const std::vector<std::string>& grids,
                             const std::vector<std::string>& puzzles = {}) {
    cli::Batch batch;
    batch.file_name = "in";
    batch.size = grids.size();
    batch.has_puzzles = !puzzles.empty();
    batch.fault_masks.resize(batch.size);
    for (const std::string_view grid : grids) {
        batch.grids.push_back(samples::parse_grid(grid));
        batch.origins.push_back({.line = batch.grids.size(), .is_multiline = false});
    }
    for (const std::string_view puzzle : puzzles) {
        batch.puzzles.push_back(samples::parse_grid(puzzle));
    }
    return batch;
}

/// Evaluates `batch`, and returns the formatted output, error messages and totals.
inline cli::Report make_report(const cli::Options& options, cli::Batch batch) {
    cli::BatchResults results;
    cli::Report report;
    cli::evaluate_batch(options, batch, results);
    cli::format_batch(options, /*use_color=*/false, batch, results, report);
    return report;
}
