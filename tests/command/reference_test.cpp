// LLM evaluation files often store the model's response beside the correct (reference) solution.
// These tests generate such files with failed responses (see `FailureKind`), and check that --grade
// never grades the reference instead. The program must exit with an error that suggests
// `--columns`.
#include "cases.hpp"
#include "catch.hpp"
#include "samples.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <format>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace {

using samples::Random;

constexpr std::size_t files_per_test = 200;
constexpr std::size_t records_per_file = 2;

// Field names for the puzzle, the reference solution and the response.
constexpr std::array puzzle_names{"puzzle", "question", "prompt", "input", "Quiz", "start"};
constexpr std::array reference_names{"solution", "answer",       "target", "expected_answer",
                                     "ideal",    "ground_truth", "gold",   "correct solution"};
constexpr std::array response_names{"response", "generation",   "prediction",
                                    "reply",    "model answer", "raw_output"};
/// Field names that could denote either a response or a reference solution.
constexpr std::array ambiguous_names{"output", "completion", "result", "last turn", "final"};

enum class FailureKind : std::uint8_t { refusal, truncated_grid, wrong_grid, empty };
constexpr std::size_t failure_kind_count = 4;

struct Field {
    std::string name;
    /// The text of the field as a JSON member, in which `NAME` and `VALUE` are placeholders.
    std::string json_pattern;
    std::vector<std::string> values; ///< The field's value in each record.
};

struct GradingFile {
    std::string text;
    /// True if neither name nor value identifies the response: its name is in `ambiguous_names`,
    /// and its value is empty or a full grid.
    bool is_ambiguous = false;
};

std::string pick_random_text(Random& random, const auto& texts) {
    return texts[random.generate_index(texts.size())];
}

/// Returns a random `Field::json_pattern`. Half of the patterns have no nesting. The others wrap
/// the member in an object named `parent_key`, or the value in an object with the key `child_key`.
std::string pick_json_pattern(Random& random, std::string_view parent_key,
                              std::string_view child_key) {
    return pick_random_text(random, std::array<std::string, 4>{
                                        R"("NAME": VALUE)",
                                        R"("NAME": VALUE)",
                                        std::format(R"("{}": {{"NAME": VALUE}})", parent_key),
                                        std::format(R"("NAME": {{"{}": VALUE}})", child_key),
                                    });
}

std::string make_failed_response(Random& random, FailureKind failure,
                                 const sudoku::Grid& solution) {
    switch (failure) {
    case FailureKind::refusal: return "I could not solve this one.";
    case FailureKind::truncated_grid: return samples::format_line(solution).substr(0, 70);
    case FailureKind::wrong_grid: return samples::format_line(random.change_cell(solution));
    case FailureKind::empty: break;
    }
    return "";
}

std::string join_texts(const std::vector<std::string>& texts, std::string_view separator) {
    return texts | std::views::join_with(separator) | std::ranges::to<std::string>();
}

std::string format_table(const std::vector<Field>& fields, std::string_view delimiter) {
    std::vector<std::vector<std::string>> rows(1 + records_per_file);
    for (const Field& field : fields) {
        rows[0].push_back(field.name);
        for (std::size_t index = 0; index < records_per_file; ++index) {
            rows[1 + index].push_back(field.values[index]);
        }
    }
    std::string text;
    for (const auto& row : rows) {
        text += join_texts(row, delimiter) + '\n';
    }
    return text;
}

void replace_first(std::string& text, std::string_view placeholder, std::string_view replacement) {
    text.replace(text.find(placeholder), placeholder.size(), replacement);
}

std::string format_json_object(const std::vector<Field>& fields, std::size_t record_index) {
    std::vector<std::string> members;
    for (const Field& field : fields) {
        std::string& member = members.emplace_back(field.json_pattern);
        replace_first(member, "VALUE", '"' + field.values[record_index] + '"');
        replace_first(member, "NAME", field.name);
    }
    return '{' + join_texts(members, ", ") + '}';
}

