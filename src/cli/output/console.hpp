// Writes reports to standard output and standard error, and a progress line to a terminal.
#pragma once

#include "io/stream.hpp"
#include "output/report.hpp"

#include <chrono>
#include <cstdlib>
#include <utility>

namespace cli {

class Console {
public:
    using Clock = std::chrono::steady_clock;

    /// `progress_delay` is the minimum time before the first progress line.
    Console(const Options& options, const Streams& streams,
            Clock::duration progress_delay = std::chrono::seconds(1))
        : options_(options), output_(streams.output), error_output_(streams.error_output) {
        const bool is_dumb_terminal = get_environment_variable("TERM") == "dumb";
        uses_color_ = options.color == ColorMode::always ||
                      (options.color == ColorMode::automatic &&
                       (options.explain || options.mode == Mode::hint) &&
                       get_environment_variable("NO_COLOR").empty() && !is_dumb_terminal &&
                       output_.is_terminal());
        if (options.quiet || !error_output_.is_terminal()) {
            return;
        }
        const bool ignores_verdicts = options.print && !options.verdict_filter;
        should_suggest_partial_ =
            options.mode == Mode::check && !options.input.grade && !ignores_verdicts;
        const bool prints_records_to_terminal =
            (options.prints_records() || options.explain) && output_.is_terminal();
        if (!prints_records_to_terminal && !is_dumb_terminal) {
            next_progress_time_ = Clock::now() + progress_delay;
        }
    }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { erase_progress_line(); }

    [[nodiscard]] bool uses_color() const { return uses_color_; }
    [[nodiscard]] const Totals& get_totals() const { return totals_; }

    /// Must be called in input order. Throws `std::system_error` if the output cannot be written.
    void write_report(const Report& report) {
        const std::string_view output = report.output;
        std::size_t offset = 0;
        for (const Message& message : report.messages) {
            if (!options_.count || !options_.keep_going || ++message_count_ <= max_message_count) {
                output_.write_text(output.substr(offset, message.output_offset - offset));
                offset = message.output_offset;
                write_message(message.text);
            }
        }
        output_.write_text(output.substr(offset));

        totals_ += report.totals;
        for (const auto& [label, totals] : report.group_totals) {
            const auto [entry, is_new] = totals_by_label_.try_emplace(label);
            entry->second += totals;
            if (is_new) {
                labels_.push_back(label);
            }
        }
        if (report.is_last_in_file && options_.input.group_fields.empty()) {
            write_group_totals();
        }
        if (totals_.has_unfinished_grid && std::exchange(should_suggest_partial_, false)) {
            write_message(
                format_message("hint: a grid with empty cells is false; --partial allows them"));
        }
        if (next_progress_time_ && Clock::now() >= *next_progress_time_) {
            next_progress_time_ = Clock::now() + progress_interval;
            is_progress_visible_ = true;
            error_output_.write_text(
                concatenate(ansi_erase_line, "sudoku-validator: ",
                            totals_.true_count + totals_.false_count + totals_.error_count,
                            " records, ", totals_.false_count, " false"));
        }
    }

    /// Erases the progress line, and writes the totals under `--count`.
    void finish_run() {
        write_message(message_count_ <= max_message_count
                          ? ""
                          : format_message(concatenate("and ", message_count_ - max_message_count,
                                                       " more; omit --count to see them")));
        write_group_totals();
        if (options_.count && !options_.with_filename && options_.input.group_fields.empty() &&
            !options_.quiet) {
            output_.write_text(format_totals(options_, totals_));
        }
    }

    void write_message(std::string_view text) {
        erase_progress_line();
        error_output_.write_text(text);
    }

private:
    /// The maximum number of error messages that are printed under `--count --keep-going`.
    static constexpr std::uint64_t max_message_count = 5;
    static constexpr std::chrono::milliseconds progress_interval{200};
    static constexpr std::string_view ansi_erase_line = "\r\x1b[K";

    static std::string_view get_environment_variable(const char* name) {
        const char* const value = std::getenv(name);
        return value != nullptr ? value : "";
    }

    void erase_progress_line() {
        error_output_.write_text(std::exchange(is_progress_visible_, false) ? ansi_erase_line : "");
    }

    void write_group_totals() {
        std::string text;
        for (const std::string& label : std::exchange(labels_, {})) {
            erase_progress_line();
            text += format_totals(options_, totals_by_label_.extract(label).mapped(), label);
        }
        output_.write_text(options_.quiet ? "" : text);
    }

    const Options& options_;
    Sink& output_;
    Sink& error_output_;
    bool uses_color_ = false;
    bool should_suggest_partial_ = false; ///< suggest `--partial` at the first unfinished grid
    bool is_progress_visible_ = false;
    std::optional<Clock::time_point> next_progress_time_; ///< empty if progress is disabled
    std::uint64_t message_count_ = 0; ///< counted only under `--count --keep-going`
    Totals totals_;
    std::map<std::string, Totals> totals_by_label_; ///< of the groups that are not yet written
    std::vector<std::string> labels_; ///< the keys of `totals_by_label_`, by first appearance
};

} // namespace cli
