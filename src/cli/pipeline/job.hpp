// A *job* is the unit of work of one thread: a batch, its unparsed fields, results and report.
#pragma once

#include "batch.hpp"
#include "fast_path/file_range.hpp"
#include "grading/submission.hpp"
#include "input/record.hpp"
#include "options.hpp"
#include "output/report.hpp"

namespace cli {

class Job {
public:
    explicit Job(const Options& options) : options_(options) {}

    /// Removes all records, and keeps the allocated capacity.
    void clear_records();
    /// Grows the batch's arrays to `record_count` elements, plus padding for `match_layout`.
    void reserve_records(std::size_t record_count);

    /// Copies `record`. For CSV or JSON input, its grid fields stay unparsed until `parse_fields`.
    void add_record(const Record& record);
    /// Adds a record that cannot be read.
    void add_error(RecordError error, ErrorScope scope);
    /// Stores what `--select` prints for the records that are being added, which end at
    /// `end_offsets` in `bytes`. The first `prefix_size` bytes of each are not printed.
    void add_source_texts(std::string_view bytes, std::span<const std::size_t> end_offsets,
                          std::size_t prefix_size, bool needs_empty_line);
    /// Marks the record at `index` as an error, unless it is one already.
    void set_error(std::size_t index, RecordError error, ErrorScope scope = ErrorScope::record);

    /// Parses the grids of the fields that were added since the last call.
    void parse_fields();
    /// Finds the first error that stops the run, and removes the records after it.
    void truncate_at_fatal_error();

    /// Returns the total size of the unparsed fields and `batch.source_bytes`.
    [[nodiscard]] std::size_t get_byte_count() const {
        return field_bytes_.get_byte_count() + batch.source_bytes.size();
    }

    Batch batch;
    /// True if answer i has puzzle i of the `--puzzle` file.
    bool is_paired_by_order = false;
    /// Non-null under `--grade` if `is_paired_by_order`. An answer that solves another puzzle of
    /// this set than its own is an error.
    PuzzleSet* puzzles_for_order_check = nullptr;
    RangeResult range_result; ///< set if the job is a byte range of a file
    BatchResults results;
    Report report;

private:
    struct PendingField {
        std::size_t record_index;
        bool is_puzzle; ///< false for the answer of a pair, and for a record's only grid
        RawField field; ///< its bytes are in `field_bytes_`
    };

    [[nodiscard]] bool stops_run(ErrorScope scope) const;
    void add_field(const RawField& field, bool is_puzzle);
    /// Stores the grid of `field` in record `index`, or makes the record an error.
    void parse_grid_or_set_error(std::size_t index, const RawField& field, bool is_puzzle);
    /// Stores the last attempt in `field` as the answer of record `index`.
    void parse_reply(std::size_t index, const RawField& field);
    /// Under `--grade`, discards an answer that copies its puzzle, and applies
    /// `puzzles_for_order_check`.
    void check_attempt(std::size_t index);
    void set_answer(std::size_t index, const Answer& answer);

    const Options& options_;
    std::vector<PendingField> fields_;
    StringList field_bytes_; ///< parallel to `fields_`
};

} // namespace cli
