// The `--puzzle` file: pairs each answer with its puzzle, by file order or by identifier.
#pragma once

#include "evaluation.hpp"
#include "pipeline/file_reader.hpp"

#include <ranges>
#include <unordered_map>

namespace cli {

/// Reads puzzles on demand. Keeps all of them in memory only under `--grade` or with identifiers.
class PuzzleFile {
public:
    /// Throws `RecordError` if the file cannot be opened or its format cannot be detected.
    PuzzleFile(const Options& options, const Streams& streams,
               std::function<void()> before_blocking)
        : options_{.input = {.id_fields = options.input.id_fields,
                             .grade = options.input.grade,
                             .role = FileRole::puzzles},
                   .max_isa = options.max_isa},
          path_(*options.puzzle_file) {
        try {
            reader_.emplace(file_.emplace(streams.open_source(path_), path_, options_.input,
                                          std::move(before_blocking)),
                            options_);
        } catch (const RecordError& error) {
            throw add_file_name(error);
        }
    }

    PuzzleSet& load_all_puzzles() {
        if (!puzzle_set_) {
            read_puzzles(std::string::npos);
            puzzle_set_.emplace(puzzles_.get_puzzles(),
                                std::bind_back(solve_puzzles, options_.max_isa));
            build_key_map();
        }
        return *puzzle_set_;
    }

    /// Returns the error of the first unreadable puzzle in memory.
    [[nodiscard]] std::optional<RecordError> find_first_error() const {
        return puzzles_.errors.empty()
                   ? std::nullopt
                   : std::optional(add_file_name(puzzles_.errors.begin()->second.error));
    }

    /// Sets the puzzle of each record of `job`. Calls `job.set_error` for a record that cannot be
    /// paired.
    void attach_puzzles(Job& job) {
        Batch& answers = job.batch;
        const bool has_ids = answers.ids.get_byte_count() != 0 || !options_.input.id_fields.empty();
        if (options_.input.grade || has_ids) {
            load_all_puzzles();
        }
        discard_used_puzzles();
        // `has_exactly_one_puzzle()` is valid only after an attempt to read a second puzzle.
        read_puzzles(std::max(next_index_ + answers.size, answers.errors.empty() ? 0UZ : 2UZ));
        joins_by_id_ |= has_ids && !indexes_by_key_.empty();
        job.is_paired_by_order = !joins_by_id_ && !has_exactly_one_puzzle();
        job.puzzles_for_order_check =
            options_.input.grade && job.is_paired_by_order ? &*puzzle_set_ : nullptr;
        for (std::size_t index = 0; index < answers.size; ++index) {
            attach_puzzle(job, index);
        }
        answers.has_puzzles = true;
    }

    /// Returns the buffered puzzles from `next_index_` on, and refills the buffer if the file is
    /// seekable. Returns an empty span if a buffered puzzle is unreadable, or if
    /// `has_exactly_one_puzzle()`.
    std::span<const sudoku::Grid> peek_puzzles() {
        constexpr std::size_t read_ahead_count = 512; // fits in the L2 cache
        if (next_index_ == get_puzzle_count() &&
            reader_->input.get_source()->get_seekable_size() != 0) {
            discard_used_puzzles();
            read_puzzles(next_index_ + read_ahead_count);
        }
        return puzzles_.errors.empty() && !has_exactly_one_puzzle()
                   ? puzzles_.get_puzzles().subspan(next_index_ - first_index_)
                   : std::span<const sudoku::Grid>{};
    }

    /// Calls `read_answers`, and then restores the position of the next answer's puzzle.
    void run_and_rewind(const std::function<void()>& read_answers) {
        load_all_puzzles();
        const std::size_t saved_index = next_index_;
        read_answers();
        next_index_ = saved_index;
    }

    /// Marks the first `count` puzzles of `peek_puzzles` as answered.
    void consume_puzzles(std::size_t count) { next_index_ += count; }

