// Checks that the output does not depend on --threads. The program distributes work to threads
// either as byte ranges of a large file or as batches of parsed records.
#include "catch.hpp"
#include "in_memory.hpp"
#include "record_formats.hpp"

#include <string>
#include <vector>

namespace {

/// Returns at least 6 MB of records in the format `record_format`. A JSON array is left unclosed.
GeneratedFile generate_large_file(const RecordFormat& record_format) {
    samples::Random random(/*seed=*/1);
    const GeneratedFile block = generate_file({.header = "", .pattern = record_format.pattern},
                                              /*record_count=*/101, random);
    const std::size_t block_count = 6'000'000 / block.bytes.size() + 1;
    return {std::string(record_format.header) + repeat_text(block.bytes, block_count),
            repeat_text(block.verdicts, block_count)};
}

/// Runs the program on a file containing `bytes`, and returns the output followed by "exit STATUS".
std::string run_with_thread_count(const std::string& thread_count,
                                  std::vector<std::string> arguments, const std::string& bytes) {
    arguments.append_range(std::vector<std::string>{"--threads", thread_count, "input"});
    return run_in_memory(arguments, {{"input", bytes}}).output_and_status;
}

} // namespace

TEST_CASE("--threads 2 prints each verdict of a large file once and in input order") {
    for (const RecordFormat& record_format : fast_path_formats) {
        if (const bool is_json_array = record_format.header == "["; !is_json_array) {
            CAPTURE(record_format.pattern);
            const GeneratedFile file = generate_large_file(record_format);
            CHECK((run_with_thread_count("2", {}, file.bytes) == file.verdicts + "exit 0"));
        }
    }
}

TEST_CASE("malformed text late in a large file gives the same output with 1 and 2 threads") {
    for (const RecordFormat& record_format : fast_path_formats) {
        std::string bytes = generate_large_file(record_format).bytes;
        bytes.insert(bytes.size() * 2 / 3, "\"oops");
        CAPTURE(record_format.pattern);
        const std::string expected = run_with_thread_count("1", {"--keep-going"}, bytes);
        CHECK((run_with_thread_count("2", {"--keep-going"}, bytes) == expected));
    }
}

TEST_CASE("--unique, --explain, --grade and --json give the same output with 1 and 2 threads") {
    samples::Random random(/*seed=*/2);
    const RecordFormat puzzle_answer_csv{.header = "puzzle,answer\n", .pattern = "P,A\n"};
    const std::string bytes =
        generate_file(puzzle_answer_csv, /*record_count=*/5000, random).bytes + "bad,row\n";
    for (const char* option : {"--unique", "--explain", "--grade", "--json"}) {
        CAPTURE(option);
        CHECK((run_with_thread_count("2", {option}, bytes) ==
               run_with_thread_count("1", {option}, bytes)));
    }
}
