// Tests the program's handling of missing files, full disks, closed pipes and resource limits.
#include "catch.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

#include <initializer_list>
#include <string>
#include <utility>

namespace {

/// The start of a shell pipeline that repeats a solved grid endlessly, one grid on each line.
const std::string infinite_input_pipeline_prefix = "yes " + puzzles::solution + " 2>/dev/null | ";

} // namespace

TEST_CASE("a missing file stops the run after the verdicts for earlier files") {
    CHECK(run_shell("sudoku-validator - missing data/cases/example.in", puzzles::solution) ==
          CommandResult{.standard_output = "true\n",
                        .standard_error = "sudoku-validator: missing: No such file or directory\n",
                        .exit_status = 2});
    CHECK(run_shell("sudoku-validator --json missing").standard_output ==
          "{\"file\":\"missing\",\"error\":\"No such file or directory\"}\n");
}

TEST_CASE("a failed system call gives an error message that names the cause, and exit status 2") {
    for (const auto& [command, expected_message] :
         std::initializer_list<std::pair<std::string, const char*>>{
             {"sudoku-validator data", "data: Is a directory"},
             {"sudoku-validator \"$(printf 'a\\033b')\"", "a\\x1bb: No such file"},
             {"sudoku-validator --puzzle missing data/cases/example.in", "missing: No such file"},
             {"sudoku-validator --help >/dev/full", "No space left"},
             {"sudoku-validator data/cases/example.in >&-", "cannot write"},
             {infinite_input_pipeline_prefix + "sudoku-validator --unique >/dev/full",
              "No space left"}}) {
        const CommandResult result = run_shell(command);
        CAPTURE(command, result);
        CHECK(result.exit_status == 2);
        CHECK(contains(result.standard_error, expected_message));
    }
}

TEST_CASE("a closed output pipe ends the program without a message, even if SIGPIPE is ignored") {
    for (const std::string signal_setup : {"", "trap '' PIPE; "}) {
        CHECK(run_shell(signal_setup + infinite_input_pipeline_prefix +
                        "sudoku-validator | head -n 1") ==
              CommandResult{.standard_output = "true\n"});
    }
}

TEST_CASE("an input file that is also standard output is an error and is left unchanged") {
    const std::string line = puzzles::solution + '\n';
    CHECK(run_shell(
              "cd $TEST_TMPDIR; cat >grids; ulimit -f 20000; sudoku-validator --select true grids "
              ">>grids; echo $?; cat grids",
              line) ==
          CommandResult{.standard_output = "2\n" + line,
                        .standard_error =
                            "sudoku-validator: grids: the input file is also the output\n"});
}

#if SUDOKU_NO_SANITIZER_OR_EMULATOR // sanitizers and emulators cannot run under `ulimit -v`
TEST_CASE("the output is complete when no thread can be created") {
    // Thread creation fails because the stack size (-s) exceeds the address space limit (-v).
    CHECK(run_shell(infinite_input_pipeline_prefix +
                    "head -n 200000 >$TEST_TMPDIR/in; ulimit -v 262144; ulimit -s 1000000; "
                    "sudoku-validator --count --unique $TEST_TMPDIR/in") ==
          CommandResult{.standard_output = "true 200000\nfalse 0\nerror 0\n"});
}

TEST_CASE("checking one grid needs at most 8000 KiB of address space") {
    CHECK(run_shell("ulimit -v 8000; sudoku-validator data/cases/example.in") ==
          CommandResult{.standard_output = "true\n"});
}
#endif
