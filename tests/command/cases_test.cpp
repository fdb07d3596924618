// Runs the cases of tests/command/cases and data/*/cases.tsv through the built program.
#include "cases.hpp"
#include "catch.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <ranges>
#include <string>
#include <vector>

namespace {

constexpr int error_exit_status = 2;

std::string normalize_output(std::string output, const ExpectedResult& expected) {
    if (expected.ignores_whitespace) {
        std::erase_if(output, [](unsigned char byte) { return std::isspace(byte) != 0; });
    }
    return output;
}

void check_result(const CommandResult& result, const ExpectedResult& expected) {
    CHECK(normalize_output(result.standard_output, expected) ==
          normalize_output(expected.standard_output, expected));
    CHECK(result.exit_status == expected.exit_status);
    CHECK(result.standard_error.empty() == (expected.exit_status != error_exit_status));
}

void check_error_message(const std::string& message, const ExpectedResult& expected) {
    CHECK_FALSE(message.empty());
    CHECK(contains(message, expected.error_substring));
    if (!expected.error_location.empty()) {
        CHECK(contains(message, expected.error_location + ':'));
    }
}

/// Reruns `test_case` with each `--columns` option that the error message in `result` suggests. The
/// first suggestion must give the expected output. With --grade, each later suggestion must give
/// exit status 0.
void check_suggested_columns_options(const CommandCase& test_case, const CommandResult& result) {
    const auto suggestions = parse_suggested_columns_options(result.standard_error);
    CHECK(result.exit_status == error_exit_status);
    CHECK(result.standard_output.empty());
    CHECK_FALSE(suggestions.empty());
    for (std::size_t index = 0; index < suggestions.size(); ++index) {
        std::vector<std::string> arguments = suggestions[index];
        arguments.append_range(test_case.arguments);
        const CommandResult rerun_result = run_validator(arguments, test_case.files);
        CAPTURE(arguments, rerun_result);
        if (index == 0) {
            check_result(rerun_result, test_case.expected);
        } else if (std::ranges::contains(arguments, "--grade")) {
            CHECK(rerun_result.exit_status == 0);
        }
    }
}

void check_case(const CommandCase& test_case) {
    const ExpectedResult& expected = test_case.expected;
    const CommandResult result = run_validator(test_case.arguments, test_case.files);
    CAPTURE(expected.error_location, expected.error_substring, result);
    if (result.exit_status == error_exit_status) {
        check_error_message(result.standard_error, expected);
    }
    if (expected.outcome == ExpectedOutcome::suggests_columns) {
        check_suggested_columns_options(test_case, result);
    } else if (expected.outcome == ExpectedOutcome::exact ||
               result.exit_status != error_exit_status) {
        check_result(result, expected);
    }
}

} // namespace

// ctest selects the cases of one path with `--section`.
TEST_CASE("command cases") {
    static const auto cases_by_path = load_command_cases();
    for (const auto& [path, cases] : cases_by_path) {
        DYNAMIC_SECTION(path) {
            for (const auto& [index, test_case] : std::views::enumerate(cases)) {
                DYNAMIC_SECTION(index + 1 << ". " << test_case.title) { check_case(test_case); }
            }
        }
    }
}
