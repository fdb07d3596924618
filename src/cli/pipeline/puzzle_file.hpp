// The `--puzzle` file: pairs each answer with its puzzle, by file order or by identifier.
#pragma once

#include "evaluation.hpp"
#include "pipeline/file_reader.hpp"

#include <format>
#include <ranges>
#include <unordered_map>

namespace cli {

/// Reads puzzles on demand. Keeps all of them in memory only under `--grade` or with identifiers.
class PuzzleFile {
public:
    /// Throws `Error` if the file cannot be opened or its format cannot be detected.
    PuzzleFile(const Options& options, const Streams& streams,
               std::function<void()> before_blocking)
        : options_{.input = {.id_fields = options.input.id_fields,
                             .grade = options.input.grade,
                             .role = FileRole::puzzles},
                   .max_isa = options.max_isa},
          path_(*options.puzzle_file) {
        try {
            reader_.emplace(streams.open_source(path_), options_, std::move(before_blocking));
        } catch (const Error& error) {
            throw make_puzzle_file_error(error, ErrorScope::program);
        }
    }

    /// Reads all puzzles. Throws `Error` if any puzzle is unreadable.
    PuzzleSet& read_all_puzzles_or_throw() {
        PuzzleSet& set = load_all_puzzles();
        if (!puzzles_.failures.empty()) {
            throw make_puzzle_file_error(puzzles_.failures.begin()->second.error,
                                         ErrorScope::program);
        }
        return set;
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
        // `skip_unreadable_answer` needs `has_exactly_one_puzzle()`, which is valid only after
        // `read_puzzles` has been called with a count of at least 2.
        read_puzzles(std::max(next_index_ + answers.size, answers.failures.empty() ? 0UZ : 2UZ));
        joins_by_id_ |= has_ids && !indexes_by_key_.empty();
        for (std::size_t index = 0; index < answers.size; ++index) {
            try {
                attach_puzzle(answers, index);
            } catch (Error& error) {
                error.position.line =
                    error.file_name.empty() ? answers.origins[index].line : error.position.line;
                job.set_error(index, std::move(error));
            }
        }
        answers.has_puzzles = true;
        job.puzzles_for_order_check =
            options_.input.grade && !joins_by_id_ && get_puzzle_count() > 1 ? &*puzzle_set_
                                                                            : nullptr;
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
        return puzzles_.failures.empty() && !has_exactly_one_puzzle()
                   ? puzzles_.get_puzzles().subspan(next_index_ - first_index_)
                   : std::span<const sudoku::Grid>{};
    }

    /// Marks the first `count` puzzles of `peek_puzzles` as answered.
    void consume_puzzles(std::size_t count) { next_index_ += count; }

    /// Under `--grade`, rewinds to the first puzzle if the previous file answered every puzzle.
    void start_answer_file() {
        if (options_.input.grade && next_index_ == get_puzzle_count()) {
            next_index_ = 0;
        }
    }

    /// Throws `Error` if answers are paired in file order and end before the last puzzle.
    void check_all_answered() {
        read_puzzles(next_index_ + 1);
        if (next_index_ == 0 || next_index_ == get_puzzle_count() || joins_by_id_) {
            return;
        }
        const std::size_t index = next_index_ - first_index_;
        const Error missing_answer{std::format("puzzle {} has no answer: the input contains {}",
                                               next_index_ + 1,
                                               format_count(next_index_, "answer")),
                                   {puzzles_.origins[index].line}};
        throw make_puzzle_file_error(
            puzzles_.failures.contains(index) ? puzzles_.failures.at(index).error : missing_answer,
            ErrorScope::program);
    }

private:
    /// Returns the number of puzzles read so far, including discarded puzzles.
    [[nodiscard]] std::size_t get_puzzle_count() const { return first_index_ + puzzles_.size; }
    [[nodiscard]] bool has_exactly_one_puzzle() const {
        return is_at_end_ && get_puzzle_count() == 1;
    }

