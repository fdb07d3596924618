// The option table. The parser, `--help`, the man page and the Bash completion all use it.
#pragma once

#include "options.hpp"

#include <array>
#include <string_view>

namespace cli {

struct OptionSpec {
    std::string_view short_name; ///< one letter, or empty
    const char* long_name;
    std::string_view value_name; ///< empty if the option takes no value
    std::string_view description;
    bool Options::* flag = nullptr; ///< the member that the option sets to true, if any
    /// The allowed values, separated by spaces. If the option sets an enum, the choice at index i
    /// selects the enumerator with the value i.
    std::string_view choices{};
};

// clang-format off
inline constexpr auto option_table = std::to_array<OptionSpec>({
    {"", "partial", "", "allow empty cells: true if nothing repeats", &Options::partial},
    {"", "unique", "", "true if the puzzle has exactly one solution", &Options::unique},
    {"", "minimal", "", "require one solution and no redundant clue", &Options::minimal},
    {"", "min-rating", "N", "require one solution and a rating of at least N"},
    {"", "max-rating", "N", "require one solution and a rating of at most N"},
    {"", "solve", "", "print a solution, or unsolvable"},
    {"", "rate", "", "print the puzzle's difficulty rating"},
    {"", "steps", "", "print the logical steps that solve the puzzle"},
    {"", "hint", "", "print what is wrong, or else the next digit"},
    {"", "grade", "", "check the last grid in each free-form text answer"},
    {"", "allow-missing-puzzle", "", "grade an attempt even if it has no puzzle"},
    {"", "puzzle", "FILE", "check the input against the puzzles in FILE"},
    {"", "columns", "A[,B]", "read the grid, or puzzle and answer, from these fields"},
    {"", "id", "A[,B]", "use these fields as record ID and --puzzle join key", &Options::with_filename},
    {"", "format", "KIND", "read the input as json, table or text", nullptr, "json table text"},
    {"", "explain", "", "print the faults and a diagram after a false verdict", &Options::explain},
    {"", "json", "", "print one JSON object per record", &Options::json},
    {"c", "count", "", "print totals in place of verdicts; per file with -H", &Options::count},
    {"", "group-by", "A[,B]", "print totals for each value of these fields", &Options::count},
    {"H", "with-filename", "", "print FILE:LINE, the verdict and a short reason", &Options::with_filename},
    {"", "select", "WHICH", "print the records with this verdict: true or false", nullptr, "true false"},
    {"", "print", "STYLE", "print each record's grids as a line or as rows", nullptr, "line rows"},
    {"e", "exit-status", "", "exit 1 if any record is false", &Options::exits_nonzero_on_false},
    {"q", "quiet", "", "exit 1 if any record is false, and print nothing", &Options::quiet},
    {"", "keep-going", "", "print 'error' for an unreadable record, and continue", &Options::keep_going},
    {"", "threads", "N", "use at most N threads (default: one per usable core)"},
    {"", "color", "WHEN", "colour diagrams: auto, always or never", nullptr, "auto always never"},
    {"h", "help", "", "print a summary of the options", &Options::help},
    {"", "version", "", "print the version", &Options::version},
});
// clang-format on

} // namespace cli
