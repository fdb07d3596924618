// Tests the text and JSON output of ratings, solving steps and hints. In text, r7c6 means row 7,
// column 6. In JSON, a cell is [row, column] and a candidate is [row, column, digit].
#include "output/steps.hpp"

#include "catch.hpp"
#include "output/json_members.hpp"
#include "output/names.hpp"
#include "rated_puzzles.hpp"
#include "shell.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace {

using sudoku::Count;
using sudoku::Technique;

struct StepExample {
    std::string_view puzzle;
    std::string expected_step; ///< One of the steps in the output for `puzzle`.
};

std::string get_validator_output(const std::string& options, std::string_view input) {
    return run_shell("sudoku-validator " + options, input).standard_output;
}

/// Returns the text that `append(output, value)` appends to an empty `output`.
template <class Append, class Value>
std::string format_to_string(Append append, const Value& value) {
    std::string output;
    append(output, value);
    return output;
}

} // namespace

TEST_CASE("--rate prints the rating and the name of the hardest technique") {
    std::string puzzles;
    std::string expected;
    for (const RatedPuzzle& sample : rated_puzzles) {
        puzzles.append(sample.text).append("\n");
        expected.append(sample.rate_output).append("\n");
    }
    CHECK(get_validator_output("--rate", puzzles) == expected);
}

TEST_CASE("format_rating returns a number, '>9.0', 'unsolvable' or 'multiple'") {
    CHECK(cli::format_rating({Count::one}) == "0.0");
    CHECK(cli::format_rating(
              {.solutions = Count::one, .hardest = Technique::nishio, .rating_in_tenths = 77}) ==
          "7.7");
    CHECK(cli::format_rating({Count::one, Technique::trial}) == ">9.0");
    CHECK(cli::format_rating({Count::none}) == "unsolvable");
    CHECK(cli::format_rating({Count::several}) == "multiple");
}

TEST_CASE("--rate --json prints null for a puzzle without a numeric rating") {
    CHECK(
        contains(get_validator_output("--rate --json", std::string(81, '.')), R"("rating":null)"));
}

