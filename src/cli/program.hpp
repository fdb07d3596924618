// The entry point of the program, with its files and standard streams passed in as `Streams`.
#pragma once

#include "io/stream.hpp"

namespace cli {

/// Runs the command line `arguments`, of which the first is the program name, and returns the exit
/// status. Calls must not overlap, since getopt has global state.
int run_program(std::span<char* const> arguments, const Streams& streams);

} // namespace cli
