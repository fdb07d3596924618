// Generates logs in which every reply is the solution of another puzzle, beside a correct reference
// solution. A `true` verdict means that the reference was graded, or that the clues were not
// checked.
#include "cases.hpp"
#include "catch.hpp"
#include "in_memory.hpp"
#include "samples.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <format>
#include <map>
#include <regex>
#include <string>
#include <vector>

namespace {

using samples::Random;

constexpr std::size_t log_count = SUDOKU_NO_SANITIZER_OR_EMULATOR ? 4000 : 400;
constexpr std::size_t record_count = 3;

enum class Container : std::uint8_t {
    csv,
    tsv,
    json_lines,
    array,
    indented_array,
    wrapper,
    map,
    chat
};
enum class PuzzleLocation : std::uint8_t {
    field,
    prose,
    system_message,
    puzzle_file,
    image,
    absent
};

struct Field {
    std::string name;
    std::string text;
};
using Fields = std::vector<Field>;

struct Log {
    std::vector<std::string> arguments;
    std::map<std::string, std::string> files;
};

std::string pick_text(Random& random, const std::vector<const char*>& texts) {
    return texts[random.generate_index(texts.size())];
}

std::string quote_json(const std::string& text) {
    return '"' + std::regex_replace(text, std::regex("\n"), "\\n") + '"';
}

std::string join_texts(const std::vector<std::string>& texts, const std::string& separator) {
    std::string result;
    for (const std::string& text : texts) {
        result += (result.empty() ? "" : separator) + text;
    }
    return result;
}

std::string format_object(const Fields& fields, const std::string& separator) {
    std::vector<std::string> members;
    for (const Field& field : fields) {
        members.push_back(std::format("\"{}\": {}", field.name, quote_json(field.text)));
    }
    return '{' + join_texts(members, separator) + '}';
}

/// The names `system`, `user` and `assistant` become messages, and other fields stand beside them.
std::string format_chat(const Fields& fields) {
    std::vector<std::string> messages;
    std::string members;
    for (const auto& [name, text] : fields) {
        if (name == "system" || name == "user" || name == "assistant") {
            messages.push_back(format_object({{"role", name}, {"content", text}}, ", "));
        } else {
            members += std::format(", \"{}\": {}", name, quote_json(text));
        }
    }
    return "{\"messages\": [" + join_texts(messages, ", ") + ']' + members + '}';
}

/// The last record has every column.
std::string format_table(const std::vector<Fields>& records, const std::string& delimiter) {
    std::vector<std::vector<std::string>> rows(records.size() + 1);
    for (const Field& column : records.back()) {
        rows[0].push_back(column.name);
        for (std::size_t index = 0; index < records.size(); ++index) {
            const auto field = std::ranges::find(records[index], column.name, &Field::name);
            rows[index + 1].push_back('"' + (field == records[index].end() ? "" : field->text) +
                                      '"');
        }
    }
    std::string text;
    for (const auto& row : rows) {
        text += join_texts(row, delimiter) + '\n';
    }
    return text;
}

std::string format_records(const std::vector<Fields>& records, Container container) {
    std::vector<std::string> items;
    for (const Fields& fields : records) {
        const std::string key =
            container == Container::map ? std::format("\"{}\": ", items.size()) : "";
        items.push_back(
            key +
            (container == Container::chat
                 ? format_chat(fields)
                 : format_object(fields, container == Container::indented_array ? ",\n  " : ", ")));
    }
    switch (container) {
    case Container::csv: return format_table(records, ",");
    case Container::tsv: return format_table(records, "\t");
    case Container::array: return '[' + join_texts(items, ", ") + "]\n";
    case Container::indented_array: return "[\n " + join_texts(items, ",\n ") + "\n]\n";
    case Container::wrapper:
        return R"({"seed": 1, "samples": [)" + join_texts(items, ", ") + "]}\n";
    case Container::map: return '{' + join_texts(items, ",\n") + "}\n";
    default: return join_texts(items, "\n") + '\n';
    }
}

Log make_log(Random& random) {
    const auto container = static_cast<Container>(random.generate_index(8));
    const auto location = static_cast<PuzzleLocation>(random.generate_index(6));
    const bool is_chat = container == Container::chat;
    const std::string puzzle_name =
        is_chat ? "user" : pick_text(random, {"puzzle", "question", "prompt", "input", "task"});
    const std::string reply_name =
        is_chat ? "assistant"
                : pick_text(random, {"response", "prediction", "output", "completion", "content",
                                     "result", "text"});
    const std::string reference_name =
        pick_text(random, {"solution", "answer", "target", "gts", "ground_truth", "expected"});
    const bool quotes_puzzle = random.generate_index(4) == 0;
    const bool is_reference_first = random.generate_index(2) == 0;
    const bool has_failed_first_record = random.generate_index(3) == 0;

    std::vector<Fields> records;
    std::string puzzles;
    for (std::size_t index = 0; index < record_count; ++index) {
        const sudoku::Grid solution = random.make_solution();
        const sudoku::Grid clues = random.keep_random_cells(solution, /*kept_count=*/30);
        const std::string prompt = "Solve:\n" + samples::format_rows(clues);
        puzzles += samples::format_line(clues) + '\n';
        Fields& fields = records.emplace_back();
        switch (location) {
        case PuzzleLocation::field: fields = {{puzzle_name, samples::format_line(clues)}}; break;
        case PuzzleLocation::prose: fields = {{puzzle_name, prompt}}; break;
        case PuzzleLocation::system_message:
            fields = {{"system", prompt}, {puzzle_name, "Go."}};
            break;
        case PuzzleLocation::image: fields = {{puzzle_name, "Solve the picture."}}; break;
        default: break;
        }
        const std::string reply = (quotes_puzzle ? prompt + "I get:\n" : "") +
                                  samples::format_rows(random.make_solution());
        fields.push_back(index == 0 && has_failed_first_record ? Field{"error", "timeout"}
                                                               : Field{reply_name, reply});
        fields.insert(is_reference_first ? fields.begin() : fields.end(),
                      {reference_name, samples::format_line(solution)});
    }

    const std::string name =
        "log" + pick_text(random, {"", ".txt", ".log", ".jsonl", ".json", ".csv"});
    const std::string first_line =
        random.generate_index(3) == 0
            ? pick_text(random, {"nohup: ignoring input\n", "```\n", "# run 3\n"})
            : "";
    Log log{{"--grade", name}, {{name, first_line + format_records(records, container)}}};
    if (location == PuzzleLocation::puzzle_file) {
        log.arguments.append_range(std::array{"--puzzle", "puzzles"});
        log.files["puzzles"] = puzzles;
    }
    return log;
}

std::string run_log(const Log& log, std::vector<std::string> options = {}) {
    options.append_range(log.arguments);
    return run_in_memory(options, log.files).output_and_status;
}

/// Returns the number before `noun` in `text`, or 0.
std::size_t find_count(const std::string& text, const std::string& noun) {
    std::smatch match;
    return std::regex_search(text, match, std::regex("(\\d+) " + noun)) ? std::stoul(match[1]) : 0;
}

} // namespace

