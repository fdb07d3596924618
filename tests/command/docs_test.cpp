// Runs the `console` and `python` code blocks of README.md and docs/*.md, and checks their output.
#include "catch.hpp"
#include "shell.hpp"

#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace {

struct CodeBlock {
    std::filesystem::path markdown_path;
    std::vector<std::string> lines;
};

std::vector<CodeBlock> find_code_blocks(const std::string& language) {
    std::vector<std::filesystem::path> markdown_paths{project_root / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(project_root / "docs")) {
        if (entry.path().extension() == ".md") {
            markdown_paths.push_back(entry.path());
        }
    }
    std::vector<CodeBlock> blocks;
    for (const std::filesystem::path& markdown_path : markdown_paths) {
        std::istringstream stream(read_file(markdown_path));
        for (std::string line; std::getline(stream, line);) {
            if (line != "```" + language) {
                continue;
            }
            blocks.push_back({.markdown_path = markdown_path, .lines = {}});
            while (std::getline(stream, line) && line != "```") {
                blocks.back().lines.push_back(line);
            }
        }
    }
    return blocks;
}

struct ConsoleExample {
    std::string command;
    std::string expected_output;
};

/// Splits `block` into commands, which start with `$ `, and the expected output of each command.
std::vector<ConsoleExample> parse_console_block(const CodeBlock& block) {
    std::vector<ConsoleExample> examples;
    for (const std::string& line : block.lines) {
        if (line.starts_with("$ ")) {
            examples.push_back({.command = line.substr(2), .expected_output = ""});
        } else {
            REQUIRE_FALSE(examples.empty());
            examples.back().expected_output += line + '\n';
        }
    }
    return examples;
}

std::string trim_trailing_newlines(const std::string& text) {
    return text.substr(0, text.find_last_not_of('\n') + 1);
}

} // namespace

TEST_CASE("each console example prints the output that the documentation shows") {
    for (const CodeBlock& block : find_code_blocks("console")) {
        CAPTURE(block.markdown_path);
        for (const auto& [command, expected_output] : parse_console_block(block)) {
            CAPTURE(command);
            CHECK(trim_trailing_newlines(run_shell("exec 2>&1; " + command).standard_output) ==
                  trim_trailing_newlines(expected_output));
        }
    }
}

TEST_CASE("each Python example prints the text that follows each `# prints` marker") {
    if (run_shell("command -v python3").exit_status != 0) {
        WARN("skipped: python3 is not on PATH");
        SUCCEED();
        return;
    }
    constexpr std::string_view output_marker = "# prints ";
    for (const CodeBlock& block : find_code_blocks("python")) {
        std::string script;
        CommandResult expected;
        for (const std::string& line : block.lines) {
            script += line + '\n';
            if (line.contains(output_marker)) {
                expected.standard_output +=
                    line.substr(line.find(output_marker) + output_marker.size()) + '\n';
            }
        }
        CAPTURE(block.markdown_path, script);
        CHECK(run_shell("timeout 60 python3 -", script) == expected);
    }
}
