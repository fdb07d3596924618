// Tests the options for puzzle collections: --rate, --min-rating, --max-rating, --minimal and
// --print. A rating is a difficulty on the scale of Sudoku Explainer.
#include "catch.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

#include <initializer_list>
#include <string>

using namespace puzzles;

namespace {

/// Runs the program with `lines` on standard input, and returns its standard output.
std::string get_output(const std::string& options, std::initializer_list<std::string> lines) {
    std::string input;
    for (const std::string& line : lines) {
        input += line + '\n';
    }
    return run_shell("sudoku-validator " + options, input).standard_output;
}

/// Has one solution, but is too hard for the implemented techniques, so the rating is ">9.0".
const std::string puzzle_rated_above_9 =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

} // namespace

TEST_CASE(
    "--min-rating and --max-rating are inclusive, and reject puzzles with several solutions") {
    CHECK(get_output("--min-rating 2.6", {easy_puzzle, puzzle_rated_2_6, two_solution_puzzle}) ==
          "false\ntrue\nfalse\n");
    CHECK(get_output("--max-rating 2.6", {easy_puzzle, puzzle_rated_2_6, two_solution_puzzle}) ==
          "true\ntrue\nfalse\n");
    CHECK(get_output("--min-rating 1.25 --max-rating 2.5", {easy_puzzle, puzzle_rated_2_6}) ==
          "false\nfalse\n");
    CHECK(get_output("--min-rating 2 --select true", {easy_puzzle, puzzle_rated_2_6}) ==
          puzzle_rated_2_6 + '\n');
}

TEST_CASE("a puzzle rated >9.0 passes --rate and --min-rating, but fails --max-rating") {
    CHECK(run_shell("sudoku-validator --rate -q", puzzle_rated_above_9).exit_status == 0);
    CHECK(get_output("--min-rating 9", {puzzle_rated_above_9}) == "true\n");
    CHECK(get_output("--max-rating 9", {puzzle_rated_above_9}) == "false\n");
}

TEST_CASE("-H, --json and --explain report a rating below --min-rating") {
    CHECK(get_output("--min-rating 2 --rate -H", {easy_puzzle, puzzle_rated_2_6}) ==
          "<stdin>:1: false: the rating 1.2 is out of range\n<stdin>:2: 2.6 pointing\n");
    CHECK(contains(get_output("--min-rating 2 --json", {easy_puzzle}),
                   R"("faults":[{"kind":"rating_out_of_range","cells":[]}],"rating":1.2})"));
    CHECK(contains(get_output("--min-rating 2 --explain", {easy_puzzle}),
                   "  The rating 1.2 is out of range.\n"));
}

TEST_CASE("--rate prints a rating if the solution is unique, else 'multiple' or 'unsolvable'") {
    CHECK(get_output("--rate", {solution, easy_puzzle, two_solution_puzzle, unsolvable_puzzle}) ==
          "0.0\n1.2 hidden single\nmultiple\nunsolvable\n");
}

TEST_CASE("--rate ignores the answer in a puzzle,answer line unless --unique is set") {
    CHECK(get_output("--rate", {easy_puzzle + ',' + duplicate_clue_puzzle}) ==
          "1.2 hidden single\n");
    CHECK(get_output("--rate --unique",
                     {easy_puzzle + ',' + duplicate_clue_puzzle, easy_puzzle + ',' + solution}) ==
          "false\n1.2 hidden single\n");
}

TEST_CASE("--rate --count adds a histogram of ratings, in ascending order") {
    CHECK(get_output("--rate --count", {puzzle_rated_above_9, puzzle_rated_2_6, easy_puzzle,
                                        two_solution_puzzle, puzzle_rated_2_6}) ==
          "true 4\nfalse 1\nerror 0\n1.2 1\n2.6 2\n>9.0 1\n");
    CHECK(get_output("--rate --count --json", {puzzle_rated_2_6, easy_puzzle}) ==
          R"({"true":2,"false":0,"error":0,"ratings":{"1.2":1,"2.6":1}})"
          "\n");
}

TEST_CASE("--minimal requires one solution and no redundant clue") {
    CHECK(get_output("--minimal -H",
                     {minimal_puzzle, solution, two_solution_puzzle, unsolvable_puzzle}) ==
          "<stdin>:1: true\n"
          "<stdin>:2: false: the clue at r1c1 is redundant\n"
          "<stdin>:3: false: several solutions\n"
          "<stdin>:4: false: no solution\n");
}

TEST_CASE("--minimal lists every redundant clue with --json and with --explain") {
    const std::string puzzle_with_extra_clue = '3' + minimal_puzzle.substr(1);
    CHECK(contains(get_output("--minimal --json", {puzzle_with_extra_clue}),
                   R"({"kind":"redundant_clue","cells":[[1,1],[1,3],[4,4]]})"));
    CHECK(contains(get_output("--minimal --explain", {puzzle_with_extra_clue}),
                   "  Any one of the clues at r1c1, r1c3 and r4c4 can be removed.\n"));
}

TEST_CASE("--print converts between one line and nine rows") {
    const std::string easy_rows = samples::format_rows(samples::parse_grid(easy_puzzle));
    const std::string solution_rows = samples::format_rows(samples::parse_grid(solution));
    CHECK(get_output("--print rows", {easy_puzzle}) == easy_rows + '\n');
    CHECK(get_output("--print line", {easy_rows}) == easy_puzzle + '\n');
    CHECK(get_output("--print line", {easy_puzzle + ' ' + solution}) ==
          easy_puzzle + ',' + solution + '\n');
    CHECK(get_output("--print rows", {easy_puzzle + ' ' + solution}) ==
          easy_rows + '\n' + solution_rows + '\n');
}

TEST_CASE("--print omits the grids that --select excludes, and appends the result of --rate") {
    CHECK(get_output("--print line --partial --select false",
                     {"grid", easy_puzzle, duplicate_clue_puzzle}) == duplicate_clue_puzzle + '\n');
    CHECK(get_output("--print line --rate", {easy_puzzle, two_solution_puzzle}) ==
          easy_puzzle + "\t1.2\n" + two_solution_puzzle + "\tmultiple\n");
}