TEST_CASE("--steps prints the reason and the conclusion of a step, for each technique") {
    const std::vector<StepExample> examples{
        {"45761.82.1.94.8653.83295.41271.8.4.5.641329.739.547.6293685.274..236...8.15724396",
         "Last cell: r7c6 is the only empty cell of row 7, so it is 1.\n"},
        {".176....5..58917........16..5....4893.648.51..48.5..2658..63.7...1.2..439..7.86.1",
         "Hidden single: in box 8, only r7c4 can hold 1.\n"},
        {"........887.....261..9.8...4..36......5..93.7....2...5...2............3.56..4.872",
         "Hidden single: in row 5, only r5c4 can hold 4.\n"},
        {"..1...6.........98..745..........7..6.......5.49.81....8...31..13..4.....6...54..",
         "Direct pointing: box 5 has its 3 in row 5, so in box 4, only r4c3 can hold 3.\n"},
        {".43....8....2...5..8.3...6.....93...6....2.472...5.8....4..6.7..6....9........5..",
         "Direct hidden pair: column 1 has room for 7 and 8 only in r8c1 and r9c1, so its only "
         "place for 3 is r7c1.\n"},
        {".17...8......8.3.99.....4.7...675....46..1..5..........3....2..479..3...2..4.6...",
         "Naked single: every digit but 5 is ruled out for r2c1, so it is 5.\n"},
        {"....3...5.1.5..9.........8..698.4.......6.4.9..2.5...1.46...2....3.461..7..1.2...",
         "Direct hidden triple: box 9 has room for 3, 4 and 6 only in r9c7, r9c8 and r9c9, so its "
         "only place for 5 is r8c8.\n"},
        {".8...9.4...3.6.7..2.5........4....26.2..3....6.......7....97...5.6283.....7.5...4",
         "Pointing: box 3 has its 8 in row 3, so r3c4 cannot be 8.\n"},
        {"7.......668.....15.3....9......2.8919..56........1........9..8..1.2....4.78..4...",
         "Claiming: row 5 has its 3 in box 6, so r6c7, r6c8 and r6c9 cannot be 3.\n"},
        {".1.5..8...2..4.....632........3..74.....2....2.71...3.4.....1......8.6....5.9....",
         "Naked pair: in box 5, r4c5 and r6c5 can hold only 5 and 6, so r4c6, r5c6 and r6c6 cannot"
         " be 5 or 6, and r5c4 cannot be 6.\n"},
        {".............8.6.98....1..4..2...8...9315........6.7....5.......89..3.2.4.15.2.6.",
         "X-Wing: rows 3 and 9 have room for 3 only in columns 2 and 7, so r1c2, r1c7, r2c2, r7c2 "
         "and r7c7 cannot be 3.\n"},
        {".8......9.....2.6...417...2.......783...6.2...4.7.1..5.5..1......9..58.48..4..7..",
         "Hidden pair: row 1 has room for 2 and 7 only in r1c1 and r1c3, so r1c1 and r1c3 cannot "
         "be 5 or 6.\n"},
        {"...1.7...3.128.....5..4.9....4.....92....643..7.8....6..9....7.1.....2......5...1",
         "Naked triple: in column 8, r1c8, r4c8 and r6c8 can hold only 2, 5 and 8, so r8c8 cannot "
         "be 5 or 8, and r9c8 cannot be 8.\n"},
        {"5.412.6...2........3......7..3..9.6.7.96...4..8..........43.1......8...28..9..4..",
         "Swordfish: rows 1, 5 and 7 have room for 8 only in columns 6, 8 and 9, so r2c6 and r4c9 "
         "cannot be 8.\n"},
        {"..31..2.8...25........7.4.5.........97.....4..65.3.79.5.2.1...3......6...173.....",
         "Hidden triple: column 6 has room for 1, 2 and 5 only in r5c6, r6c6 and r8c6, so r5c6 "
         "cannot be 8, r6c6 cannot be 4 or 8, and r8c6 cannot be 4.\n"},
        {"5....26.......38.1..3......4.1....9673..81.......6.....2.....4.39.4..51.....7...3",
         "XY-Wing: r1c2 is 1 or 7. If 1, then r3c1 is 8; if 7, then r1c4 is 8. One of those two is"
         " 8, so r1c3, r3c4 and r3c6 cannot be 8.\n"},
        {"2..5...9.13....7...6...2..489.3.......4.16.......25.............2.....48.17.9.3..",
         "XYZ-Wing: r3c8 is 3, 5 or 8. If 3, then r6c8 is 8; if 5, then r3c7 is 8. One of the "
         "three is 8, so r2c8 cannot be 8.\n"},
        {"....48.........12...6....73.9..6..852..7....9...52...4..7......163....4..4...73..",
         "Unique rectangle: if r6c2 were 1 or 3, then r5c2, r5c8, r6c2 and r6c8 could swap 1 and "
         "3, giving two solutions. So r6c2 is neither.\n"},
        {"2....5....5..9..2...3.7.9..48.....1....7....6..5..97..8........1...3.4...2....69.",
         "Unique rectangle: r6c4 or r6c5 is 2, or else r6c4, r6c5, r9c4 and r9c5 could swap 1 and "
         "8, giving two solutions. So r4c5, r4c6 and r6c9 cannot be 2.\n"},
        {"..5..81.....7..6...6.1..93..329.....4..31......1..2...1..........7..4..5..4...8..",
         "Unique rectangle: r4c1 is 6, or r6c1 is 6 or 9, or else r4c1, r4c5, r6c1 and r6c5 could "
         "swap 5 and 8, giving two solutions. In box 4, that cell and r5c3 must then hold 6 and"
         " 9, so r5c2 and r6c2 cannot be 9.\n"},
        {".63.1.7....7..3...9....8........5.....84...72..48...1.....82....1......9.5.6..4..",
         "Unique rectangle: r4c2 or r6c2 is 3 or 9, or else r4c2, r4c5, r6c2 and r6c5 could swap 2"
         " and 7, giving two solutions. That leaves column 2 room for 2 and 7 only in the other "
         "of those two cells and in r3c2, so r3c2 cannot be 4.\n"},
        {"5....8.3.8.694...2.....1..421.......9.......1...8..42....279..6............4.5.7.",
         "Unique rectangle: r9c2 is 3, 6 or 8, or r9c3 is 3 or 8, or else r3c2, r3c3, r9c2 and "
         "r9c3 could swap 2 and 9, giving two solutions. Since box 7 has room for 9 only in those "
         "two cells, the other one is 9, so r9c2 and r9c3 cannot be 2.\n"},
        {"...4.1...7.9..8...12.....3.2....35.....5.79..5.........4.82..9.....6.8.4.......2.",
         "Unique loop: if r9c3 were 7 or 8, then r4c3, r4c8, r6c2, r6c8, r9c2 and r9c3 could swap "
         "7 and 8, giving two solutions. So r9c3 is neither.\n"},
        {".9..1.56........7.....471..4.5.9.....2...539...71....2..1......8..75.........86..",
         "Naked quad: in column 9, r1c9, r2c9, r3c9 and r8c9 can hold only 3, 4, 8 and 9, so r4c9 "
         "cannot be 8, r5c9 cannot be 4 or 8, r7c9 cannot be 3, 8 or 9, and r9c9 cannot be 3 or "
         "9.\n"},
        {"...........76..4.368.5....9.7..4..5.1928..6....3..........9.....3...85.7..57.3.9.",
         "Jellyfish: columns 1, 2, 4 and 8 have room for 2 only in rows 1, 2, 7 and 8, so r2c6 "
         "cannot be 2.\n"},
        {"...58..1.4...9.63...6....8...2...3.6379..12.........7..4..7.....61..4...8.7.1....",
         "Hidden quad: box 9 has room for 1, 3, 7 and 8 only in r7c7, r7c9, r8c7 and r8c9, so r7c7"
         " and r7c9 cannot be 9, and r8c7 and r8c9 cannot be 5 or 9.\n"},
        {"....7.91.3.9.64.5..271.......6.3.7......48.6........4...2...8.667........4.....79",
         "BUG: if r6c4 were 6 or 7, then every empty cell would have two candidates and every "
         "candidate two places in each unit, which rules out a unique solution. So r6c4 is "
         "neither.\n"},
        {"7....482.........5.2.....4....3..7.8.396...5.1...5.9..6.........9..6...1..1.39...",
         "BUG: r3c9 or r7c9 is 3, or r9c9 is 6, or else every empty cell would have two candidates"
         " and every candidate two places in each unit, which rules out a unique solution. In "
         "column 9, that cell and r6c9 must then hold 3 and 6, so r1c9 cannot be 3.\n"},
        {"1..3.9.7..4..6....9..1...8.....95...8....31......4..65.3......2.9...6.13......94.",
         "Aligned pair exclusion: every way to fill r8c5 and r9c9 with r9c9 = 7 repeats a digit in"
         " a unit or leaves no digit for r8c7, r9c4 or r9c6, so r9c9 cannot be 7.\n"},
        {"71..28.9...9.5........3....2.....3.5.8....2...6...5..19.....6.....3..8428....7...",
         "X-cycle: if r1c4 = 4, then r5c4 is not 4, so r5c9 = 4 (row 5), so r6c7 is not 4, so r2c7 "
         "= 4 (column 7), so"
         " r2c6 is not 4, so r1c4 = 4 (box 2) again. These statements are therefore all true or "
         "all false."
         " Either way, r2c1, r4c4, r7c4 and r9c4 cannot be 4.\n"},
        {"46..7.......4.....3.......1..8.1..2..7......9..4839...5.3...6.....3....72..6..9..",
         "Y-cycle: if r1c3 = 1, then r1c4 is not 1, so r1c4 = 5, so r3c4 is not 5, so r3c4 = 9, so"
         " r3c3 is not 9, so r3c3 = 2, so r1c3 is not 2, so r1c3 = 1 again. These statements are "
         "therefore all true or all false. Either way, r1c6 cannot be 1 or 5, r2c3 cannot be 2, "
         "r2c5, r2c6, r3c6 and r4c4 cannot be 5, and r3c5 cannot be 5 or 9.\n"},
        {"..2....6.7.9...2..3....7........31..2..6.....6.4...37.18.95....5..2.........8..3.",
         "X-chain: if r2c8 were 8, then r3c7 is not 8, so r5c7 = 8 (column 7), so r5c6 is not 8, "
         "so r2c6 = 8 (column 6),"
         " so r2c8 is not 8.\n"},
        {"..97..146...1....9.5..26...5..8.3.........79......26...3...1...6......2.9.1......",
         "XY-cycle: if r1c2 = 2, then r9c2 is not 2, so r9c4 = 2 (row 9), so r7c4 is not 2, so "
         "r7c4 = 5, "
         "so r6c4 is not 5, so r5c6 = 5 (box 5), so r1c6 is not 5, so r1c6 = 8, so r1c2 is not 8, "
         "so r1c2 "
         "= 2 again. These statements are therefore all true or all false. Either way, r1c1 cannot"
         " be 8, r5c2 cannot be 2, and r8c4 cannot be 5.\n"},
        {".3...12......5..6...4..65.3..6.95.....1.6.95......3....13.7..89.48...6.77........",
         "Forcing chain: if r1c4 were 7, then r2c6 is not 7, so r2c7 = 7 (row 2), so r2c7 is not "
         "1, so "
         "r9c7 = 1 (column 7), so r9c4 is not 1, so r9c4 = 4, so r5c4 is not 4, so r5c4 = 7, so "
         "r1c4 is not "
         "7.\n"},
        {".......6....18.3..458..6..7.4.7...1331.4......86....7.....9.2...3..7..46...2.....",
         "Aligned triplet exclusion: every way to fill r3c4, r4c5 and r5c5 with r3c4 = 3 repeats a"
         " digit in a unit or leaves no digit for r3c5 or r6c4, so r3c4 cannot be 3.\n"},
        {"...53.....3.6....9..4..928..8.......1.......2..6..5..42....3.97..37...4..7.89....",
         "Nishio: if r4c1 were 5, then r9c3 = 5 (its last place in column 3), leaving no place for"
         " 5 in column 9. So r4c1 is not 5.\n"},
        {"..7....5..4...3..16.........6.....9.9.31..4..8..2...16..95..842....7......2.3....",
         "Multiple chain: r3c3 is 1, 5 or 8, and in each case r4c1 is not 2.\n"
         "      If r3c3 = 1, then r4c1 = 1 (its last place in box 4), so r4c1 is not 2.\n"
         "      If r3c3 = 5, then r2c1 = 2, so r4c1 is not 2.\n"
         "      If r3c3 = 8, then r2c3 = 5 and r2c1 = 2, so r4c1 is not 2.\n"},
        {"1........2...4...853....294..........7....3.66215..........576...97.4.82...98....",
         "Multiple chain: box 7 has its 6 in r8c2, r9c2 or r9c3, and in each case r2c2 is not 6.\n"
         "      If r8c2 = 6, then r2c2 is not 6.\n"
         "      If r9c2 = 6, then r2c2 is not 6.\n"
         "      If r9c3 = 6, then r9c6 = 2 (its last place in row 9), r1c6 = 9 and r2c2 = 9 (its "
         "last place in row 2), so r2c2 is not 6.\n"},
        {"843..6.1...69...7.9..........84..2......81...1....2.6..2..39.....5...6...1.6.4...",
         "Multiple chain: r3c7 is 3, 5 or 8, and in each case r4c6 is 5.\n"
         "      If r3c7 = 3, then r5c4 = 3 (its last place in column 4) and r4c6 = 5.\n"
         "      If r3c7 = 5, then r4c6 = 5 (its last place in column 6).\n"
         "      If r3c7 = 8, then r6c7 = 5 and r4c6 = 5 (its last place in row 4).\n"},
        {".....2..15.1......46.8..5....6...9.4.....9.3....4.16..9...3...7..8.2..9...5...8..",
         "Dynamic chain: if r3c3 were 2, then r3c8 = 7, r7c3 = 4 and r5c7 = 7 (its last place in "
         "column 7), leaving no digit for r5c3. So r3c3 is not 2.\n"},
        {"5.9...1............8...62.39..7.....6..5.9.4...3.....8......5...3..71..67..64....",
         "Dynamic chain: r3c1 is 1 or 4, and in each case r3c4 is not 4.\n"
         "      If r3c1 = 1, then r6c4 = 1 (its last place in row 6), r2c5 = 1 (its last place in "
         "column 5), r3c5 = 5 (its last place in box 2) and r3c4 = 9 (its last place in box 2), so"
         " r3c4 is not 4.\n"
         "      If r3c1 = 4, then r3c4 is not 4.\n"},
        {"5.....4...7......3..1.2..6..4...58....2.6..9....2.1....3...4..7..76.........1..8.",
         "Search: no technique finds a digit here. Trying every possibility shows that r3c1 is "
         "3.\n"},
    };
    for (const auto& [puzzle, expected] : examples) {
        const std::string output = get_validator_output("--steps", puzzle);
        CAPTURE(output, expected);
        CHECK(contains(output, ". " + expected)); // ". " follows the step number
    }
}

