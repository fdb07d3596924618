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
    /// Adds a record for `attempt` (`RecordStatus::no_answer` for `std::nullopt`). `puzzle` may be
    /// null.
    void add_attempt(const std::optional<Block>& attempt, const sudoku::Grid* puzzle,
                     std::uint64_t line);
    /// Stores the source text that `--select` prints for the record that is being added. Appends a
    /// line terminator if `text` lacks one, and an empty line if `appends_empty_line`.
    void add_source_text(std::string_view text, bool appends_empty_line);
    /// Marks the record at `index` as an error, unless it already has a `RecordFailure`. Always
    /// overwrites its puzzle and grid with a constant placeholder grid.
    void set_error(std::size_t index, Error error);

    /// Parses the grids of the fields that were added since the last call.
    void parse_fields();

    /// Returns the total size of the unparsed fields and `batch.source_texts`.
    [[nodiscard]] std::size_t get_byte_count() const {
        return field_bytes_.get_byte_count() + batch.source_texts.get_byte_count();
    }

    Batch batch;
    /// Non-null under `--grade` if the `--puzzle` file has several puzzles and answer i is paired
    /// with puzzle i. An answer that instead solves another puzzle of this set is an error.
    PuzzleSet* puzzles_for_order_check = nullptr;
    RangeResult range_result; ///< set if the job is a byte range of a file
    BatchResults results;
    Report report;

private:
    struct PendingField {
        std::size_t record_index;
        bool is_puzzle; ///< false for the answer of a pair, and for a record's only grid
        FieldEncoding encoding;
        Position position;
    };

    void add_field(const RawField& field, bool is_puzzle);
    /// Stores the grid of `field` in record `index`, or makes the record an error.
    void parse_grid_or_set_error(std::size_t index, const RawField& field, bool is_puzzle);
    /// Stores the last attempt in `field` as the answer of record `index`.
    void parse_free_form_answer(std::size_t index, const RawField& field);
    void set_attempt(std::size_t index, const std::optional<Block>& attempt);

    const Options& options_;
    std::vector<PendingField> fields_;
    StringList field_bytes_; ///< parallel to `fields_`
};

} // namespace cli
