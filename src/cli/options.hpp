// The settings from the command line and the environment.
#pragma once

#include "input/input_options.hpp"
#include "sudoku/lanes.hpp"

#include <limits>
#include <span>

namespace cli {

enum class ColorMode : std::uint8_t { automatic, always, never };

enum class GridStyle : std::uint8_t { line, rows };

/// A member without a comment holds the option of the same name.
struct Options {
    bool help = false;                      ///< if set, the other members are unspecified
    bool version = false;                   ///< if set, the other members are unspecified
    std::vector<std::string> files;         ///< never empty; `-` is standard input
    std::optional<std::string> puzzle_file; ///< `--puzzle`
    InputOptions input;                     ///< `--format`, `--columns`, `--id` and `--grade`
    bool keep_going = false;
    std::size_t max_threads = std::numeric_limits<std::size_t>::max(); ///< `--threads`
    sudoku::Isa max_isa = sudoku::Isa::best;                           ///< from `SUDOKU_ISA`

    bool partial = false;
    bool unique = false;
    bool minimal = false;
    std::optional<double> min_rating;
    std::optional<double> max_rating;

    bool solve = false;
    bool rate = false;
    bool steps = false;
    bool hint = false;

    bool explain = false;
    bool json = false;
    bool count = false;
    bool with_filename = false;         ///< `--with-filename`, which `--id` implies
    std::optional<bool> verdict_filter; ///< `--select`: the verdict of the records to print
    std::optional<GridStyle> print;
    bool exits_nonzero_on_false = false; ///< `--exit-status`
    bool quiet = false;
    ColorMode color = ColorMode::automatic;

    [[nodiscard]] bool needs_ratings() const { return rate || min_rating || max_rating; }
    [[nodiscard]] bool needs_solver() const {
        return unique || minimal || solve || steps || hint || needs_ratings();
    }
    [[nodiscard]] bool prints_records() const { return !quiet && !count; }
    /// Returns true if the output lists the cells of each fault.
    [[nodiscard]] bool prints_fault_cells() const {
        return (explain && !quiet) || ((json || hint) && prints_records());
    }
    /// Returns true if `true` or `false` is all that is printed for a record.
    [[nodiscard]] bool prints_plain_verdicts() const {
        return prints_records() && !(prints_fault_cells() || with_filename || verdict_filter ||
                                     print || solve || rate || steps);
    }
    /// Returns true if the output depends on more than each record's `sudoku::Flaws` bit mask and
    /// source text.
    [[nodiscard]] bool needs_grids() const {
        return needs_solver() || input.grade || prints_fault_cells() ||
               (prints_records() && !prints_plain_verdicts() &&
                (with_filename || !prints_source_text()));
    }
    /// Returns true if `--select` prints the source text of records.
    [[nodiscard]] bool prints_source_text() const { return verdict_filter && !print && !quiet; }
    /// Returns the maximum record count of a batch, which bounds its output size and processing
    /// time.
    [[nodiscard]] std::size_t get_max_batch_record_count() const {
        if (steps || hint) {
            return 64;
        }
        if (explain || minimal || needs_ratings()) {
            return 512;
        }
        return needs_solver() ? 4096 : 1024;
    }
};

/// Parses `arguments`, of which the first is the program name. Throws `Error` on a usage error.
[[gnu::cold]] Options parse_options(std::span<char* const> arguments);

} // namespace cli
