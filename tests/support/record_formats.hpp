// Generates input files in which all records have the same format. A record is one grid, or one
// puzzle with its answer, together with any titles or other fields that belong to the grid.
#pragma once

#include "samples.hpp"

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// The format of a file's records: an optional `header`, followed by one expansion of `pattern` for
/// each record.
struct RecordFormat {
    std::string_view header; ///< "[" starts a JSON array, which `generate_file` closes with "]".
    /// `P` expands to the 81 cells of the puzzle, `A` to the 81 cells of the answer, `?` to the
    /// next cell of the answer, `N` to a random number, `C` to one of `csv_values`, and `J` to
    /// one of `json_values`. Other characters are literal.
    std::string pattern;
};

inline std::string repeat_text(std::string_view text, std::size_t count) {
    std::string result;
    for (std::size_t index = 0; index < count; ++index) {
        result += text;
    }
    return result;
}

/// Formats that the fast path supports. The fast path infers the byte layout from one record, and
/// reads later records without the general parser.
inline const std::vector<RecordFormat> fast_path_formats{
    {"", "A\n"},
    {"", "P A\r\n"},
    {"", repeat_text("? ? ? ? ? ? ? ? ?\n", 9)},
    {"", repeat_text("?,?,?,?,?,?,?,?,?\r\n", 9) + "\r\n"},
    {"",
     repeat_text("+---+---+---+\n" + repeat_text("|???|???|???|\n", 3), 3) + "+---+---+---+\n\n"},
    {"", "[" + repeat_text("? ", 37) + "\n" + repeat_text("? ", 37) + "\n? ? ? ? ? ? ?]\n"},
    {"", "puzzle N\nP\n## solution N\nA\n"},
    {"", "Grid N:\n" + repeat_text("?????????\n", 9)},
    {"", "grid #N (took 0.1 ms)\n" + repeat_text("?????????\n", 9)},
    {"", repeat_text("? ? ? ? ? ? ? ? ?\n", 9) + "time: N.125\n"},
    {"", "puzzle: P\nsolution: A\n"},
    {"puzzle,solution\n", "P,A\n"},
    {"id;answer;note;puzzle;score\n", "N;A;\"level N\";P;0.N\n"},
    {"note,grid,comment\n", "C,A,C\r\n"},
    {"", "{\"note\": J, \"grid\": \"A\"}\n"},
    {"| id | grid |\n|---|---|\n", "| N | A |\n"},
    {"", "{\"id\": N, \"puzzle\": \"P\", \"name\": \"run N\", \"answer\": \"A\"}\n"},
    {"", R"({"id":N,"grid":[)" + repeat_text("[?,?,?,?,?,?,?,?,?],", 9) + "]}"},
    {"[", "\n  {\n    \"id\": N,\n    \"grid\": \"A\"\n  },"},
};

inline constexpr std::array csv_values{"", "easy", "\"a, b\"", R"("a ""b""")", "\"two\nlines\""};
inline constexpr std::array json_values{"null", "1.5", "true", "\"\"", "\"a, b\""};

struct GeneratedFile {
    std::string bytes;
    std::string verdicts; ///< The expected output: a line "true" or "false" for each record.
};

/// Returns `record_count` records in `record_format`. About half of the answers are invalid: their
/// last two cells are equal.
inline GeneratedFile generate_file(const RecordFormat& record_format, std::size_t record_count,
                                   samples::Random& random) {
    GeneratedFile file{std::string(record_format.header), ""};
    for (std::size_t index = 0; index < record_count; ++index) {
        sudoku::Grid answer = random.make_solution();
        const sudoku::Grid puzzle = random.keep_random_cells(answer, /*kept_count=*/30);
        const bool is_valid = random.generate_index(2) == 0;
        answer.back() = is_valid ? answer.back() : answer[answer.size() - 2];
        file.verdicts += is_valid ? "true\n" : "false\n";
        for (std::size_t cell_index = 0; const char symbol : record_format.pattern) {
            switch (symbol) {
            case 'P': file.bytes += samples::format_line(puzzle); break;
            case 'A': file.bytes += samples::format_line(answer); break;
            case '?': file.bytes += std::to_string(answer[cell_index++]); break;
            case 'N': file.bytes += std::to_string(random.generate_index(2000)); break;
            case 'C': file.bytes += csv_values.at(random.generate_index(csv_values.size())); break;
            case 'J':
                file.bytes += json_values.at(random.generate_index(json_values.size()));
                break;
            default: file.bytes += symbol;
            }
        }
    }
    file.bytes += record_format.header == "[" ? "]" : "";
    return file;
}
