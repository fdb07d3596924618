#include "output/report.hpp"

#include "io/append.hpp"
#include "output/diagram.hpp"
#include "output/faults.hpp"
#include "output/json_members.hpp"
#include "output/names.hpp"
#include "output/steps.hpp"

#include <cstring>
#include <utility>

namespace cli {
namespace {

/// Appends `true` or `false` for each record. Branchless, since verdicts are unpredictable.
void append_verdicts(std::string& output, std::span<const sudoku::Flaws> fault_masks) {
    using Line = std::array<char, 8>; // all 8 bytes are copied; the next verdict overwrites padding
    static constexpr std::array lines{Line{"true\n"}, Line{"false\n"}};
    std::size_t size = output.size();
    output.resize_and_overwrite(
        size + fault_masks.size() * sizeof(Line), [=](char* data, auto) mutable {
            for (const sudoku::Flaws fault_mask : fault_masks) {
                const std::size_t is_false = fault_mask != 0 ? 1 : 0;
                std::memcpy(data + size, lines[is_false].data(), sizeof(Line));
                size += std::string_view("true\n").size() + is_false;
            }
            return size;
        });
}

/// Returns the NUL-terminated `values` separated by spaces, or an empty string if all are empty.
std::string format_field_values(std::string_view values) {
    std::string text(values.substr(0, values.size() - 1));
    std::ranges::replace(text, '\0', ' ');
    return text.find_first_not_of(' ') == std::string::npos ? "" : text;
}

struct RecordWriter {
    const Options& options;
    bool use_color;
    const Batch& batch;
    std::string& output;
    std::string formatted_file_name = format_file_name(batch.file_name);

    [[nodiscard]] std::string format_file_name(std::string_view name) const {
        return options.json ? quote_json(name) : escape_file_name(name);
    }

    [[nodiscard]] std::string format_id(std::size_t index) const {
        return format_field_values(options.input.id_fields.empty() ? "" : batch.ids[index]);
    }

    /// Appends the record's `--id` values, or `FILE:LINE` if they are empty.
    void append_label(std::size_t index) const {
        if (format_id(index).empty()) {
            append_parts(output, formatted_file_name, ':', batch.origins[index].line);
        } else {
            output += escape_text(format_id(index));
        }
    }

    void append_label_prefix(std::size_t index) const {
        if (options.with_filename) {
            append_label(index);
            output += ": ";
        }
    }

    void append_puzzle_number(std::string_view prefix, std::size_t index) const {
        if (batch.first_puzzle_number != 0) {
            append_parts(output, prefix, batch.first_puzzle_number + index);
        }
    }

    void append_json_id(std::size_t index) const {
        if (!options.input.id_fields.empty()) {
            append_parts(output, R"(,"id":)", quote_json(format_id(index)));
        }
    }

    void append_solution(const EvaluatedRecord& record, const sudoku::Grid& solution) const {
        const bool as_rows = batch.origins[record.index].is_multiline && !options.with_filename;
        append_grid(output, solution, as_rows ? GridStyle::rows : GridStyle::line);
    }

    /// Appends the verdict, or the output of `--solve`, `--rate` or `--steps`.
    void append_result(const EvaluatedRecord& record) const {
        const bool prints_solver_result =
            options.mode > Mode::test_puzzle && options.mode != Mode::hint;
        if (prints_solver_result && record.has_fault(no_solution | many_solutions)) {
            output += record.has_fault(no_solution) ? "unsolvable" : "multiple";
        } else if (!record.passes_all_checks()) {
            output += "false";
            if (options.with_filename) {
                append_puzzle_number(": puzzle ", record.index);
                append_parts(output, ": ", format_reason(record));
            }
        } else if (options.mode == Mode::rate) {
            const sudoku::Rating rating = record.results.ratings[record.index];
            output += format_rating(rating);
            if (rating.tenths() && rating.hardest != sudoku::Technique::none) {
                append_parts(output, ' ', get_technique_name(rating.hardest));
            }
        } else if (options.mode == Mode::solve) {
            append_solution(record, record.results.solutions[record.index].first);
        } else if (options.mode == Mode::steps) {
            output += options.with_filename ? "true\n" : "";
            append_steps(output, record.results.solution_paths[record.index].steps);
            append_solution(record, record.results.solution_paths[record.index].solution);
        } else {
            output += "true";
        }
        output += '\n';
    }