    /// Under `--grade`, rewinds to the first puzzle if the previous file answered every puzzle.
    void start_answer_file() {
        if (options_.input.grade && next_index_ == get_puzzle_count()) {
            next_index_ = 0;
        }
    }

    /// Returns an error if answers are paired in file order and end before the last puzzle.
    std::optional<RecordError> find_unanswered_puzzle() {
        read_puzzles(next_index_ + 1);
        if (next_index_ == 0 || next_index_ == get_puzzle_count() || joins_by_id_) {
            return std::nullopt;
        }
        const std::size_t index = next_index_ - first_index_;
        const RecordError missing_answer{concatenate("puzzle ", next_index_ + 1,
                                                     " has no answer: the input contains ",
                                                     format_count(next_index_, "answer")),
                                         {puzzles_.origins[index].line}};
        return add_file_name(puzzles_.errors.contains(index) ? puzzles_.errors.at(index).error
                                                             : missing_answer);
    }

private:
    /// Returns the number of puzzles read so far, including discarded puzzles.
    [[nodiscard]] std::size_t get_puzzle_count() const { return first_index_ + puzzles_.size; }
    [[nodiscard]] bool has_exactly_one_puzzle() const {
        return is_at_end_ && get_puzzle_count() == 1;
    }

    [[nodiscard]] RecordError add_file_name(const RecordError& error) const {
        return {error.message, error.position, std::string(get_display_name(path_))};
    }

    /// Frees the puzzles in memory if all are answered and no later answer can refer to them.
    void discard_used_puzzles() {
        if (!puzzle_set_ && puzzles_.ids.get_byte_count() == 0 && next_index_ > 1 &&
            next_index_ == get_puzzle_count()) {
            first_index_ = next_index_;
            job_.clear_records();
        }
    }

    /// Reads until `count` puzzles have been read, or the file ends.
    void read_puzzles(std::size_t count) {
        try {
            while (get_puzzle_count() < count && !is_at_end_) {
                if (reader_->layout) {
                    reader_->read_matching_records(job_, count - get_puzzle_count());
                } else if (const RecordOrError* const record = reader_->read_record();
                           record == nullptr) {
                    is_at_end_ = true;
                } else if (*record) {
                    job_.add_record(**record);
                    job_.parse_fields();
                } else {
                    job_.add_error(record->error(), ErrorScope::record);
                }
            }
        } catch (const RecordError& error) {
            job_.add_error(error, ErrorScope::run);
            is_at_end_ = true;
        }
    }

    void build_key_map() {
        for (std::size_t index = 0; index < puzzles_.size; ++index) {
            for (const auto [has_field, value] :
                 std::views::zip(is_id_field_used_, std::views::split(puzzles_.ids[index], '\0'))) {
                has_field |= !value.empty();
            }
        }
        for (std::size_t index = 0; index < puzzles_.size; ++index) {
            const std::string key = make_join_key(puzzles_.ids[index]);
            if (!key.empty() && !indexes_by_key_.emplace(key, index).second &&
                !duplicate_key_error_) {
                duplicate_key_error_ = {
                    concatenate("the identifier ", quote_text(key), " is repeated"),
                    {puzzles_.origins[index].line}};
            }
        }
    }

    /// `id` holds one NUL-terminated value per identifier field. Returns the values of the fields
    /// that any puzzle has, joined with tabs.
    [[nodiscard]] std::string make_join_key(std::string_view id) const {
        std::string key;
        for (const auto [has_field, value] :
             std::views::zip(is_id_field_used_, std::views::split(id, '\0'))) {
            if (has_field) {
                key.append(key.empty() ? "" : "\t").append_range(value);
            }
        }
        return key;
    }

    /// An index in `puzzles_`, or the reason why an answer has no puzzle.
    using PuzzleIndex = std::expected<std::size_t, ScopedError>;

