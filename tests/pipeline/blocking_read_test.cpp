// Tests input that arrives in two parts, from a simulated pipe in which the read at
// `blocking_offset` would block.
#include "cases.hpp"
#include "catch.hpp"
#include "in_memory.hpp"
#include "record_formats.hpp"

#include <ranges>
#include <string>
#include <string_view>

TEST_CASE("a blocking read at any offset does not change the output of a command test case") {
    // Builds with sanitizers or an emulator are too slow to try every offset.
    constexpr std::size_t offset_step = SUDOKU_NO_SANITIZER_OR_EMULATOR ? 1 : 101;
    for (const CommandCase& test_case :
         load_command_cases() | std::views::values | std::views::join) {
        const std::string expected =
            run_in_memory(test_case.arguments, test_case.files).output_and_status;
        for (const auto& [file_name, bytes] : test_case.files) {
            std::size_t offset = 0;
            while (offset <= bytes.size() &&
                   run_in_memory(test_case.arguments, test_case.files,
                                 {.pipe_file_name = file_name, .blocking_offset = offset})
                           .output_and_status == expected) {
                offset += offset_step;
            }
            CAPTURE(test_case.title, file_name);
            CHECK(offset > bytes.size()); // otherwise blocking at `offset` changed the output
        }
    }
}

TEST_CASE("a record's verdict is written before the program waits for later input") {
    samples::Random random(/*seed=*/1);
    for (const RecordFormat& record_format : fast_path_formats) {
        for (const std::size_t record_count : {1UZ, 2UZ, 100UZ}) {
            const GeneratedFile file = generate_file(record_format, record_count, random);
            const std::string_view bytes_after_last_record =
                record_format.header == "[" ? ",]" : "";
            const std::size_t last_record_end = file.bytes.size() - bytes_after_last_record.size();
            CAPTURE(record_format.pattern, record_count);
            CHECK(run_in_memory({"input"}, {{"input", file.bytes}},
                                {.pipe_file_name = "input", .blocking_offset = last_record_end})
                      .output_before_blocking == file.verdicts);
        }
    }
}

TEST_CASE("--grade writes a verdict before the program waits for the next response") {
    const std::string puzzle(samples::puzzle_text);
    for (const std::string& bytes : {R"({"puzzle": ")" + puzzle + R"(", "response": "I give up."})",
                                     "puzzle,response\n" + puzzle + ",I give up.\n"}) {
        CAPTURE(bytes);
        CHECK(run_in_memory({"--grade", "input"}, {{"input", bytes}},
                            {.pipe_file_name = "input", .blocking_offset = bytes.size()})
                  .output_before_blocking == "false\n");
    }
}
