// Runs shell commands that invoke the built programs, and captures the output and exit status.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

inline const std::filesystem::path project_root = SUDOKU_ROOT;

/// The default values describe a command that succeeds and prints nothing.
struct CommandResult {
    std::string standard_output;
    std::string standard_error;
    int exit_status = 0; ///< 128 plus the signal number if a signal ended the command.

    bool operator==(const CommandResult&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const CommandResult& result);

/// Creates an empty directory, which the caller must remove, and returns its path.
std::filesystem::path create_temporary_directory();

/// Returns the bytes of the file at `path`. Throws `std::runtime_error` if opening fails.
std::string read_file(const std::filesystem::path& path);

/// Runs `command` with `sh` in `project_root`, with `input` on standard input and the built
/// programs first on `PATH`. `$TEST_TMPDIR` is an empty directory that is removed afterwards.
CommandResult run_shell(std::string_view command, std::string_view input = "");
