#include "output/totals.hpp"

#include "output/json_members.hpp"
#include "output/names.hpp"

namespace cli {
namespace {

void add_score(std::optional<CellScore>& total, CellScore score) {
    const CellScore previous = total.value_or(CellScore{});
    total = {previous.correct_count + score.correct_count,
             previous.empty_cell_count + score.empty_cell_count};
}

std::string format_json_totals(const Options& options, const Totals& totals,
                               std::optional<std::string_view> label) {
    std::string text =
        label ? concatenate(R"({")", options.input.group_fields.empty() ? "file" : "group", R"(":)",
                            quote_json(*label), ",")
              : "{";
    append_parts(text, R"("true":)", totals.true_count, R"(,"false":)", totals.false_count,
                 R"(,"error":)", totals.error_count);
    if (options.input.grade) {
        append_parts(text, R"(,"unanswered":)", totals.unanswered_count);
    }
    if (totals.score) {
        append_json_score(text, *totals.score);
    }
    if (options.mode == Mode::rate) {
        text += R"(,"ratings":{)";
        for (const auto& [rating, count] : totals.rating_counts) {
            append_parts(text, text.ends_with('{') ? "" : ",", R"(")", rating, R"(":)", count);
        }
        text += '}';
    }
    return text + "}\n";
}

} // namespace

Totals& Totals::operator+=(const Totals& other) {
    true_count += other.true_count;
    false_count += other.false_count;
    error_count += other.error_count;
    unanswered_count += other.unanswered_count;
    if (other.score) {
        add_score(score, *other.score);
    }
    for (const auto& [rating, count] : other.rating_counts) {
        rating_counts[rating] += count;
    }
    has_unfinished_grid |= other.has_unfinished_grid;
    return *this;
}

Totals compute_totals(const Options& options, const Batch& batch, const BatchResults& results,
                      std::size_t begin, std::size_t end) {
    const auto get_entries = [begin, end](const auto& map) {
        return std::ranges::subrange(map.lower_bound(begin), map.lower_bound(end));
    };
    Totals totals;
    totals.error_count =
        static_cast<std::uint64_t>(std::ranges::distance(get_entries(batch.errors)));
    for (const auto& [index, answer] : get_entries(batch.non_grid_answers)) {
        totals.unanswered_count += answer.kind == AnswerKind::none ? 1 : 0;
    }
    std::uint32_t true_count = 0; // a 32-bit local, so that the compiler vectorises the loop
    sudoku::Flaws combined_mask = 0;
    for (const sudoku::Flaws fault_masks :
         std::span(batch.fault_masks).subspan(begin, end - begin)) {
        true_count += fault_masks == 0 ? 1 : 0;
        combined_mask |= fault_masks;
    }
    totals.true_count = true_count;
    totals.false_count = end - begin - true_count - totals.error_count;
    totals.has_unfinished_grid = (combined_mask & sudoku::unfinished) != 0;
    for (std::size_t index = begin; !results.scores.empty() && index < end; ++index) {
        if (!batch.errors.contains(index)) {
            add_score(totals.score, results.scores[index]);
        }
    }
    for (std::size_t index = begin; options.mode == Mode::rate && options.count && index < end;
         ++index) {
        if (batch.fault_masks[index] == 0) {
            ++totals.rating_counts[format_rating(results.ratings[index])];
        }
    }
    return totals;
}

std::string format_totals(const Options& options, const Totals& totals,
                          std::optional<std::string_view> label) {
    if (options.json) {
        return format_json_totals(options, totals, label);
    }
    const char separator = label ? ' ' : '\n';
    std::string text = label ? escape_file_name(*label) + ": " : "";
    append_parts(text, "true ", totals.true_count, separator, "false ", totals.false_count,
                 separator, "error ", totals.error_count);
    if (options.input.grade) {
        append_parts(text, separator, "unanswered ", totals.unanswered_count);
    }
    if (totals.score) {
        append_parts(text, separator, "cells ", totals.score->correct_count, "/",
                     totals.score->empty_cell_count);
    }
    for (const auto& [rating, count] : totals.rating_counts) {
        append_parts(text, separator, rating, " ", count);
    }
    return text + '\n';
}

} // namespace cli
