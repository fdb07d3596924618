#include "options.hpp"

#include "io/error.hpp"
#include "option_table.hpp"
#include "text/characters.hpp"

#include <cmath>
#include <cstdlib>
#include <getopt.h>
#include <ranges>

namespace cli {
namespace {

[[noreturn]] void throw_usage_error(const std::string& message) {
    throw UsageError{message + " (see --help)"};
}

std::vector<std::string> split_text(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (const auto part : std::views::split(text, separator)) {
        parts.emplace_back(trim_spaces(std::string_view(part)));
    }
    return parts;
}

/// The name and value of an option or an environment variable.
struct Setting {
    std::string name;
    std::string_view value;

    /// Throws a usage error that names the `expected` values, unless `is_valid`.
    void check_value(bool is_valid, std::string_view expected) const {
        if (!is_valid) {
            throw_usage_error(concatenate(name, " takes ", expected, ", not ", quote_text(value)));
        }
    }

    [[nodiscard]] double parse_rating() const {
        const double rating = parse_number<double>(value).value_or(-1);
        check_value(rating >= 0 && std::isfinite(rating), "a rating such as 4.5");
        return rating;
    }

    [[nodiscard]] std::vector<std::string> parse_field_paths() const {
        const std::vector<std::string> paths = split_text(value, ',');
        const auto is_valid = [](const std::string& path) {
            return path.find_first_not_of("-0123456789") != std::string::npos ||
                   parse_number<std::size_t>(path) > 0U;
        };
        check_value(!paths.empty() && paths.size() <= 2 && std::ranges::all_of(paths, is_valid),
                    "one or two field names or positive integers");
        return paths;
    }

