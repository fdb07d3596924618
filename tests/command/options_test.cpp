// Tests usage errors, --help, exit statuses, --keep-going and --count. The short options are
// -c (--count), -e (--exit-status), -H (--with-filename) and -q (--quiet).
// In data/forms, the verdicts are true, false, true for lines.txt; true for rows-cr.txt; and false
// for rows-unspaced.txt. The files bad-*.txt are malformed, and the file `missing` does not exist.
#include "catch.hpp"
#include "option_table.hpp"
#include "shell.hpp"

#include <algorithm>
#include <initializer_list>
#include <sstream>
#include <string>
#include <utility>

namespace {

/// Runs the program with data/forms as the working directory.
CommandResult run_in_data_forms(const std::string& arguments) {
    return run_shell("cd data/forms && sudoku-validator " + arguments);
}

} // namespace

TEST_CASE("the exit status is 1 for a false verdict only with -e or -q, and 2 after any error") {
    CHECK(run_in_data_forms("lines.txt") ==
          CommandResult{.standard_output = "true\nfalse\ntrue\n", .exit_status = 0});
    CHECK(run_in_data_forms("-e lines.txt") ==
          CommandResult{.standard_output = "true\nfalse\ntrue\n", .exit_status = 1});
    CHECK(run_in_data_forms("-e rows-cr.txt") ==
          CommandResult{.standard_output = "true\n", .exit_status = 0});
    CHECK(run_in_data_forms("-q --json -c lines.txt") == CommandResult{.exit_status = 1});
    CHECK(run_in_data_forms("-q --explain rows-cr.txt") == CommandResult{.exit_status = 0});
    CHECK(run_in_data_forms("-q --solve lines-solution-counts.txt").exit_status == 1);
    CHECK(run_in_data_forms("-e lines.txt bad-empty.txt").exit_status == 2);
    CHECK(run_in_data_forms("--keep-going bad-80-cells.txt").exit_status == 2);
}

TEST_CASE("files are read in order, and options may appear between file names") {
    CHECK(run_in_data_forms("rows-cr.txt - --threads 3 -- rows-cr.txt <rows-unspaced.txt") ==
          CommandResult{.standard_output = "true\nfalse\ntrue\n", .exit_status = 0});
    CHECK(contains(run_in_data_forms("-- --help").standard_error, "--help: No such file"));
}

TEST_CASE("--keep-going continues after a missing or malformed file, unless --puzzle has several "
          "puzzles") {
    CHECK(
        run_in_data_forms("--keep-going missing bad-eight-rows.txt rows-cr.txt").standard_output ==
        "error\nerror\ntrue\n");
    CHECK(run_in_data_forms("--keep-going --puzzle ../grading/puzzle.txt missing rows-cr.txt")
              .standard_output == "error\ntrue\n");
    CHECK(run_in_data_forms("--keep-going --puzzle clues.txt bad-eight-rows.txt answers.txt")
              .standard_output.empty());
}

TEST_CASE("--keep-going --count prints only five error messages for seven missing files") {
    const CommandResult result = run_in_data_forms("--keep-going --count 1 2 3 4 5 6 7");
    CHECK(result.standard_output == "true 0\nfalse 0\nerror 7\n");
    CHECK(std::ranges::count(result.standard_error, '\n') == 6); // five errors and a summary
    CHECK(contains(result.standard_error, "and 2 more"));
}

TEST_CASE("--count prints totals, even after an error") {
    CHECK(run_in_data_forms("-c lines.txt pairs.csv").standard_output ==
          "true 4\nfalse 3\nerror 0\n");
    CHECK(run_in_data_forms("-c bad-80-cells.txt").standard_output == "true 1\nfalse 0\nerror 1\n");
    CHECK(run_in_data_forms("-c --json --keep-going bad-80-cells.txt").standard_output ==
          "{\"true\":2,\"false\":0,\"error\":1}\n");
    CHECK(run_in_data_forms("-c --solve --unique lines-solution-counts.txt").standard_output ==
          "true 2\nfalse 4\nerror 0\n");
}