    void append_hint(const EvaluatedRecord& record, const sudoku::Hint& hint) const {
        if (options.with_filename) {
            append_label_prefix(record.index);
            output += record.passes_all_checks() ? "true\n" : "false\n";
        }
        if (!record.passes_all_checks()) {
            append_explanation(output, record, use_color);
        } else if (hint.steps.empty()) {
            output += "  The grid is solved.\n";
        } else {
            append_steps(output, hint.steps);
            output += '\n';
            append_hint_diagram(output, record.get_grid(), hint, use_color);
            output += '\n';
        }
    }

    void append_text_record(const EvaluatedRecord& record) const {
        if (options.prints_records()) {
            append_label_prefix(record.index);
            append_result(record);
        }
        if (options.prints_fault_cells() && !record.passes_all_checks()) {
            if (options.count || !options.with_filename) {
                append_label(record.index);
                append_puzzle_number(": puzzle ", record.index);
                output += '\n';
            }
            append_explanation(output, record, use_color);
        }
    }

    /// Appends the grids of `record` for `--print`.
    void append_grids(const EvaluatedRecord& record, GridStyle style) const {
        if (batch.has_puzzles) {
            append_grid(output, record.get_puzzle(), style);
            output += style == GridStyle::line ? ',' : '\n';
        }
        append_grid(output, record.get_grid(), style);
        if (options.mode == Mode::rate && style == GridStyle::line) {
            append_parts(output, '\t', format_rating(record.results.ratings[record.index]));
        }
        output += '\n';
    }

    /// Appends a record as it was read, with a line terminator if it lacks one.
    void append_source_text(SourceText source) const {
        const std::string_view text =
            std::string_view(batch.source_bytes).substr(source.begin, source.end - source.begin);
        output += text;
        if (!text.ends_with('\n') && !text.ends_with('\r')) {
            output += '\n';
        }
        if (source.needs_empty_line) {
            const char* const line_end = text.ends_with('\r') ? "\r" : "\n";
            output += text.ends_with("\r\n") ? "\r\n" : line_end;
        }
    }

    /// Appends `"rating"`, and under `--steps` or `--hint` also `"steps"`.
    void append_json_rating_and_steps(const EvaluatedRecord& record) const {
        const BatchResults& results = record.results;
        const std::size_t index = record.index;
        const sudoku::Rating rating = options.mode == Mode::steps
                                          ? results.solution_paths[index].rating
                                          : results.ratings[index];
        append_parts(output, R"(,"rating":)",
                     record.has_grid() && rating.tenths() ? format_rating(rating) : "null");
        if (options.mode == Mode::steps || options.mode == Mode::hint) {
            const auto& steps = options.mode == Mode::steps ? results.solution_paths[index].steps
                                                            : results.hints[index].steps;
            output += R"(,"steps":)";
            append_json_steps(
                output, std::span(steps).first(record.passes_all_checks() ? steps.size() : 0));
        }
    }

    void append_json_record(const EvaluatedRecord& record) const {
        append_parts(output, R"({"file":)", formatted_file_name, R"(,"line":)",
                     batch.origins[record.index].line);
        append_json_id(record.index);
        append_puzzle_number(R"(,"puzzle":)", record.index);
        if (record.passes_all_checks()) {
            output += R"(,"valid":true,"faults":[])";
        } else {
            output += R"(,"valid":false,"faults":[)";
            append_json_faults(output, record);
            output += ']';
        }
        if (options.mode == Mode::solve && record.passes_all_checks()) {
            output += R"(,"solution":")";
            append_grid(output, record.results.solutions[record.index].first, GridStyle::line);
            output += '"';
        } else if (options.mode == Mode::solve) {
            output += R"(,"solution":null)";
        }
        if (options.input.grade) {
            append_parts(output, R"(,"unanswered":)",
                         record.get_answer_kind() == AnswerKind::none ? "true" : "false");
        }
        if (!record.results.scores.empty()) {
            append_json_score(output, record.results.scores[record.index]);
        }
        if (options.needs_ratings() || options.mode == Mode::steps || options.mode == Mode::hint) {
            append_json_rating_and_steps(record);
        }
        output += "}\n";
    }

