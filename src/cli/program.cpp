#include "program.hpp"

#include "option_table.hpp"
#include "pipeline/pipeline.hpp"

#include <new>
#include <system_error>

namespace cli {
namespace {

constexpr int exit_success = 0;
constexpr int exit_false = 1;
constexpr int exit_error = 2;

std::string format_help() {
    std::string text = R"(Usage: sudoku-validator [OPTION]... [FILE]...
Check 9x9 Sudoku grids, and print true or false for each.
With no FILE, or when FILE is -, read standard input.

A grid is nine rows of nine cells, or 81 cells on a line, in text, a table (CSV)
or JSON. An empty cell is 0 or a dot. Two grids in a record are a puzzle and its
answer. By default a grid is true if it is full, repeats no digit in any row,
column or box, and keeps the clues of its puzzle.

)";
    for (const OptionSpec& spec : option_table) {
        constexpr std::size_t min_names_width = 22;
        std::string names = concatenate(
            spec.short_name.empty() ? "      " : concatenate("  -", spec.short_name, ", "), "--",
            spec.long_name, spec.value_name.empty() ? "" : " ", spec.value_name);
        names.resize(std::max(names.size(), min_names_width), ' ');
        append_parts(text, names, "  ", spec.description, '\n');
    }
    return text + R"(
Exit status: 0 for true and for false; 1 for false under -e or -q; 2 on error.

Examples:
  sudoku-validator < grid.txt                        is this grid solved?
  sudoku-validator --partial --explain grid.txt      does a digit repeat?
  sudoku-validator --hint --puzzle p.txt grid.txt    where did I go wrong?
  sudoku-validator --grade -H --puzzle p.txt class/* grade students' output
  sudoku-validator --unique --select true grids.csv  filter by uniqueness
)";
}

int process_files(const Options& options, const Streams& streams) {
    Console console(options, streams);
    run_pipeline(options, streams, console);
    console.finish_run();
    if (console.get_totals().error_count > 0) {
        return exit_error;
    }
    const bool fails_on_false = options.exits_nonzero_on_false || options.quiet;
    return fails_on_false && console.get_totals().false_count > 0 ? exit_false : exit_success;
}

} // namespace

int run_program(std::span<char* const> arguments, const Streams& streams) {
    try {
        const Options options = parse_options(arguments);
        int exit_status = exit_success;
        if (options.help || options.version) {
            streams.output.write_text(options.help ? format_help()
                                                   : "sudoku-validator " SUDOKU_VERSION "\n");
        } else {
            exit_status = process_files(options, streams);
        }
        streams.output.close_file();
        return exit_status;
    } catch (const UsageError& error) {
        streams.error_output.write_text(format_message(error.message));
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::broken_pipe) {
            streams.error_output.write_text(format_message(error.what()));
        }
    } catch (const std::bad_alloc&) {
        streams.error_output.write_text("sudoku-validator: out of memory\n");
    }
    return exit_error;
}

} // namespace cli