    /// Returns `error` with this file's name. Any `scope` but `ErrorScope::record` becomes
    /// `ErrorScope::program`.
    [[nodiscard]] Error make_puzzle_file_error(const Error& error, ErrorScope scope) const {
        return {error.message, error.position,
                scope == ErrorScope::record ? scope : ErrorScope::program,
                std::string(get_display_name(path_))};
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
                } else if (const Record* const record = reader_->read_record()) {
                    job_.add_record(*record);
                    job_.parse_fields();
                } else {
                    is_at_end_ = true;
                }
            }
        } catch (const Error& error) {
            job_.add_record({error});
            is_at_end_ = true;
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

    void build_key_map() {
        for (std::size_t index = 0; index < puzzles_.size; ++index) {
            for (const auto [has_field, value] : std::views::zip(
                     is_id_field_used_, std::views::split(puzzles_.get_id(index), '\0'))) {
                has_field |= !value.empty();
            }
        }
        for (std::size_t index = 0; index < puzzles_.size; ++index) {
            const std::string key = make_join_key(puzzles_.get_id(index));
            if (!key.empty() && !indexes_by_key_.emplace(key, index).second &&
                !duplicate_key_error_) {
                duplicate_key_error_ = {
                    std::format("the identifier {} is repeated", quote_text(key)),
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

    // The next two functions return an index in `puzzles_`, or throw `Error`.

    std::size_t find_puzzle_index_by_id(std::string_view id) {
        if (duplicate_key_error_) {
            throw make_puzzle_file_error(*duplicate_key_error_, ErrorScope::program);
        }
        if (const auto entry = indexes_by_key_.find(make_join_key(id));
            entry != indexes_by_key_.end()) {
            return entry->second;
        }
        if (const auto last = puzzles_.failures.find(puzzles_.size - 1);
            last != puzzles_.failures.end() && last->second.error.scope != ErrorScope::record) {
            return last->first; // the puzzle may be in the part of the file that was unreadable
        }
        throw Error{.message =
                        std::format("--puzzle file '{}' has no puzzle with the identifier {}",
                                    escape_file_name(path_), quote_text(make_join_key(id))),
                    .scope = ErrorScope::record};
    }

    std::size_t consume_next_puzzle_index(std::string_view id) {
        if (has_exactly_one_puzzle()) {
            return 0;
        }
        // Without `--id`, an identifier can only come from the `custom_id` field of an LLM batch
        // API.
        const bool has_custom_id = !id.empty() && options_.input.id_fields.empty();
        if (!has_custom_id && next_index_ < get_puzzle_count()) {
            return next_index_++ - first_index_;
        }
        throw Error{
            .message =
                has_custom_id
                    ? std::format(
                          "the answers have a custom_id, so they may be in any order, but --puzzle "
                          "file '{}' has none: add it there, or name other fields with --id",
                          escape_file_name(path_))
                    : std::format("answer {} has no puzzle: --puzzle file '{}' contains {}",
                                  next_index_ + 1, escape_file_name(path_),
                                  format_count(get_puzzle_count(), "puzzle")),
            .scope = ErrorScope::program};
    }

    void attach_puzzle(Batch& answers, std::size_t index) {
        if (answers.failures.contains(index)) {
            return skip_unreadable_answer(answers.failures.at(index).error);
        }
        const std::string_view id = answers.get_id(index);
        const std::size_t puzzle_index = joins_by_id_ && !id.empty()
                                             ? find_puzzle_index_by_id(id)
                                             : consume_next_puzzle_index(id);
        if (puzzles_.failures.contains(puzzle_index)) {
            const Error& error = puzzles_.failures.at(puzzle_index).error;
            throw make_puzzle_file_error(error, error.scope);
        }
        answers.puzzles[index] = puzzles_.get_puzzles()[puzzle_index];
        answers.origins[index].is_multiline = puzzles_.origins[puzzle_index].is_multiline;
    }

    /// Advances `next_index_` past the puzzle of an unreadable answer. Changes `ErrorScope::file`
    /// to `ErrorScope::program`: the number of answers left in the file is unknown, so later
    /// answers cannot be paired.
    void skip_unreadable_answer(Error& error) {
        if (joins_by_id_ || has_exactly_one_puzzle()) {
            return;
        }
        if (error.scope == ErrorScope::file) {
            error.scope = ErrorScope::program;
        } else if (error.scope == ErrorScope::record && next_index_ < get_puzzle_count()) {
            ++next_index_;
        }
    }

    Options options_; ///< for reading this file
    std::string path_;
    std::optional<FileReader> reader_;
    bool is_at_end_ = false;

    Job job_{options_}; ///< parses and stores the puzzles; never passed to a worker thread
    const Batch& puzzles_ = job_.batch;   ///< the puzzles that are in memory
    std::size_t first_index_ = 0;         ///< the index in the file of record 0 of `puzzles_`
    std::size_t next_index_ = 0;          ///< the index in the file of the next answer's puzzle
    std::optional<PuzzleSet> puzzle_set_; ///< set once all puzzles are read and kept

    std::array<bool, 2>
        is_id_field_used_{}; ///< for each identifier field, true if any puzzle has it
    std::unordered_map<std::string, std::size_t> indexes_by_key_; ///< see `make_join_key`
    std::optional<Error> duplicate_key_error_;
    bool joins_by_id_ = false;
};

} // namespace cli
