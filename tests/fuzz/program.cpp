// Fuzz target: runs the program twice on the same bytes, and requires the same output. One run uses
// only the general parser, and reads a pipe that blocks once. The other run reads a regular file
// and may use the fast path, which reads records by the byte layout of an earlier record.
// Also requires that reading the bytes as a reply from their end gives the same answer as reading
// them whole.
#include "answers.hpp"
#include "fuzz.hpp"
#include "in_memory.hpp"
#include "samples.hpp"

#include <array>
#include <string>
#include <vector>

void test_one_input(std::string_view data) {
    static const std::array<std::vector<std::string>, 8> option_sets{{
        {},
        {"--partial", "--json"},
        {"--select", "false", "-H"},
        {"--columns", "puzzle,answer"},
        {"--puzzle", "input"},
        {"--grade", "--allow-missing-puzzle", "--json"},
        {"--grade", "-H", "--puzzle", "puzzles"},
        {"--grade", "--id", "id", "--puzzle", "input"},
    }};
    const sudoku::Grid puzzle = samples::parse_grid(samples::puzzle_text);
    abort_unless(is_same_from_end(data, &puzzle), data);

    // Take the parameters from the end of `data`, so that the start of a seed file stays intact.
    std::vector<std::string> arguments = option_sets.at(pop_last_byte(data) % option_sets.size());
    arguments.append_range(std::array{"--keep-going", "input"});
    // Scale a byte value, 0 to 255, to an offset in `data`. `offset` selects both the byte to
    // replace and the offset at which the pipe blocks.
    const std::size_t offset = pop_last_byte(data) * data.size() / 256;
    const auto replacement_byte = static_cast<char>(pop_last_byte(data));

    // Repeat `data` so that the fast path infers the layout, and change one byte in a later copy.
    constexpr std::size_t copy_count = 5;
    constexpr std::size_t changed_copy_index = 3;
    std::string input;
    for (std::size_t copy_index = 0; copy_index < copy_count; ++copy_index) {
        input += data;
        if (copy_index == changed_copy_index && offset < data.size()) {
            input[changed_copy_index * data.size() + offset] = replacement_byte;
        }
    }
    const std::string puzzles =
        std::string(samples::puzzle_text) + '\n' + std::string(81, '.') + '\n';
    const std::map<std::string, std::string> files{{"input", input}, {"puzzles", puzzles}};
    const std::string expected =
        run_in_memory(arguments, files,
                      {.pipe_file_name = "input", .blocking_offset = offset, .isa = "plain"})
            .output_and_status;
    abort_unless(run_in_memory(arguments, files).output_and_status == expected, input);
}