TEST_CASE("step numbers are right-aligned to a minimum width of two characters") {
    sudoku::Step step{Technique::naked_single};
    step.place = sudoku::Candidate{.cell = 0, .digit = 5};
    const std::string output = format_to_string(cli::append_steps, std::vector(100, step));
    for (const char* const line_start : {"\n 9. Naked", "\n10. Naked", "\n100. Naked"}) {
        CHECK(contains(output, line_start));
    }
}

TEST_CASE("a JSON step has only those optional members that apply to the technique") {
    CHECK(format_to_string(cli::append_json_steps, std::vector<sudoku::Step>{}) == "[]");
    const std::vector<StepExample> examples{
        {".43....8....2...5..8.3...6.....93...6....2.472...5.8....4..6.7..6....9........5..",
         R"({"technique":"direct_hidden_pair","cells":[[8,1],[9,1]],"digits":[7,8],)"
         R"("place":[7,1,3],"remove":[]})"},
        {".8...9.4...3.6.7..2.5........4....26.2..3....6.......7....97...5.6283.....7.5...4",
         R"({"technique":"pointing","cells":[[3,7],[3,9]],"digits":[8],"place":null,)"
         R"("remove":[[3,4,8]]})"},
        {"..5..81.....7..6...6.1..93..329.....4..31......1..2...1..........7..4..5..4...8..",
         R"({"technique":"unique_rectangle","cells":[[4,1],[4,5],[6,1],[6,5]],"digits":[5,8],)"
         R"("place":null,"remove":[[5,2,9],[6,2,9]],"extras":[[4,1,6],[6,1,6],[6,1,9]],)"
         R"("related_cells":[[5,3]],"related_digits":[6,9]})"},
        {"1..3.9.7..4..6....9..1...8.....95...8....31......4..65.3......2.9...6.13......94.",
         R"({"technique":"aligned_pair_exclusion","cells":[[8,5],[9,9]],"digits":[],)"
         R"("place":null,"remove":[[9,9,7]],"related_cells":[[8,7],[9,4],[9,6]]})"},
        {"..2....6.7.9...2..3....7........31..2..6.....6.4...37.18.95....5..2.........8..3.",
         R"({"technique":"x_chain","cells":[[2,8]],"digits":[8],"place":null,"remove":[[2,8,8]],)"
         R"("nodes":[[2,8,8],[3,7,8],[5,7,8],[5,6,8],[2,6,8],[2,8,8]],"chain":[[5,7,8]],)"
         R"("dead_end":{"unit":"column","index":6,"digit":8}})"},
        {"...53.....3.6....9..4..928..8.......1.......2..6..5..42....3.97..37...4..7.89....",
         R"({"technique":"nishio","cells":[[4,1]],"digits":[5],"place":null,"remove":[[4,1,5]],)"
         R"("chain":[[9,3,5]],"dead_end":{"unit":"column","index":9,"digit":5}})"},
        {"..7....5..4...3..16.........6.....9.9.31..4..8..2...16..95..842....7......2.3....",
         R"({"technique":"multiple_chain","cells":[[3,3]],"digits":[1,5,8],"place":null,)"
         R"("remove":[[4,1,2]],"branches":[{"assumption":[3,3,1],"chain":[[4,1,1]]},)"
         R"({"assumption":[3,3,5],"chain":[[2,1,2]]},{"assumption":[3,3,8],)"
         R"("chain":[[2,3,5],[2,1,2]]}]})"},
        {".....2..15.1......46.8..5....6...9.4.....9.3....4.16..9...3...7..8.2..9...5...8..",
         R"({"technique":"dynamic_chain","cells":[[3,3]],"digits":[2],"place":null,)"
         R"("remove":[[3,3,2]],"chain":[[3,8,7],[7,3,4],[5,7,7]],"dead_end":{"cell":[5,3]}})"},
    };
    for (const auto& [puzzle, expected] : examples) {
        const std::string output = get_validator_output("--steps --json", puzzle);
        CAPTURE(output, expected);
        CHECK(contains(output, expected));
    }
}