    /// Returns the index of `value` in the space-separated `choices`, or throws a usage error.
    template <class Index> [[nodiscard]] Index parse_choice(std::string_view choices) const {
        const std::vector<std::string> names = split_text(choices, ' ');
        check_value(std::ranges::contains(names, value), format_list(names, " or "));
        return static_cast<Index>(std::ranges::find(names, value) - names.begin());
    }
};

void apply_option(const OptionSpec& spec, std::string_view value, Options& options) {
    const std::string_view name = spec.long_name;
    const Setting setting{std::string("--") + spec.long_name, value};
    if (spec.flag != nullptr) {
        options.*spec.flag = true;
    }
    if (name == "min-rating") {
        options.min_rating = setting.parse_rating();
    } else if (name == "max-rating") {
        options.max_rating = setting.parse_rating();
    } else if (name == "grade") {
        options.input.grade = true;
    } else if (name == "allow-missing-puzzle") {
        options.input.allows_missing_puzzle = true;
    } else if (name == "puzzle") {
        options.puzzle_file = value;
        options.input.role = FileRole::answers;
    } else if (name == "columns") {
        options.input.columns = setting.parse_field_paths();
    } else if (name == "id") {
        options.input.id_fields = setting.parse_field_paths();
    } else if (name == "group-by") {
        options.input.group_fields = setting.parse_field_paths();
    } else if (name == "format") {
        options.input.format = setting.parse_choice<Format>(spec.choices);
    } else if (name == "select") {
        options.verdict_filter = setting.parse_choice<int>(spec.choices) == 0;
    } else if (name == "print") {
        options.print = setting.parse_choice<GridStyle>(spec.choices);
    } else if (name == "color") {
        options.color = setting.parse_choice<ColorMode>(spec.choices);
    } else if (name == "threads") {
        options.max_threads = parse_number<std::size_t>(value).value_or(0);
        setting.check_value(options.max_threads != 0, "a positive integer");
    }
}

/// Returns the value that `getopt_long` returns for `spec`: its short option character, or a number
/// above 255.
int get_option_code(const OptionSpec& spec) {
    return spec.short_name.empty() ? 256 + static_cast<int>(&spec - option_table.data())
                                   : spec.short_name[0];
}

/// Explains the error `code` of `getopt_long`. `argument` is the last consumed argument.
std::string describe_getopt_error(int code, std::string_view argument) {
    if (code == ':' || std::ranges::contains(option_table, optopt, get_option_code)) {
        return quote_text(argument) + (code == ':' ? " needs a value" : " takes no value");
    }
    return optopt == 0
               ? "unknown or ambiguous option " + quote_text(argument)
               : "unknown option " + quote_text(std::string{'-', static_cast<char>(optopt)});
}

/// `given_names` has the long name of each given option.
Mode decide_mode(const Options& options, const std::vector<std::string_view>& given_names) {
    using enum Mode;
    for (const auto& [name, mode] :
         {std::pair("hint", hint), {"steps", steps}, {"rate", rate}, {"solve", solve}}) {
        if (std::ranges::contains(given_names, name)) {
            return mode;
        }
    }
    return options.unique || options.minimal || options.needs_ratings() ? test_puzzle : check;
}

OutputStyle decide_output_style(const Options& options) {
    using enum OutputStyle;
    if (options.quiet || options.count) {
        return options.explain && !options.quiet ? explanation : none;
    }
    if (options.print || options.verdict_filter) {
        return options.print ? grids : source_text;
    }
    if (options.json) {
        return json;
    }
    return options.explain || options.with_filename || options.mode > Mode::test_puzzle ? text
                                                                                        : verdict;
}

/// Throws a usage error if options conflict. `given_names` has the long name of each given option.
void check_conflicts(const Options& options, const std::vector<std::string_view>& given_names) {
    const auto throw_if_combined = [&](std::string_view name, std::string_view excluded_names) {
        if (!std::ranges::contains(given_names, name)) {
            return;
        }
        for (const std::string& other : split_text(excluded_names, ' ')) {
            if (std::ranges::contains(given_names, other)) {
                throw_usage_error(concatenate("--", name, " excludes --", other));
            }
        }
    };
    throw_if_combined("partial",
                      options.mode == Mode::hint ? "solve rate steps" : "unique solve rate steps");
    throw_if_combined("grade", "solve rate steps");
    throw_if_combined("solve", "rate steps hint");
    throw_if_combined("rate", "steps hint");
    throw_if_combined("steps", "hint");
    for (const std::string_view name : {"minimal", "min-rating", "max-rating"}) {
        throw_if_combined(name, "partial grade solve steps hint");
    }
    throw_if_combined("json", "explain");
    throw_if_combined("select", "json explain count group-by steps hint");
    throw_if_combined("print", "json explain count group-by solve steps hint");

    const InputOptions& input = options.input;
    for (const std::string_view name : {"columns", "id", "group-by"}) {
        if (input.format == Format::text && std::ranges::contains(given_names, name)) {
            throw_usage_error(concatenate("--format text excludes --", name));
        }
    }
    if (options.max_rating && options.min_rating > options.max_rating) {
        throw_usage_error("--min-rating is greater than --max-rating");
    }
    if (options.puzzle_file && input.columns.size() == 2) {
        throw_usage_error("with --puzzle, --columns takes only the answer's field");
    }
    if (options.puzzle_file == "-" && std::ranges::contains(options.files, "-")) {
        throw_usage_error("the puzzles and the answers cannot both come from standard input");
    }
}

} // namespace

Options parse_options(std::span<char* const> arguments) {
    // A leading `-` makes getopt return each operand as `operand_code`, without permuting
    // `arguments`. The `:` disables getopt's messages, which would print unescaped arguments.
    constexpr int operand_code = 1;
    std::string short_options = "-:";
    std::array<option, option_table.size() + 1> long_options{};
    for (auto [spec, entry] : std::views::zip(option_table, long_options)) {
        entry = {spec.long_name, spec.value_name.empty() ? no_argument : required_argument, nullptr,
                 get_option_code(spec)};
        short_options += spec.short_name;
    }

    Options options;
    std::vector<std::string_view> given_names;
    std::optional<UsageError>
        first_error; // deferred, since a later --help or --version overrides it
    optind = 0;      // reinitialises getopt
    for (int code = 0;
         (code = getopt_long(static_cast<int>(arguments.size()), arguments.data(),
                             short_options.c_str(), long_options.data(), nullptr)) != -1;) {
        try {
            const auto* const spec = std::ranges::find(option_table, code, get_option_code);
            if (spec != option_table.end()) {
                given_names.emplace_back(spec->long_name);
                apply_option(*spec, optarg != nullptr ? optarg : "", options);
            } else if (code == operand_code) {
                options.files.emplace_back(optarg);
            } else {
                throw_usage_error(
                    describe_getopt_error(code, arguments[static_cast<std::size_t>(optind - 1)]));
            }
        } catch (const UsageError& error) {
            first_error = first_error.value_or(error);
        }
        if (options.help || options.version) {
            return options;
        }
    }
    if (first_error) {
        throw UsageError(*first_error);
    }
    options.files.append_range(arguments | std::views::drop(optind)); // the operands after `--`
    if (options.files.empty()) {
        options.files.emplace_back("-");
    }
    if (const char* const isa = std::getenv("SUDOKU_ISA"); isa != nullptr && *isa != '\0') {
        options.max_isa =
            Setting{"SUDOKU_ISA", isa}.parse_choice<sudoku::Isa>("plain baseline avx2 avx512");
    }
    options.mode = decide_mode(options, given_names);
    options.output_style = decide_output_style(options);
    check_conflicts(options, given_names);
    return options;
}

} // namespace cli
