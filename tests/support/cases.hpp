// Loads the command-level test cases: arguments, input files and the expected result.
//
// The cases are defined in data/*/cases.tsv (see data/README.md) and in tests/command/cases/*.txt.
// A case in a .txt file has this format:
//
//     === A grid of 80 cells is an error
//     arguments: --keep-going input
//     --- file input            One section for each input file, with the file's lines.
//     ...
//     --- stdout                Optional; the default is no output.
//     ...
//     --- location input:2      Optional: the FILE:LINE or FILE:LINE:COLUMN of the error.
//     --- message 80 cells      Optional: a substring of the error message.
//     --- exit 2                The exit status. Ends the case.
//     --- suggests-columns      Alternative to `--- exit`; see `ExpectedOutcome::suggests_columns`.
//
// In a `file` or `stdout` section, `\xNN` is a byte in hexadecimal, and `\c` at the end of a line
// omits the line feed. Any other backslash is literal. Lines between cases are comments.
#pragma once

#include "shell.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

enum class ExpectedOutcome : std::uint8_t {
    /// The program gives the expected output and exit status.
    exact,
    /// Like `exact`, but exit status 2 with any output also passes.
    exact_or_error,
    /// The program exits with status 2 and suggests `--columns` options. A second run with the
    /// first suggestion gives the expected output. With `--grade`, each later suggestion must give
    /// exit status 0.
    suggests_columns,
};

struct ExpectedResult {
    ExpectedOutcome outcome = ExpectedOutcome::exact;
    std::string standard_output;
    bool ignores_whitespace = false; ///< Remove all whitespace before comparing the output.
    int exit_status = 0;             ///< Standard error must be empty unless this is 2.
    std::string error_location;  ///< FILE:LINE[:COLUMN] in the error message; empty if unchecked.
    std::string error_substring; ///< A substring of the error message; empty if unchecked.
};

struct CommandCase {
    std::string title;
    std::vector<std::string> arguments;       ///< Options and file names, without the program name.
    std::map<std::string, std::string> files; ///< The bytes of each input file, by name.
    ExpectedResult expected;
};

/// Returns all cases, by the relative path of their .txt file or data directory. Throws
/// `std::runtime_error` if a case is malformed.
std::map<std::string, std::vector<CommandCase>> load_command_cases();

/// Runs `sudoku-validator` with `arguments` in a temporary directory that contains `files`.
CommandResult run_validator(const std::vector<std::string>& arguments,
                            const std::map<std::string, std::string>& files);

/// Returns each `--columns PATHS` option that the error `message` suggests, as an argument list.
std::vector<std::vector<std::string>> parse_suggested_columns_options(const std::string& message);
