// Tests how --json, --explain and -H report faults (the reasons for a `false` verdict), and the
// output of --solve, --steps and --hint. puzzles.hpp defines the input grids. Two grids on one
// input line are a puzzle and its answer. In the output, r1c3 means row 1, column 3.
#include "catch.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

#include <string>

using namespace puzzles;

namespace {

std::string get_output(const std::string& options, const std::string& input) {
    return run_shell("sudoku-validator " + options, input + '\n').standard_output;
}

/// Runs with --json, and returns the text of the output object from the key "faults" to the end,
/// without the closing brace.
std::string get_json_starting_at_faults(const std::string& options, const std::string& input) {
    const std::string output = get_output("--json " + options, input);
    const std::size_t start = output.find(R"("faults")");
    return output.substr(start, output.rfind("}\n") - start);
}

/// Returns the output before the first empty line, which starts the diagram of the grid. Returns
/// all output if there is no empty line.
std::string get_text_before_diagram(const std::string& options, const std::string& input) {
    const std::string output = get_output(options, input);
    return output.substr(0, output.find("\n\n"));
}

} // namespace

TEST_CASE("--json reports the kind and the cells of each fault") {
    CHECK(get_json_starting_at_faults("", solution) == R"("faults":[])");
    CHECK(get_json_starting_at_faults("--partial", "1.........1" + std::string(70, '.')) ==
          R"("faults":[{"kind":"repeat","unit":"box","index":1,"digit":1,"cells":[[1,1],[2,2]]}])");
    CHECK(get_json_starting_at_faults("", easy_puzzle + ",3." + solution.substr(2)) ==
          R"("faults":[{"kind":"empty","cells":[[1,2]]},)"
          R"({"kind":"changed_clue","clue":7,"digit":0,"cells":[[1,2]]}])");
    CHECK(get_json_starting_at_faults("--unique", two_solution_puzzle) ==
          R"("faults":[{"kind":"many_solutions","cells":[[5,4],[5,9],[6,4],[6,9]]}])");
    CHECK(get_json_starting_at_faults("--hint", easy_puzzle + ',' + unsolvable_puzzle) ==
          R"("faults":[{"kind":"wrong_entry","cells":[[1,3]]}],"rating":null,"steps":[])");
    CHECK(get_json_starting_at_faults("--hint", unsolvable_puzzle) ==
          R"("faults":[{"kind":"no_solution","cells":[[1,3]]}],"rating":null,"steps":[])");
}

TEST_CASE("--json includes the results of --solve, --rate, --steps and --hint") {
    CHECK(get_json_starting_at_faults("--solve", easy_puzzle) ==
          R"("faults":[],"solution":")" + solution + '"');
    CHECK(get_json_starting_at_faults("--solve", unsolvable_puzzle) ==
          R"("faults":[{"kind":"no_solution","cells":[]}],"solution":null)");
    CHECK(get_json_starting_at_faults("--rate", solution) == R"("faults":[],"rating":0.0)");
    for (const std::string option : {"--steps", "--hint"}) {
        CHECK(get_json_starting_at_faults(option, easy_puzzle)
                  .starts_with(R"("faults":[],"rating":1.2,"steps":[{)"));
    }
}

TEST_CASE("--explain prints one sentence for each row, column or box that repeats a digit") {
    CHECK(get_text_before_diagram("--explain --partial", "11.22" + std::string(76, '.')) ==
          "false\n<stdin>:1\n"
          "  Row 1 repeats 1 at r1c1 and r1c2; 2 at r1c4 and r1c5.\n"
          "  Box 1 repeats 1 at r1c1 and r1c2.\n"
          "  Box 2 repeats 2 at r1c4 and r1c5.");
}

TEST_CASE("--explain lists empty cells and changed clues") {
    CHECK(get_text_before_diagram("--explain", easy_puzzle) ==
          "false\n<stdin>:1\n  45 cells are empty: r1c3, r1c4, r1c7, r1c8, r1c9 and 40 more.");
    CHECK(get_text_before_diagram("--explain", easy_puzzle + ",." + solution.substr(1)) ==
          "false\n<stdin>:1\n  1 cell is empty: r1c1.\n  A clue is changed: r1c1 must be 3.");
    CHECK(contains(
        get_text_before_diagram("--explain --partial", easy_puzzle + ',' + std::string(81, '.')),
        "36 clues are changed: r1c1 must be 3, r1c2 must be 7, r1c5 must be 2,\n"
        "    r1c6 must be 8,"));
}

