// Generates the man page or the Bash completion script. Copies TEMPLATE to OUTPUT, and replaces the
// line `%man_options%` or `%completions%` with text generated from `option_table`.
//
// usage: option-pages TEMPLATE OUTPUT
#include "option_table.hpp"

#include <fstream>
#include <string>
#include <string_view>

namespace {

using cli::option_table;

std::string escape_roff(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        escaped += byte == '-' || byte == '\\' ? "\\" : "";
        escaped += byte;
    }
    return escaped;
}

void write_man_options(std::ostream& output) {
    for (const auto& option : option_table) {
        output << ".TP\n";
        if (!option.short_name.empty()) {
            output << "\\fB\\-" << option.short_name << "\\fR, ";
        }
        output << R"(\fB\-\-)" << escape_roff(option.long_name) << "\\fR";
        if (!option.value_name.empty()) {
            output << " \\fI" << escape_roff(option.value_name) << "\\fR";
        }
        // The zero-width `\&` keeps roff from reading a leading dot or quote as a command.
        output << "\n\\&" << escape_roff(option.description) << '\n';
    }
}

/// Writes the branches of a Bash `case` statement on the previous command-line word. Each branch
/// either sets `words` to the possible completions, or returns so that Bash completes a file name.
void write_completions(std::ostream& output) {
    std::string long_options;
    for (const auto& option : option_table) {
        long_options.append(" --").append(option.long_name);
        if (option.value_name == "FILE") {
            output << "    --" << option.long_name << ") return 0 ;;\n";
        } else if (!option.value_name.empty()) {
            output << "    --" << option.long_name << ") words='" << option.choices << "' ;;\n";
        }
    }
    output << "    *) [[ $word == -* ]] || return 0; words='" << long_options.substr(1) << "' ;;\n";
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    std::ifstream template_file(argv[1]);
    std::ofstream output(argv[2]);
    for (std::string line; std::getline(template_file, line);) {
        if (line == "%man_options%") {
            write_man_options(output);
        } else if (line == "%completions%") {
            write_completions(output);
        } else {
            output << line << '\n';
        }
    }
    return template_file.eof() && output.flush() ? 0 : 1;
}