    [[nodiscard]] PuzzleIndex find_puzzle_by_id(std::string_view id, std::uint64_t line) const {
        if (duplicate_key_error_) {
            return std::unexpected<ScopedError>(
                {add_file_name(*duplicate_key_error_), ErrorScope::run});
        }
        if (const auto entry = indexes_by_key_.find(make_join_key(id));
            entry != indexes_by_key_.end()) {
            return entry->second;
        }
        if (!puzzles_.errors.empty() && puzzles_.errors.rbegin()->second.scope == ErrorScope::run) {
            return puzzles_.size - 1; // the puzzle may be in the unreadable rest of the file
        }
        const std::string message =
            concatenate("--puzzle file '", escape_file_name(path_),
                        "' has no puzzle with the identifier ", quote_text(make_join_key(id)));
        return std::unexpected<ScopedError>({{message, {line}}, ErrorScope::record});
    }

    PuzzleIndex consume_next_puzzle(std::string_view id, std::uint64_t line) {
        if (has_exactly_one_puzzle()) {
            return 0;
        }
        // Without `--id`, an identifier can only be the join key of an LLM batch API.
        const bool has_batch_key = !id.empty() && options_.input.id_fields.empty();
        if (!has_batch_key && next_index_ < get_puzzle_count()) {
            return next_index_++ - first_index_;
        }
        const std::string message =
            has_batch_key ? concatenate("the answers have a custom_id or key, so they may be in "
                                        "any order, but --puzzle file '",
                                        escape_file_name(path_),
                                        "' has none: add it there, or name other fields with --id")
                          : concatenate("answer ", next_index_ + 1,
                                        " has no puzzle: --puzzle file '", escape_file_name(path_),
                                        "' contains ", format_count(get_puzzle_count(), "puzzle"));
        return std::unexpected<ScopedError>({{message, {line}}, ErrorScope::run});
    }

    void attach_puzzle(Job& job, std::size_t index) {
        Batch& answers = job.batch;
        if (const auto error = answers.errors.find(index); error != answers.errors.end()) {
            const bool uses_puzzle =
                job.is_paired_by_order && error->second.scope == ErrorScope::record;
            next_index_ += uses_puzzle && next_index_ < get_puzzle_count() ? 1UZ : 0UZ;
            return;
        }
        const std::string_view id = answers.ids[index];
        const std::uint64_t line = answers.origins[index].line;
        const PuzzleIndex puzzle = joins_by_id_ && !id.empty() ? find_puzzle_by_id(id, line)
                                                               : consume_next_puzzle(id, line);
        if (!puzzle) {
            job.set_error(index, puzzle.error().error, puzzle.error().scope);
        } else if (const auto error = puzzles_.errors.find(*puzzle);
                   error != puzzles_.errors.end()) {
            job.set_error(index, add_file_name(error->second.error), error->second.scope);
        } else {
            answers.puzzles[index] = puzzles_.get_puzzles()[*puzzle];
            answers.origins[index].is_multiline = puzzles_.origins[*puzzle].is_multiline;
        }
    }

    Options options_; ///< for reading this file
    std::string path_;
    std::optional<InputFile> file_;
    std::optional<FileReader> reader_;
    bool is_at_end_ = false;

    Job job_{options_}; ///< parses and stores the puzzles; never passed to a worker thread
    const Batch& puzzles_ = job_.batch;   ///< the puzzles that are in memory
    std::size_t first_index_ = 0;         ///< the index in the file of record 0 of `puzzles_`
    std::size_t next_index_ = 0;          ///< the index in the file of the next answer's puzzle
    std::optional<PuzzleSet> puzzle_set_; ///< set once all puzzles are read and kept

    /// For each identifier field, true if any puzzle has it.
    std::array<bool, 2> is_id_field_used_{};
    std::unordered_map<std::string, std::size_t> indexes_by_key_; ///< see `make_join_key`
    std::optional<RecordError> duplicate_key_error_;
    bool joins_by_id_ = false;
};

} // namespace cli
