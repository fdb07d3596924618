// Damages one of five correct records in each ordinary form, and checks that the program neither
// skips that record nor passes it.
#include "catch.hpp"
#include "in_memory.hpp"
#include "record_formats.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr std::size_t record_count = 5;
constexpr std::size_t min_remaining_cell_count = 4;

struct Form {
    /// `?` is the next cell of the answer, `!` the next cell of the puzzle, and `#` the record's
    /// number. Other characters are literal.
    std::string record;
    std::string header{};
    std::string separator{};
    std::string footer{};
};

const std::string answer = repeat_text("?", 81);
const std::string puzzle = repeat_text("!", 81);
const std::string spaced_rows = repeat_text("? ? ? ? ? ? ? ? ?\n", 9);
const std::string array_row = "[?, ?, ?, ?, ?, ?, ?, ?, ?]";
const std::string nested_array = '[' + repeat_text(array_row + ", ", 8) + array_row + ']';
const std::string border = "+-------+-------+-------+\n";

std::string make_labelled_rows(std::string_view prefix, std::string_view cells) {
    std::string rows;
    for (const char digit : std::string_view("123456789")) {
        rows.append(prefix).append(1, digit).append(cells);
    }
    return rows;
}

const std::vector<Form> forms{
    // Lines
    {answer + '\n'},
    {answer + " 0.25\n"},
    {"s# " + answer + '\n'},
    {"grid: " + answer + '\n'},
    {repeat_text("? ", 80) + "?\n"},
    {repeat_text("?,", 80) + "?\n"},
    {repeat_text(repeat_text("?", 9) + '/', 8) + "?????????\n"},
    // Rows
    {spaced_rows},
    {spaced_rows + '\n'},
    {repeat_text("?????????\n", 9)},
    {repeat_text("??? ??? ???\n", 9) + '\n'},
    {repeat_text("?,?,?,?,?,?,?,?,?\r\n", 9) + "\r\n"},
    {repeat_text("?.0\t?.0\t?.0\t?.0\t?.0\t?.0\t?.0\t?.0\t?.0\n", 9) + '\n'},
    {make_labelled_rows("Row ", ": ? ? ? ? ? ? ? ? ?\n") + '\n'},
    {make_labelled_rows("", " | ? ? ? | ? ? ? | ? ? ? |\n") + '\n'},
    {"board = [" + repeat_text(array_row + ",\n", 8) + array_row + "]\n"},
    // Frames
    {repeat_text(border + repeat_text("| ? ? ? | ? ? ? | ? ? ? |\n", 3), 3) + border + '\n'},
    {repeat_text("│ ? ? ? │ ? ? ? │ ? ? ? │\n", 9) + "└───────┴───────┴───────┘\n"},
    // Titles
    {"Grid #\n" + answer + '\n'},
    {"Grid #\n" + repeat_text("?????????\n", 9)},
    {"Solved in # ms\n" + spaced_rows},
    // Pairs
    {puzzle + ' ' + answer + '\n'},
    {"puzzle: " + puzzle + "\nsolution: " + answer + '\n'},
    {"Puzzle\n" + repeat_text("! ! ! ! ! ! ! ! !\n", 9) + "Solution\n" + spaced_rows + '\n'},
    // Tables
    {puzzle + ',' + answer + '\n'},
    {"s#," + answer + '\n'},
    {answer + ",easy\n"},
    {"#\t" + puzzle + '\t' + answer + "\teasy\n"},
    {R"("s#";")" + answer + "\"\n"},
    {answer + '\n', "solution\n"},
    {puzzle + ',' + answer + '\n', "puzzle,solution\n"},
    {"#," + puzzle + ',' + answer + '\n', "id,puzzle,solution\n"},
    {"s#," + answer + ",easy\n", "who,grid,level\n"},
    {"| # | " + answer + " |\n", "| id | grid |\n|---|---|\n"},
    {"#,\"" + spaced_rows + "\"\n", "id,grid\n"},
    // JSON Lines
    {R"({"grid": ")" + answer + "\"}\n"},
    {R"({"id": #, "puzzle": ")" + puzzle + R"(", "solution": ")" + answer + "\"}\n"},
    {R"({"grid": )" + nested_array + ", \"id\": #}\n"},
    {R"({"grid": ")" + repeat_text("? ? ? ? ? ? ? ? ?\\n", 9) + "\"}\n"},
    {nested_array + '\n'},
    {'[' + repeat_text("?, ", 80) + "?]\n"},
    // Arrays and maps
    {" \"" + answer + '"', "[\n", ",\n", "\n]\n"},
    {' ' + nested_array, "[\n", ",\n", "\n]\n"},
    {" [\n" + repeat_text("  " + array_row + ",\n", 8) + "  " + array_row + "\n ]", "[\n", ",\n",
     "\n]\n"},
    {R"( {"id": #, "grid": ")" + answer + "\"}", "[\n", ",\n", "\n]\n"},
    {" {\n  \"puzzle\": \"" + puzzle + "\",\n  \"solution\": \"" + answer + "\"\n }", "[\n", ",\n",
     "\n]\n"},
    {R"( "s#": ")" + answer + '"', "{\n", ",\n", "\n}\n"},
    {R"( "#": {"grid": ")" + answer + "\"}", "{\n", ",\n", "\n}\n"},
};

struct File {
    std::string bytes;
    /// For each byte, `c` if it is a cell of the record to damage, and otherwise a space.
    std::string cell_marks;
    std::size_t record_begin = 0;
    std::size_t record_end = 0;

    [[nodiscard]] std::size_t count_cells(std::size_t begin, std::size_t end) const {
        return static_cast<std::size_t>(
            std::ranges::count(cell_marks.substr(begin, end - begin), 'c'));
    }
};

File make_file(const Form& form, std::size_t damaged_index, samples::Random& random) {
    File file{form.header, ""};
    for (std::size_t index = 0; index < record_count; ++index) {
        const sudoku::Grid solution = random.make_solution();
        const std::string answer_cells = samples::format_line(solution);
        const std::string puzzle_cells =
            samples::format_line(random.keep_random_cells(solution, /*kept_count=*/30));
        file.bytes += index == 0 ? "" : form.separator;
        const std::size_t begin = file.bytes.size();
        std::string marks(begin, ' ');
        for (std::size_t answer_index = 0, puzzle_index = 0; const char symbol : form.record) {
            switch (symbol) {
            case '?': file.bytes += answer_cells[answer_index++]; break;
            case '!': file.bytes += puzzle_cells[puzzle_index++]; break;
            case '#': file.bytes += std::to_string(index + 1); break;
            default: file.bytes += symbol;
            }
            marks += symbol == '?' || symbol == '!' ? 'c' : ' ';
        }
        if (index == damaged_index) {
            file = {file.bytes, marks, begin, file.bytes.size()};
        }
    }
    file.bytes += form.footer;
    file.cell_marks.resize(file.bytes.size(), ' ');
    return file;
}

/// Replaces the bytes of `file` in [`begin`, `end`) with `replacement`, and checks the result.
void check_damage(const File& file, std::size_t damaged_index, std::size_t begin, std::size_t end,
                  const std::string& replacement = "") {
    const std::size_t lost_count = file.count_cells(begin, end);
    if (file.count_cells(0, file.bytes.size()) - lost_count < min_remaining_cell_count) {
        return;
    }
    const std::string bytes = std::string(file.bytes).replace(begin, end - begin, replacement);
    const std::string output = run_in_memory({"input"}, {{"input", bytes}}).output_and_status;
    const std::string later_verdicts =
        repeat_text("true\n", end == file.bytes.size() ? 0 : record_count - 1 - damaged_index) +
        "exit 0";
    const std::string earlier_verdicts = repeat_text("true\n", damaged_index);
    CAPTURE(bytes, output);
    REQUIRE((output.ends_with("exit 2") ||
             output == earlier_verdicts + "false\n" + later_verdicts ||
             (lost_count == 0 && output == earlier_verdicts + "true\n" + later_verdicts)));
}

void check_damages_of_line(const File& file, std::size_t index, std::size_t begin, std::size_t end,
                           samples::Random& random) {
    // Every offset near the ends of the line, and a sample of the others.
    constexpr std::size_t margin = SUDOKU_NO_SANITIZER_OR_EMULATOR ? 24 : 0;
    for (std::size_t offset = begin + 1; offset < end; ++offset) {
        if (offset < begin + margin || offset + margin > end || random.generate_index(8) == 0) {
            check_damage(file, index, begin, offset);
            check_damage(file, index, offset, end);
            check_damage(file, index, offset, file.bytes.size());
        }
    }
    check_damage(file, index, end + 1, file.bytes.size());
    check_damage(file, index, end, end + 1); // joins two lines
    if (const std::size_t cell_count = file.count_cells(begin, end); cell_count == sudoku::side) {
        check_damage(file, index, begin, end + 1);
        check_damage(file, index, begin, begin, file.bytes.substr(begin, end + 1 - begin));
    }
}

} // namespace

TEST_CASE("a damaged record gives exit status 2 or a verdict, which is false if it lost a cell") {
    samples::Random random(/*seed=*/28);
    for (const Form& form : forms) {
        DYNAMIC_SECTION(form.header << form.record) {
            for (const std::size_t index : {0UZ, record_count / 2, record_count - 1}) {
                const File file = make_file(form, index, random);
                REQUIRE(run_in_memory({"input"}, {{"input", file.bytes}}).output_and_status ==
                        repeat_text("true\n", record_count) + "exit 0");
                for (std::size_t begin = file.record_begin; begin < file.record_end;) {
                    const std::size_t end = file.bytes.find('\n', begin);
                    check_damages_of_line(file, index, begin, end, random);
                    begin = end + 1;
                }
            }
        }
    }
}