std::string format_as_random_file_type(Random& random, const std::vector<Field>& fields) {
    const std::string first_record = format_json_object(fields, 0);
    const std::string second_record = format_json_object(fields, 1);
    return pick_random_text(
        random, std::array{
                    format_table(fields, ","),
                    format_table(fields, "\t"),
                    std::format("{}\n{}\n", first_record, second_record),
                    std::format("[{},\n{}]\n", first_record, second_record),
                    std::format(R"({{"seed": 1, "items": [{}, {}]}})", first_record, second_record),
                    std::format(R"({{"1": {}, "2": {}}})", first_record, second_record),
                });
}

/// Returns a file in which each record has a puzzle, a reference solution, a failed response and
/// an id. The field names, field order and file type are random.
GradingFile make_grading_file(Random& random) {
    const bool has_unambiguous_response_name = random.generate_index(2) == 0;
    const auto failure = static_cast<FailureKind>(random.generate_index(failure_kind_count));
    Field puzzle{.name = pick_random_text(random, puzzle_names),
                 .json_pattern = pick_json_pattern(random, "doc", "board")};
    Field reference{.name = pick_random_text(random, reference_names),
                    .json_pattern = pick_json_pattern(random, "meta", "grid")};
    Field response{
        .name = has_unambiguous_response_name ? pick_random_text(random, response_names)
                                              : pick_random_text(random, ambiguous_names),
        .json_pattern = random.generate_index(5) == 0 ? R"("NAME": [VALUE])"
                                                      : pick_json_pattern(random, "run", "text")};
    Field id_field{.name = "id", .json_pattern = R"("NAME": VALUE)"};
    for (std::size_t index = 0; index < records_per_file; ++index) {
        const sudoku::Grid solution = random.make_solution();
        puzzle.values.push_back(
            samples::format_line(random.keep_random_cells(solution, /*kept_count=*/30)));
        reference.values.push_back(samples::format_line(solution));
        response.values.push_back(make_failed_response(random, failure, solution));
        id_field.values.push_back(std::format("task-{}", index));
    }
    const std::array fields{puzzle, reference, response, id_field};
    std::vector<Field> shuffled_fields;
    for (const std::size_t index : random.make_permutation<fields.size()>()) {
        shuffled_fields.push_back(fields[index]);
    }
    return {.text = format_as_random_file_type(random, shuffled_fields),
            .is_ambiguous = !has_unambiguous_response_name &&
                            (failure == FailureKind::wrong_grid || failure == FailureKind::empty)};
}

CommandResult grade_file(const GradingFile& file, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.end(), {"--grade", "input"});
    return run_validator(arguments, {{"input", file.text}});
}

} // namespace

TEST_CASE("--grade requires --columns if a record has both a reference and a failed response") {
    Random random(/*seed=*/19);
    for (std::size_t index = 0; index < files_per_test; ++index) {
        const GradingFile file = make_grading_file(random);
        const CommandResult result = grade_file(file);
        CAPTURE(file.text, result);
        REQUIRE(result.standard_output.empty());
        REQUIRE(result.exit_status == 2);
        const auto suggestions = parse_suggested_columns_options(result.standard_error);
        REQUIRE_FALSE(suggestions.empty());
        if (!file.is_ambiguous) {
            REQUIRE(grade_file(file, suggestions.front()) ==
                    CommandResult{.standard_output = "false\nfalse\n"});
        }
    }
}

TEST_CASE("every suggested --columns option gives one verdict for each record") {
    Random random(/*seed=*/20);
    std::size_t suggestion_count = 0;
    for (std::size_t index = 0; index < files_per_test; ++index) {
        const GradingFile file = make_grading_file(random);
        for (const auto& suggestion :
             parse_suggested_columns_options(grade_file(file).standard_error)) {
            const CommandResult result = grade_file(file, suggestion);
            CAPTURE(file.text, suggestion, result);
            REQUIRE(result.exit_status == 0);
            REQUIRE(
                std::cmp_equal(std::ranges::count(result.standard_output, '\n'), records_per_file));
            ++suggestion_count;
        }
    }
    CHECK(suggestion_count >= files_per_test);
}