TEST_CASE("--explain reports why a puzzle does not have exactly one solution") {
    CHECK(get_text_before_diagram("--explain --solve", unsolvable_puzzle) ==
          "unsolvable\n<stdin>:1\n  The puzzle has no solution, though no clue repeats.\n"
          "  Emptying r1c3 gives it one.");
    CHECK(contains(get_text_before_diagram("--explain --unique", duplicate_clue_puzzle),
                   "its clues repeat.\n  Row 1 repeats 3"));
    CHECK(contains(get_text_before_diagram("--explain --solve --unique", two_solution_puzzle),
                   "multiple\n<stdin>:1\n  The puzzle has several solutions."));
}

TEST_CASE("--explain draws repeated digits in brackets and empty cells in parentheses") {
    CHECK(contains(get_output("--explain", "33." + solution.substr(3)), "1 |[3][3](.)| 4  2  8 |"));
}

TEST_CASE("--explain --count prints explanations and totals, but no verdicts") {
    const std::string output = get_output("--explain --count", solution + '\n' + easy_puzzle);
    CHECK(output.starts_with("<stdin>:2\n  45 cells are empty"));
    CHECK(output.ends_with("\ntrue 1\nfalse 1\nerror 0\n"));
}

TEST_CASE("-H prints FILE:LINE before each verdict, and one reason after a false verdict") {
    CHECK(get_output("-H", '\n' + solution) == "<stdin>:2: true\n");
    CHECK(get_output("-H", duplicate_clue_puzzle) == "<stdin>:1: false: row 1 repeats 3\n");
    CHECK(get_output("-H", easy_puzzle) == "<stdin>:1: false: 45 cells are empty\n");
    CHECK(get_output("-H", easy_puzzle + ' ' + duplicate_clue_puzzle) ==
          "<stdin>:1: false: the clue at r1c2 is changed\n");
    CHECK(get_output("-H --unique", duplicate_clue_puzzle) ==
          "<stdin>:1: false: row 1 repeats 3\n");
}

TEST_CASE("--solve prints one line or nine rows to match the input, but always one line with -H") {
    const std::string easy_rows = samples::format_rows(samples::parse_grid(easy_puzzle), ",");
    CHECK(get_output("--solve", easy_puzzle) == solution + '\n');
    CHECK(get_output("--solve", easy_puzzle + ',' + duplicate_clue_puzzle) == solution + '\n');
    CHECK(get_output("--solve", easy_rows) ==
          samples::format_rows(samples::parse_grid(solution)) + '\n');
    CHECK(get_output("--solve -H", easy_rows) == "<stdin>:1: " + solution + '\n');
}

TEST_CASE("--steps prints steps and a solution for a uniquely solvable puzzle, else a verdict") {
    CHECK(get_output("--steps", easy_puzzle).ends_with(".\n" + solution + '\n'));
    CHECK(get_output("--steps", two_solution_puzzle + '\n' + unsolvable_puzzle) ==
          "multiple\nunsolvable\n");
}

TEST_CASE("--hint reports a wrong digit, a repeated digit, a solved grid or the next digit") {
    CHECK(get_text_before_diagram("--hint", easy_puzzle + ',' + unsolvable_puzzle) ==
          "  The entry at r1c3 is wrong, though nothing repeats yet.");
    CHECK(
        get_text_before_diagram("--hint", duplicate_clue_puzzle).starts_with("  Row 1 repeats 3"));
    CHECK(get_text_before_diagram("--hint", solution) == "  The grid is solved.\n");
    CHECK(get_text_before_diagram("--hint", '.' + solution.substr(1)).ends_with("so it is 3."));
}

TEST_CASE("--hint suggests --puzzle for an unsolvable grid only if no puzzle is given") {
    CHECK(get_text_before_diagram("--hint", unsolvable_puzzle) ==
          "  The grid has no solution, though no digit repeats.\n"
          "  Emptying r1c3 gives it one.\n"
          "  Clues and entries cannot be told apart. Add --puzzle FILE to find the wrong entries.");
    CHECK_FALSE(
        contains(get_output("--hint", unsolvable_puzzle + ',' + unsolvable_puzzle), "--puzzle"));
}