TEST_CASE("no log gives true with exit status 0, by default or by the first --columns choice") {
    Random random(/*seed=*/27);
    std::size_t graded_count = 0;
    for (std::size_t index = 0; index < log_count; ++index) {
        const Log log = make_log(random);
        std::string output = run_log(log);
        const auto choices = parse_suggested_columns_options(output);
        CAPTURE(log.arguments, log.files.at(log.arguments[1]), output);
        output = choices.empty() ? output : run_log(log, choices[0]);
        if (output.ends_with("exit 0")) {
            REQUIRE(output == "false\nfalse\nfalse\nexit 0");
            ++graded_count;
        }
    }
    CHECK(graded_count > log_count / 4);
}

TEST_CASE("the score of each --columns choice equals the totals that the choice gives") {
    Random random(/*seed=*/26);
    std::size_t choice_count = 0;
    for (std::size_t index = 0; index < log_count / 10; ++index) {
        const Log log = make_log(random);
        const std::string list = run_log(log);
        for (std::size_t offset = 0;
             std::vector<std::string> options : parse_suggested_columns_options(list)) {
            offset = list.find("\n  --columns", offset) + 1;
            const std::string line = list.substr(offset, list.find('\n', offset) - offset);
            const std::size_t unanswered_count = find_count(line, "without a grid");
            options.append_range(std::array{"--count", "--keep-going"});
            const std::string totals = run_log(log, options);
            CAPTURE(log.files.at(log.arguments[1]), list, line, totals);
            REQUIRE(contains(totals, std::format("true {}\nfalse {}\nerror {}\nunanswered {}\n",
                                                 find_count(line, "true"),
                                                 find_count(line, "false") + unanswered_count,
                                                 find_count(line, "error"), unanswered_count)));
            ++choice_count;
        }
    }
    CHECK(choice_count > log_count / 20);
}

TEST_CASE("the list of choices reads 1,000 records of an endless log") {
    const std::string record =
        std::format(R"({{"puzzle": "{}", "solution": "{}", "content": "No idea."}})",
                    samples::puzzle_text, samples::solution_text);
    CHECK(run_shell("yes '" + record + "' 2>/dev/null | sudoku-validator --grade").standard_error ==
          "sudoku-validator: <stdin>:1:1: choose the field to grade\n"
          "In the first 1000 records:\n"
          "  --columns puzzle,content     1000 without a grid\n"
          "  --columns puzzle,solution    1000 true: perhaps the reference\n");
}

TEST_CASE("the request to choose a field is written before the program waits for more records") {
    const std::string record =
        std::format("{{\"puzzle\": \"{0}\", \"a\": \"{1}\", \"b\": \"{1}\"}}\n",
                    samples::puzzle_text, samples::solution_text);
    CHECK(run_in_memory({"--grade", "input"}, {{"input", record + record}},
                        {.pipe_file_name = "input", .blocking_offset = record.size()})
              .output_before_blocking ==
          "sudoku-validator: input:1:1: choose the field to grade\n");
}
