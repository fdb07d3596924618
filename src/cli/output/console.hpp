// Writes reports to standard output and standard error, and a progress line to a terminal.
#pragma once

#include "io/stream.hpp"
#include "output/report.hpp"

#include <chrono>
#include <cstdlib>
#include <format>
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
        if (options_.count && options_.with_filename && !options_.quiet) {
            file_totals_ += report.totals;
            file_name_ = report.file_name;
            if (report.is_last_in_file) {
                write_file_totals();
            }
        }
        if (totals_.has_unfinished_grid && std::exchange(should_suggest_partial_, false)) {
            write_message(
                format_message("hint: a grid with empty cells is false; --partial allows them"));
        }
        if (next_progress_time_ && Clock::now() >= *next_progress_time_) {
            next_progress_time_ = Clock::now() + progress_interval;
            is_progress_visible_ = true;
            error_output_.write_text(
                std::format("{}sudoku-validator: {} records, {} false", ansi_erase_line,
                            totals_.true_count + totals_.false_count + totals_.error_count,
                            totals_.false_count));
        }
    }

    /// Erases the progress line, and writes the totals under `--count`.
    void finish_run() {
        write_message(message_count_ <= max_message_count
                          ? ""
                          : format_message(std::format("and {} more; omit --count to see them",
                                                       message_count_ - max_message_count)));
        if (file_name_) { // an error stopped the run in this file
            write_file_totals();
        } else if (options_.count && !options_.with_filename && !options_.quiet) {
            output_.write_text(format_totals(options_, totals_));
        }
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

    void write_message(std::string_view text) {
        erase_progress_line();
        error_output_.write_text(text);
    }

    void write_file_totals() {
        erase_progress_line();
        output_.write_text(format_totals(options_, std::exchange(file_totals_, {}), file_name_));
        file_name_.reset();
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
    Totals file_totals_;                   ///< the current file's totals, under `--count -H`
    std::optional<std::string> file_name_; ///< the file of `file_totals_`, until they are written
};

} // namespace cli