    void append_record(const EvaluatedRecord& record) const {
        if (options.verdict_filter && *options.verdict_filter != record.passes_all_checks()) {
            return;
        }
        switch (options.output_style) {
        case OutputStyle::grids:
            append_label_prefix(record.index);
            return append_grids(record, *options.print);
        case OutputStyle::source_text:
            append_label_prefix(record.index);
            return append_source_text(batch.source_texts[record.index]);
        case OutputStyle::json: return append_json_record(record);
        default:
            const sudoku::Hint* const hint = record.get_hint();
            return hint != nullptr && !options.count ? append_hint(record, *hint)
                                                     : append_text_record(record);
        }
    }

    /// Appends the records in [`begin`, `end`), of which none is an error.
    void append_records(const BatchResults& results, std::size_t begin, std::size_t end) const {
        if (options.output_style == OutputStyle::verdict) {
            append_verdicts(output, std::span(batch.fault_masks).subspan(begin, end - begin));
        } else if (options.output_style != OutputStyle::none) {
            for (std::size_t index = begin; index < end; ++index) {
                append_record({batch, results, index});
            }
        }
    }

    void append_error_record(std::size_t index, const RecordError& error) const {
        const std::string error_file_name =
            error.file_name.empty() ? formatted_file_name : format_file_name(error.file_name);
        const std::uint64_t line = error.position.line;
        if (options.json) {
            append_parts(output, R"({"file":)", error_file_name);
            if (line != 0) {
                append_parts(output, R"(,"line":)", line);
            }
            append_json_id(index);
            append_parts(output, R"(,"error":)", quote_json(error.message), "}\n");
        } else if (!options.verdict_filter && (!batch.stops_run || index + 1 != batch.size)) {
            if (!format_id(index).empty()) {
                append_label_prefix(index);
            } else if (options.with_filename) {
                append_parts(output, error_file_name, ':', std::max<std::uint64_t>(line, 1), ": ");
            }
            output += "error\n";
        }
    }
};

} // namespace

void append_grid(std::string& output, const sudoku::Grid& grid, GridStyle style) {
    std::array<char, sudoku::cell_count> symbols{};
    std::ranges::transform(grid, symbols.begin(), [](sudoku::Cell cell) {
        return cell == sudoku::empty_cell ? '.' : static_cast<char>('0' + cell);
    });
    if (style == GridStyle::line) {
        output.append(symbols.data(), symbols.size());
        return;
    }
    std::array<char, 2 * sudoku::cell_count> rows{};
    for (std::size_t cell = 0; cell < sudoku::cell_count; ++cell) {
        rows[2 * cell] = symbols[cell];
        rows[2 * cell + 1] = (cell + 1) % sudoku::side == 0 ? '\n' : ' ';
    }
    output.append(rows.data(), rows.size());
}

void format_batch(const Options& options, bool use_color, const Batch& batch,
                  const BatchResults& results, Report& report) {
    report.output.clear();
    report.messages.clear();
    report.totals = compute_totals(options, batch, results, 0, batch.size);
    report.group_totals.clear();
    if (!options.input.group_fields.empty()) {
        for (std::size_t index = 0; index < batch.size; ++index) {
            const std::string label = format_field_values(batch.groups[index]);
            report.group_totals.emplace_back(
                label.empty() ? "(none)" : label,
                compute_totals(options, batch, results, index, index + 1));
        }
    } else if (options.count && options.with_filename) {
        report.group_totals.emplace_back(batch.file_name, report.totals);
    }
    report.is_last_in_file = batch.is_last_in_file;
    if (options.output_style == OutputStyle::source_text && !options.with_filename) {
        report.output += batch.table_header;
    }

    const RecordWriter writer{options, use_color, batch, report.output};
    std::size_t begin = 0;
    for (const auto& [index, scoped_error] : batch.errors) {
        writer.append_records(results, std::exchange(begin, index + 1), index);
        if (options.prints_records()) {
            writer.append_error_record(index, scoped_error.error);
        }
        RecordError error = scoped_error.error;
        if (batch.stops_run && begin == batch.size && scoped_error.scope == ErrorScope::record) {
            error.message += " (--keep-going continues with the next record)";
        }
        report.messages.emplace_back(report.output.size(), format_error(error, batch.file_name));
    }
    writer.append_records(results, begin, batch.size);
}

} // namespace cli
