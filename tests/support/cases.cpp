// Parses the two formats of command test cases. cases.hpp and data/README.md define the formats.
#include "cases.hpp"

#include <cstddef>
#include <filesystem>
#include <format>
#include <fstream>
#include <ranges>
#include <regex>
#include <stdexcept>
#include <string_view>

namespace {

namespace fs = std::filesystem;

std::vector<std::string> split_text(std::string_view text, char delimiter) {
    return text | std::views::split(delimiter) | std::ranges::to<std::vector<std::string>>();
}

/// Splits `text` at spaces outside single quotes, and removes the quotes.
std::vector<std::string> split_arguments(const std::string& text) {
    static const std::regex argument_pattern("(?:'[^']*'|[^ '])+");
    std::vector<std::string> arguments(
        std::sregex_token_iterator(text.begin(), text.end(), argument_pattern), {});
    for (std::string& argument : arguments) {
        std::erase(argument, '\'');
    }
    return arguments;
}

std::string quote_for_shell(const std::string& argument) {
    return '\'' + std::regex_replace(argument, std::regex("'"), R"('\'')") + '\'';
}

/// Decodes the `\xNN` escapes in `line`, and appends a line feed unless `line` ends with `\c`.
std::string decode_line(std::string line) {
    line = line.ends_with("\\c") ? line.substr(0, line.size() - 2) : line + '\n';
    for (std::size_t index = 0; (index = line.find("\\x", index)) != std::string::npos; ++index) {
        const std::string hex_digits = line.substr(index + 2, 2);
        const auto byte = static_cast<char>(std::stoi(hex_digits, nullptr, 16));
        line.replace(index, std::string_view("\\xNN").size(), std::string{byte});
    }
    return line;
}

/// If `line` starts with `prefix`, removes the prefix and returns true.
bool consume_prefix(std::string& line, std::string_view prefix) {
    const bool has_prefix = line.starts_with(prefix);
    line.erase(0, has_prefix ? prefix.size() : 0);
    return has_prefix;
}

/// Parses one case from `stream`, after its `=== title` line.
CommandCase parse_txt_file_case(const std::string& title, std::istream& stream) {
    CommandCase test_case;
    test_case.title = title;
    ExpectedResult& expected = test_case.expected;
    std::string* section = nullptr; // the input file or expected output being parsed
    for (std::string line; std::getline(stream, line) && !line.starts_with("=== ");) {
        if (section == nullptr && consume_prefix(line, "arguments: ")) {
            test_case.arguments = split_arguments(line);
        } else if (consume_prefix(line, "--- file ")) {
            section = &test_case.files[line];
        } else if (line == "--- stdout") {
            section = &expected.standard_output;
        } else if (consume_prefix(line, "--- location ")) {
            expected.error_location = line;
        } else if (consume_prefix(line, "--- message ")) {
            expected.error_substring = line;
        } else if (consume_prefix(line, "--- exit ")) {
            expected.exit_status = std::stoi(line);
            return test_case;
        } else if (line == "--- suggests-columns") {
            expected.outcome = ExpectedOutcome::suggests_columns;
            return test_case;
        } else if (section != nullptr) {
            *section += decode_line(line);
        } else {
            throw std::runtime_error(std::format("{}: '{}' has no section", title, line));
        }
    }
    throw std::runtime_error(title +
                             ": expected '--- exit' or '--- suggests-columns' to end the case");
}

/// Parses one `row` of the cases.tsv in `directory`. The columns are the input file, the options,
/// the expected output, an outcome keyword such as `ok`, and an optional `error_substring`.
CommandCase parse_tsv_case(const fs::path& directory, const std::string& row) {
    std::vector<std::string> fields = split_text(row, '\t');
    fields.resize(5);
    const std::string& file_name = fields[0];
    const std::string& options = fields[1];
    std::string outcome_text = fields[3];

    CommandCase test_case;
    test_case.title = options + (options.empty() ? "" : " ") + file_name;
    test_case.arguments = split_arguments(options + ' ' + file_name);
    for (const std::string& argument : test_case.arguments) {
        if (fs::is_regular_file(directory / argument)) {
            test_case.files[argument] = read_file(directory / argument);
        }
    }

    ExpectedResult& expected = test_case.expected;
    expected.standard_output = fields[2];
    expected.ignores_whitespace = true;
    expected.error_substring = fields[4];
    if (consume_prefix(outcome_text, "error:")) {
        expected.exit_status = 2;
        expected.error_location = outcome_text.empty() ? "" : file_name + ':' + outcome_text;
    } else if (consume_prefix(outcome_text, "error-or-output:")) {
        expected.outcome = ExpectedOutcome::exact_or_error;
        expected.standard_output = outcome_text;
    } else if (outcome_text == "suggests-columns") {
        expected.outcome = ExpectedOutcome::suggests_columns;
    } else if (outcome_text != "ok") {
        throw std::runtime_error(
            std::format("{}: unknown outcome '{}'", test_case.title, outcome_text));
    }
    return test_case;
}

} // namespace

std::map<std::string, std::vector<CommandCase>> load_command_cases() {
    std::map<std::string, std::vector<CommandCase>> cases;
    for (const fs::path& path : fs::directory_iterator(project_root / "tests/command/cases")) {
        std::ifstream stream(path);
        for (std::string line; std::getline(stream, line);) {
            if (consume_prefix(line, "=== ")) {
                cases[path.lexically_relative(project_root)].push_back(
                    parse_txt_file_case(line, stream));
            }
        }
    }
    for (const fs::path& directory : fs::directory_iterator(project_root / "data")) {
        std::ifstream table(directory / "cases.tsv");
        std::string row;
        std::getline(table, row); // skip the header row
        while (std::getline(table, row)) {
            cases[directory.lexically_relative(project_root)].push_back(
                parse_tsv_case(directory, row));
        }
    }
    return cases;
}

CommandResult run_validator(const std::vector<std::string>& arguments,
                            const std::map<std::string, std::string>& files) {
    const fs::path directory = create_temporary_directory();
    for (const auto& [name, bytes] : files) {
        std::ofstream(directory / name, std::ios::binary) << bytes;
    }
    std::string command = "cd " + quote_for_shell(directory) + " && sudoku-validator";
    for (const std::string& argument : arguments) {
        command += ' ' + quote_for_shell(argument);
    }
    CommandResult result = run_shell(command);
    fs::remove_all(directory);
    return result;
}

std::vector<std::vector<std::string>> parse_suggested_columns_options(const std::string& message) {
    static const std::regex suggestion_pattern(R"(\n +(--columns (?:'[^']*'|[^\s'])+))");
    return std::ranges::subrange(
               std::sregex_token_iterator(message.begin(), message.end(), suggestion_pattern, 1),
               std::sregex_token_iterator()) |
           std::views::transform(split_arguments) | std::ranges::to<std::vector>();
}
