// Tests the CodinGame problem that this project solves: read a 9x9 grid, and print `true` if every
// row, column and box holds the digits 1 to 9, and `false` otherwise. The example and the 14 test
// cases from CodinGame are in data/cases.
#include "catch.hpp"
#include "shell.hpp"

#include <array>
#include <string>

namespace {

/// The main program, and the single-file solution for online judges.
const std::array<std::string, 2> programs{"sudoku-validator", "sudoku-judge"};

const std::string solved_grid = "1 2 3 4 5 6 7 8 9\n"
                                "4 5 6 7 8 9 1 2 3\n"
                                "7 8 9 1 2 3 4 5 6\n"
                                "9 1 2 3 4 5 6 7 8\n"
                                "3 4 5 6 7 8 9 1 2\n"
                                "6 7 8 9 1 2 3 4 5\n"
                                "8 9 1 2 3 4 5 6 7\n"
                                "2 3 4 5 6 7 8 9 1\n"
                                "5 6 7 8 9 1 2 3 4\n";

/// Checks that both `programs` print `expected_output` for `input`, and exit with status 0.
void check_output(const std::string& input, const std::string& expected_output) {
    for (const std::string& program : programs) {
        CAPTURE(program, input);
        CHECK(run_shell(program, input) == CommandResult{.standard_output = expected_output});
    }
}

} // namespace

TEST_CASE("the verdict for a solved grid is true") { check_output(solved_grid, "true\n"); }

TEST_CASE("rows may be nine unspaced digits") {
    check_output("123456789\n"
                 "456789123\n"
                 "789123456\n"
                 "912345678\n"
                 "345678912\n"
                 "678912345\n"
                 "891234567\n"
                 "234567891\n"
                 "567891234\n",
                 "true\n");
}

TEST_CASE("the verdict is false if rows and columns are correct but boxes repeat digits") {
    check_output("1 2 3 4 5 6 7 8 9\n"
                 "2 3 4 5 6 7 8 9 1\n"
                 "3 4 5 6 7 8 9 1 2\n"
                 "4 5 6 7 8 9 1 2 3\n"
                 "5 6 7 8 9 1 2 3 4\n"
                 "6 7 8 9 1 2 3 4 5\n"
                 "7 8 9 1 2 3 4 5 6\n"
                 "8 9 1 2 3 4 5 6 7\n"
                 "9 1 2 3 4 5 6 7 8\n",
                 "false\n");
}

TEST_CASE("both programs print the expected output for each CodinGame test case") {
    for (const std::string name : {
             "example",
             "basic-grid-test",
             "basic-grid-validator",
             "another-correct-grid-test",
             "another-correct-grid-validator",
             "row-error-test",
             "row-error-validator",
             "column-error-test",
             "column-error-validator",
             "subgrid-error-test",
             "subgrid-error-validator",
             "rubbish-error-test",
             "rubbish-error-validator",
             "when-summing-is-not-enough-test",
             "when-summing-is-not-enough-validator",
         }) {
        CAPTURE(name);
        check_output(read_file(project_root / "data/cases" / (name + ".in")),
                     read_file(project_root / "data/cases" / (name + ".out")));
    }
}

TEST_CASE("malformed input gives an error with the line number, exit status 2 and no output") {
    const std::string text_after_first_cell = solved_grid.substr(1);
    for (const std::string& program : programs) {
        for (const std::string& input :
             {std::string(), std::string("1 2 3"), "10" + text_after_first_cell,
              "-5" + text_after_first_cell, "a" + text_after_first_cell}) {
            const CommandResult result = run_shell(program, input);
            CAPTURE(program, input, result);
            CHECK(result.exit_status == 2);
            CHECK(result.standard_output.empty());
            CHECK(result.standard_error.contains("<stdin>:1:"));
        }
    }
}

TEST_CASE("a failed write to standard output gives exit status 2") {
    for (const std::string& program : programs) {
        CAPTURE(program);
        CHECK(run_shell(program + " >/dev/full", solved_grid).exit_status == 2);
    }
}

TEST_CASE("the verdict is printed before standard input is closed") {
    for (const std::string& program : programs) {
        // The left side of the pipeline keeps the program's standard input open until `head` has
        // read the verdict from the FIFO.
        const std::string command =
            "mkfifo $TEST_TMPDIR/output\n"
            "{ cat; head -n 1 $TEST_TMPDIR/output >$TEST_TMPDIR/verdict; true; } |"
            " timeout 60 " +
            program +
            " >$TEST_TMPDIR/output\n"
            "cat $TEST_TMPDIR/verdict";
        CAPTURE(program);
        CHECK(run_shell(command, solved_grid).standard_output == "true\n");
    }
}
