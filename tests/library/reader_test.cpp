// Tests `read_grid`, which parses one grid from a stream. A token is a run of non-whitespace bytes.
#include "sudoku/reader.hpp"

#include "catch.hpp"
#include "samples.hpp"

#include <format>
#include <sstream>

using namespace sudoku;

namespace {

Grid read_well_formed_grid(const std::string& text) {
    std::istringstream input(text);
    return std::get<Grid>(read_grid(input));
}

/// Returns the error of `read_grid` for the malformed `text`, as "LINE:COLUMN CAUSE".
std::string get_read_error(const std::string& text) {
    std::istringstream input(text);
    const auto error = std::get<ReadError>(read_grid(input));
    return std::format("{}:{} {}", error.line, error.column, error.cause);
}

const std::string invalid_token_suffix = " expected one digit, or a row of nine digits";

} // namespace

TEST_CASE("read_grid accepts rows with and without spaces in the same grid") {
    CHECK(read_well_formed_grid("375428619\n"
                                "6 8 4 7 1 9 3 2 5\n"
                                "129563487\n"
                                "932875146\n"
                                "8 1 7 3 4 6 5 9 2\n"
                                "546291873\n"
                                "251687934\n"
                                "793154268\n"
                                "468932751") == samples::parse_grid(samples::solution_text));
}

TEST_CASE("read_grid accepts spaces, tabs and line endings, and 0 or a dot for an empty cell") {
    samples::Random random(/*seed=*/5);
    for (const char* const separator : {"", " ", "\t", "  "}) {
        for (const char* const line_end : {"\n", "\r\n", "\r", " ", " \n\n"}) {
            for (const char empty_symbol : {'0', '.'}) {
                const Grid grid =
                    random.keep_random_cells(random.make_solution(), /*kept_count=*/40);
                const std::string text =
                    samples::format_rows(grid, separator, line_end, empty_symbol);
                CAPTURE(text);
                CHECK(read_well_formed_grid(text) == grid);
            }
        }
    }
}

TEST_CASE("read_grid consumes nothing after the last cell") {
    const Grid grid = samples::parse_grid(samples::solution_text);
    for (const char* const separator : {"", " "}) {
        const std::string rows = samples::format_rows(grid, separator);
        std::istringstream input(rows + rows);
        CHECK(std::get<Grid>(read_grid(input)) == grid);
        CHECK(input.tellg() == std::ssize(rows) - 1);
        CHECK(std::get<Grid>(read_grid(input)) == grid);
    }
}

TEST_CASE("read_grid reports the position where truncated input ends") {
    CHECK(get_read_error("") == "1:1 the input ends before the grid has 81 cells");
    CHECK(get_read_error("1 2\n3") == "2:2 the input ends before the grid has 81 cells");
    CHECK(get_read_error("123456789\n") == "2:1 the input ends before the grid has 81 cells");
}

TEST_CASE("read_grid reports the start of an invalid token, after any kind of line ending") {
    for (const std::string token : {"10", "-5", "a", "5x", "/", ":", "\xFF"}) {
        CAPTURE(token);
        CHECK(get_read_error("1\r\n2\r3 " + token) == "3:3" + invalid_token_suffix);
    }
}

TEST_CASE("a row without spaces must have exactly nine cells and start at a row boundary") {
    CHECK(get_read_error("123456789\n12345678\n") == "2:1" + invalid_token_suffix);
    CHECK(get_read_error("123456789\n1234567891\n") == "2:1" + invalid_token_suffix);
    CHECK(get_read_error("1234x6789\n") == "1:1" + invalid_token_suffix);
    CHECK(get_read_error("123 456 789\n") == "1:1" + invalid_token_suffix);
    CHECK(get_read_error("1 234567891\n") == "1:3" + invalid_token_suffix);
}

TEST_CASE("the token 10 is an error, even if the cells 1 and 0 would complete a row") {
    CHECK(get_read_error("1 2 3 4 5 6 7 10\n") == "1:15" + invalid_token_suffix);
    std::string rows = samples::format_rows(samples::parse_grid(samples::solution_text));
    rows.back() = '0'; // replaces the final line feed, so that the last token is "10"
    CHECK(get_read_error(rows) == "9:17" + invalid_token_suffix);
}
