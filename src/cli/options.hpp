// The settings from the command line and the environment.
#pragma once

#include "input/input_options.hpp"
#include "sudoku/lanes.hpp"

#include <limits>
#include <span>

namespace cli {

enum class ColorMode : std::uint8_t { automatic, always, never };

enum class GridStyle : std::uint8_t { line, rows };

/// What the program computes for each record. `parse_options` decides it.
enum class Mode : std::uint8_t {
    check, ///< whether the grid follows the rules; the only mode without the solver
    /// `--unique`, `--minimal` or a rating range, without the option of a later mode.
    test_puzzle,
    solve,
    rate,
    steps,
    hint,
};

/// What the program prints for each record. `parse_options` decides it.
enum class OutputStyle : std::uint8_t {
    none,        ///< `--quiet` or `--count`
    explanation, ///< `--count --explain`: only the faults of each `false` record
    verdict,     ///< only `true` or `false`
    text,        ///< the result of the `Mode`, with an optional label and explanation
    json,
    source_text, ///< `--select`, without `--print`
    grids,       ///< `--print`
};

/// A member without a comment holds the option of the same name.
struct Options {
    bool help = false;                      ///< if set, the other members are unspecified
    bool version = false;                   ///< if set, the other members are unspecified
    std::vector<std::string> files;         ///< never empty; `-` is standard input
    std::optional<std::string> puzzle_file; ///< `--puzzle`
    InputOptions input;
    bool keep_going = false;
    std::size_t max_threads = std::numeric_limits<std::size_t>::max(); ///< `--threads`
    sudoku::Isa max_isa = sudoku::Isa::best;                           ///< from `SUDOKU_ISA`

    Mode mode = Mode::check;
    OutputStyle output_style = OutputStyle::verdict;

    bool partial = false;
    bool unique = false;
    bool minimal = false;
    std::optional<double> min_rating;
    std::optional<double> max_rating;

    bool explain = false;
    bool json = false;
    bool count = false;
    bool with_filename = false;         ///< `--with-filename`, which `--id` implies
    std::optional<bool> verdict_filter; ///< `--select`: the verdict of the records to print
    std::optional<GridStyle> print;
    bool exits_nonzero_on_false = false; ///< `--exit-status`
    bool quiet = false;
    ColorMode color = ColorMode::automatic;

    [[nodiscard]] bool needs_ratings() const {
        return mode == Mode::rate || min_rating || max_rating;
    }
    [[nodiscard]] bool prints_records() const { return output_style >= OutputStyle::verdict; }
    /// Returns true if the output lists the cells of each fault.
    [[nodiscard]] bool prints_fault_cells() const {
        return (explain && !quiet) || ((json || mode == Mode::hint) && prints_records());
    }
    /// Returns true if the output depends on more than each record's fault mask and source text.
    [[nodiscard]] bool needs_grids() const {
        return mode != Mode::check || input.grade ||
               (output_style != OutputStyle::none && output_style != OutputStyle::verdict &&
                (output_style != OutputStyle::source_text || with_filename));
    }
};

struct UsageError {
    std::string message;
};

/// Parses `arguments`, of which the first is the program name. Throws `UsageError`.
[[gnu::cold]] Options parse_options(std::span<char* const> arguments);

} // namespace cli
