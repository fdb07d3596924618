// Compares the fast path, which reads records by the byte layout of an earlier record, with the
// general parser. `SUDOKU_ISA=plain` disables the fast path.
#include "catch.hpp"
#include "in_memory.hpp"
#include "pipeline/file_reader.hpp"
#include "record_formats.hpp"

#include <array>
#include <string>
#include <vector>

TEST_CASE("the fast path reads at least 195 of 200 records in each record format") {
    samples::Random random(/*seed=*/1);
    for (const RecordFormat& record_format : fast_path_formats) {
        CAPTURE(record_format.pattern);
        const GeneratedFile file = generate_file(record_format, /*record_count=*/200, random);
        InMemoryRunResult unused_result;
        const cli::Options options;
        cli::InputFile input_file(
            std::make_unique<MemorySource>(file.bytes, std::string::npos, unused_result), "input",
            options.input, [] {});
        cli::FileReader reader(input_file, options);
        cli::Job job(options);
        // `read_record` uses the general parser. Only the fast path adds records to `job.batch`.
        while (reader.read_record() != nullptr) {
            while (reader.layout) {
                reader.read_matching_records(job, /*max_count=*/200);
            }
        }
        CHECK(job.batch.size >= 195);
    }
}

TEST_CASE(
    "the fast path does not read the row 'x12345678' (x is an empty cell) as a title like 'x12'") {
    const std::string grid = samples::format_line(samples::Random(4).make_solution()) + '\n';
    const std::string bytes = repeat_text("x12\n" + grid, 8) + "x12345678\n" + grid;
    CHECK(run_in_memory({"input"}, {{"input", bytes}}).output_and_status.ends_with("exit 2"));
}

TEST_CASE("a row whose syntax depends on its other fields reads the same with the fast path") {
    const std::string grid = samples::format_line(samples::Random(4).make_solution());
    for (const auto& [row, last_row] : std::initializer_list<std::array<std::string, 2>>{
             {grid + R"(,"a,b,c" d,e)", grid + R"(,"a,b,c" d,f)"},
             {grid + R"(,"a,"b")", grid + R"(,"a,b)"},
             {"```,a," + grid, R"(```,"a,b",)" + grid}}) {
        const std::string first_row = row.starts_with(grid) ? row : "1,a," + grid;
        const std::string bytes = first_row + '\n' + repeat_text(row + '\n', 40) + last_row + '\n';
        CAPTURE(row);
        CHECK(run_in_memory({"input"}, {{"input", bytes}}).output_and_status ==
              run_in_memory({"input"}, {{"input", bytes}}, {.isa = "plain"}).output_and_status);
    }
}

TEST_CASE("a number of any length in a title has the same effect with and without the fast path") {
    const std::string rows = repeat_text("123456789\n", 9);
    for (const std::string title :
         {"time: ", "grid 5 in ", "grid", "# run ", "[grid ", "(grid -"}) {
        for (std::string number = "1"; number.size() < 30; number += '0') {
            for (const std::string suffix : {"\n", ".5\n", ".125 s\n", "e5\n"}) {
                const std::string bytes = repeat_text(title + "2" + suffix + rows, 8) + title +
                                          number + suffix + rows.substr(number.size() % 2 * 10);
                CAPTURE(bytes);
                REQUIRE(run_in_memory({"input"}, {{"input", bytes}}).output_and_status ==
                        run_in_memory({"input"}, {{"input", bytes}}, {.isa = "plain"})
                            .output_and_status);
            }
        }
    }
}

TEST_CASE("each instruction set gives the expected verdicts for each record format") {
    samples::Random random(/*seed=*/2);
    for (const RecordFormat& record_format : fast_path_formats) {
        const GeneratedFile file = generate_file(record_format, /*record_count=*/150, random);
        for (const char* isa : {"plain", "baseline", "avx2", "avx512"}) {
            CAPTURE(record_format.pattern, isa);
            CHECK(
                run_in_memory({"input"}, {{"input", file.bytes}}, {.isa = isa}).output_and_status ==
                file.verdicts + "exit 0");
        }
    }
}

TEST_CASE("each answer is checked against the --puzzle record with the same index") {
    samples::Random random(/*seed=*/5);
    std::string puzzles;
    std::string answers;
    std::string verdicts;
    for (std::size_t index = 0; index < 3000; ++index) {
        const sudoku::Grid solution = random.make_solution();
        const sudoku::Grid puzzle = random.keep_random_cells(solution, /*kept_count=*/30);
        const bool is_correct = random.generate_index(2) == 0;
        // A comment interrupts the fast path, at different records in the two files.
        puzzles += samples::format_line(puzzle) + (index % 700 == 99 ? "\n# comment\n" : "\n");
        answers += samples::format_line(is_correct ? solution : random.make_solution()) +
                   (index % 900 == 50 ? "\n# comment\n" : "\n");
        verdicts += is_correct ? "true\n" : "false\n";
    }
    for (const char* isa : {"plain", "baseline", "avx2", "avx512"}) {
        CAPTURE(isa);
        CHECK(run_in_memory({"--puzzle", "puzzles", "answers"},
                            {{"puzzles", puzzles}, {"answers", answers}}, {.isa = isa})
                  .output_and_status == verdicts + "exit 0");
    }
}

TEST_CASE(
    "a changed, inserted or deleted byte has the same effect with and without the fast path") {
    constexpr std::string_view replacement_bytes = "0.5x-_ ,;\t\"'\\#/[]{}:|e\r\n";
    const std::array<std::vector<std::string>, 5> option_sets{{
        {"--keep-going", "--select", "true", "input"},
        {"--keep-going", "input"},
        {"--keep-going", "--partial", "--json", "input"},
        {"--keep-going", "-H", "--select", "false", "input"},
        {"--keep-going", "--puzzle", "input", "input"},
    }};
    samples::Random random(/*seed=*/3);
    for (const RecordFormat& record_format : fast_path_formats) {
        const std::string original_bytes =
            generate_file(record_format, /*record_count=*/24, random).bytes;
        for (std::size_t trial = 0; trial < 200; ++trial) {
            std::string bytes = original_bytes;
            // At a random offset, replace 0 or 1 bytes with 0 or 1 copies of a replacement byte.
            bytes.replace(random.generate_index(bytes.size()), random.generate_index(2),
                          random.generate_index(2),
                          replacement_bytes[random.generate_index(replacement_bytes.size())]);
            const std::vector<std::string>& arguments = option_sets.at(trial % option_sets.size());
            CAPTURE(bytes, arguments);
            REQUIRE(
                run_in_memory(arguments, {{"input", bytes}}).output_and_status ==
                run_in_memory(arguments, {{"input", bytes}}, {.isa = "plain"}).output_and_status);
        }
    }
}