TEST_CASE(
    "--hint draws the candidates of each cell, and colors the candidates that the hint removes") {
    const std::string_view grid =
        "...841.75.745..891518.976.4.5.41.783.417.85698.765.14216..849577.59..418489175..6";
    CHECK(contains(get_validator_output("--hint", grid), R"(
      1     2    3     4   5    6     7   8   9
    +----------------+--------------+-----------+
  1 | 2369 (239)(236)| 8   4    1   |(23) 7   5 |
  2 |(236)  7    4   | 5  (236)(236)| 8   9   1 |
  3 | 5     1    8   |(23) 9    7   | 6  (23) 4 |
    +----------------+--------------+-----------+
  4 | 269   5    26  | 4   1    29  | 7   8   3 |
  5 | 23    4    1   | 7   23   8   | 5   6   9 |
  6 | 8    (39)  7   | 6   5    39  | 1   4   2 |
    +----------------+--------------+-----------+
  7 | 1     6   (23) |(23) 8    4   | 9   5   7 |
  8 | 7     23   5   | 9   236  236 | 4   1   8 |
  9 | 4     8    9   | 1   7    5   |(23)(23) 6 |
    +----------------+--------------+-----------+
)"));
    const std::string bold_red_3 = "\x1b[1;31m3\x1b[0m";
    CHECK(contains(get_validator_output("--hint --color always", grid),
                   "  5 | 2" + bold_red_3 + ' '));
}
