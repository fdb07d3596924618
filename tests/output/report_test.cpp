// Tests `format_batch` and `format_totals`. `make_batch` names the input file `in`.
#include "output/report.hpp"

#include "builders.hpp"
#include "catch.hpp"
#include "puzzles.hpp"

#include <string>
#include <vector>

using namespace cli;
using namespace puzzles;

namespace {

/// Returns a batch of three records: a missing answer, a malformed answer and an unreadable record.
Batch make_batch_without_grids() {
    Batch batch = make_batch({std::string(81, '.'), std::string(81, '.'), solution},
                             {easy_puzzle, easy_puzzle, solution});
    batch.non_grid_answers = {{0, {AnswerKind::none}},
                              {1, {.kind = AnswerKind::broken, .cause = "found 6 rows"}}};
    batch.errors[2] = {{"found a NUL byte", {3, 7}}, ErrorScope::record};
    return batch;
}

} // namespace

TEST_CASE("an unreadable record prints 'error', and its message precedes the next verdict") {
    Batch batch = make_batch({solution, easy_puzzle, solution, easy_puzzle, solution});
    batch.errors[2] = {{"bad", {3, 7}}, ErrorScope::record};
    const Report report = make_report(make_options({}), batch);
    CHECK(report.output == "true\nfalse\nerror\nfalse\ntrue\n");
    REQUIRE(report.messages.size() == 1);
    CHECK(report.messages[0].text == "sudoku-validator: in:3:7: bad\n");
    CHECK(report.output.substr(report.messages[0].output_offset) == "false\ntrue\n");
}

TEST_CASE("an error that stops the run has a message and no verdict") {
    Batch batch = make_batch({solution});
    batch.errors[0] = {{"bad", {}, "puzzles.txt"}, ErrorScope::run};
    batch.stops_run = true;
    const Report report = make_report(make_options({}), batch);
    CHECK(report.output.empty());
    CHECK(report.messages.at(0).text == "sudoku-validator: puzzles.txt: bad\n");
}

TEST_CASE("--grade -H prints the puzzle number and the reason for a missing or malformed answer") {
    Batch batch = make_batch_without_grids();
    batch.first_puzzle_number = 4;
    CHECK(make_report(make_options({"--grade", "-H"}), batch).output ==
          "in:1: false: puzzle 4: no answer\n"
          "in:2: false: puzzle 5: broken answer: found 6 rows\n"
          "in:3: error\n");
}

TEST_CASE("--json distinguishes a missing answer, a malformed answer and an unreadable record") {
    CHECK(
        make_report(make_options({"--grade", "--json"}), make_batch_without_grids()).output ==
        R"({"file":"in","line":1,"valid":false,"faults":[{"kind":"no_answer","cells":[]}],)"
        R"("unanswered":true,"cells":{"right":0,"blank":45}})"
        "\n"
        R"({"file":"in","line":2,"valid":false,"faults":[{"kind":"broken_answer",)"
        R"("cause":"found 6 rows","cells":[]}],"unanswered":false,"cells":{"right":0,"blank":45}})"
        "\n"
        R"({"file":"in","line":3,"error":"found a NUL byte"})"
        "\n");
}

TEST_CASE("--explain describes a missing and a malformed answer") {
    const Report report =
        make_report(make_options({"--grade", "--explain"}), make_batch_without_grids());
    CHECK(contains(report.output, "false\nin:1\n  There is no answer"));
    CHECK(contains(report.output, "in:2\n  The last attempt is not a whole grid: found 6 rows.\n"));
}

TEST_CASE("--id replaces FILE:LINE, unless the id is empty") {
    Batch batch = make_batch({solution, solution, solution});
    batch.errors[2] = {{"bad", {3, 1}}, ErrorScope::record};
    for (const char* id : {"Ann\t\"1\"", "", "Bo"}) {
        batch.ids.append_text(std::string(id) + '\0');
        batch.ids.finish_string();
    }
    CHECK(make_report(make_options({"--id", "name"}), batch).output ==
          "Ann\\x09\"1\": true\nin:2: true\nBo: error\n");
    const std::string json = make_report(make_options({"--id", "name", "--json"}), batch).output;
    CHECK(json.starts_with(R"({"file":"in","line":1,"id":"Ann\u0009\"1\"","valid":true,)"));
    CHECK(contains(json, R"({"file":"in","line":3,"id":"Bo","error":"bad"})"));
}

TEST_CASE("--select prints the table header, or FILE:LINE with -H, before the selected record") {
    Batch batch = make_batch({solution, easy_puzzle});
    batch.table_header = "header\n";
    batch.source_bytes = "first\nsecond";
    batch.source_texts = {{0, 6, false}, {6, 12, false}};
    CHECK(make_report(make_options({"--select", "true"}), batch).output == "header\nfirst\n");
    CHECK(make_report(make_options({"--select", "false", "-H"}), batch).output == "in:2: second\n");
}

TEST_CASE("reusing a Report and a BatchResults object gives the same output as using new objects") {
    for (const std::string option : {"--steps", "--hint", "--minimal", "--grade"}) {
        const Options options = make_options({option, "--json"});
        BatchResults results;
        Report report;
        for (Batch batch : {make_batch({solution, easy_puzzle}, {easy_puzzle, easy_puzzle}),
                            make_batch({unsolvable_puzzle})}) {
            const std::string expected = make_report(options, batch).output;
            evaluate_batch(options, batch, results);
            format_batch(options, /*use_color=*/false, batch, results, report);
            CHECK(report.output == expected);
        }
    }
}

TEST_CASE("totals do not overflow at 32 bits") {
    Totals totals;
    totals.true_count = 4'294'967'295;
    totals += Totals(totals);
    CHECK(format_totals(make_options({}), totals) == "true 8589934590\nfalse 0\nerror 0\n");
}