TEST_CASE("--count -H prints one line for each file") {
    CHECK(run_in_data_forms("-cH --keep-going lines.txt missing pairs.csv").standard_output ==
          "lines.txt: true 2 false 1 error 0\n"
          "missing: true 0 false 0 error 1\n"
          "pairs.csv: true 2 false 2 error 0\n");
    CHECK(run_in_data_forms("-cH --json lines.txt").standard_output ==
          "{\"file\":\"lines.txt\",\"true\":2,\"false\":1,\"error\":0}\n");
}

TEST_CASE("a usage error gives a message that names the cause, exit status 2 and no output") {
    for (const auto& [arguments, expected_message] :
         std::initializer_list<std::pair<const char*, const char*>>{
             {"--nope", "option '--nope'"},
             {"-cZ", "option '-Z'"},
             {"\"$(printf -- '--\\033c')\"", "'--\\x1bc'"},
             {"--threads", "'--threads' needs a value"},
             {"--json=1", "'--json=1' takes no value"},
             {"--threads 0 --color red", "--threads takes a positive integer, not '0'"},
             {"--threads 2x", "not '2x'"},
             {"--threads -1", "not '-1'"},
             {"--color red", "--color takes auto, always or never, not 'red'"},
             {"--select maybe", "not 'maybe'"},
             {"--format xml", "not 'xml'"},
             {"--print grid", "not 'grid'"},
             {"--columns 0", "not '0'"},
             {"--columns a,", "not 'a,'"},
             {"--columns 1,2,3", "not '1,2,3'"},
             {"--id ''", "not ''"},
             {"--min-rating hard", "not 'hard'"},
             {"--max-rating nan", "not 'nan'"},
             {"--min-rating 5 --max-rating 4", "greater than"},
             {"--partial --unique", "--partial excludes --unique"},
             {"--rate --steps", "--rate excludes --steps"},
             {"--grade --solve", "--grade excludes --solve"},
             {"--minimal --hint", "--minimal excludes --hint"},
             {"--json --explain", "--json excludes --explain"},
             {"--select true --json", "--select excludes --json"},
             {"--print line --count", "--print excludes --count"},
             {"--format text --columns 1", "--format text excludes --columns"},
             {"--puzzle -", "both come from standard input"},
             {"--puzzle a --columns 1,2", "only the answer"}}) {
        const CommandResult result = run_in_data_forms(arguments);
        CAPTURE(arguments, result);
        CHECK(result.exit_status == 2);
        CHECK(result.standard_output.empty());
        CHECK(contains(result.standard_error, expected_message));
    }
}

TEST_CASE("an unknown instruction set in the environment variable SUDOKU_ISA is an error") {
    CHECK(run_shell("SUDOKU_ISA=mmx sudoku-validator data/cases/example.in").exit_status == 2);
    CHECK(run_shell("SUDOKU_ISA=avx2 sudoku-validator data/cases/example.in").exit_status == 0);
}

TEST_CASE("--help and --version take precedence over invalid options and missing files") {
    for (const std::string option : {"--help", "--version"}) {
        const CommandResult expected = run_in_data_forms(option);
        CHECK(expected.exit_status == 0);
        CHECK(run_in_data_forms("--nope --threads 0 --json --explain missing " + option +
                                " --print") == expected);
    }
}

TEST_CASE("--help and docs/options.md name every option, and --help lines fit in 80 bytes") {
    const std::string help = run_in_data_forms("--help").standard_output;
    const std::string manual = read_file(project_root / "docs/options.md");
    for (const cli::OptionSpec& option : cli::option_table) {
        CAPTURE(option.long_name);
        CHECK(contains(help, std::string("--") + option.long_name));
        CHECK(contains(manual, std::string("`--") + option.long_name));
    }
    std::istringstream lines(help);
    for (std::string line; std::getline(lines, line);) {
        CHECK(line.size() <= 80);
    }
}

TEST_CASE("the changelog has a section for the program's version") {
    const std::string version = run_in_data_forms("--version").standard_output;
    REQUIRE(version.starts_with("sudoku-validator "));
    CHECK(contains(read_file(project_root / "CHANGELOG.md"),
                   "##" + version.substr(version.find(' '))));
}
