// Reads, parses, evaluates and prints the records of each input file.
#pragma once

#include "io/stream.hpp"
#include "options.hpp"
#include "output/console.hpp"

namespace cli {

/// Reports input errors to `console`. Throws `std::system_error` if the output cannot be written.
/// Throws `std::bad_alloc` if memory runs out, after writing the verdicts of the records before the
/// failure.
void run_pipeline(const Options& options, const Streams& streams, Console& console);

} // namespace cli
