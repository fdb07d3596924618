// A *batch* is a sequence of consecutive records (see input/record.hpp) of one file.
#pragma once

#include "io/error.hpp"
#include "sudoku/check_many.hpp"
#include "text/answer.hpp"

#include <map>
#include <span>
#include <vector>

namespace cli {

/// How much input an error makes unreadable.
enum class ErrorScope : std::uint8_t {
    record,
    rest_of_file,
    whole_file, ///< the file cannot be opened, or is not text
    run,        ///< no later answer can be paired with its puzzle
};

struct ScopedError {
    RecordError error;
    ErrorScope scope;
};

struct RecordOrigin {
    std::uint64_t line;
    bool is_multiline;         ///< the record's puzzle, or its only grid, spans several lines
    bool lacks_puzzle = false; ///< the record's prompt has no puzzle, so an empty grid replaces it
};

/// What `--select` prints for a record: a range of `Batch::source_bytes`.
struct SourceText {
    std::size_t begin;
    std::size_t end;
    bool needs_empty_line; ///< to separate a grid of rows from the next
};

/// Strings that share one allocation.
class StringList {
public:
    /// Appends `text` to the unfinished last string.
    void append_text(std::string_view text) { bytes_ += text; }
    void finish_string() { ends_.push_back(bytes_.size()); }
    void clear() {
        bytes_.clear();
        ends_.clear();
    }

    [[nodiscard]] std::size_t get_byte_count() const { return bytes_.size(); }
    [[nodiscard]] std::string_view operator[](std::size_t index) const {
        if (bytes_.empty()) {
            return {}; // also if no string was added
        }
        const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
        return std::string_view(bytes_).substr(begin, ends_[index] - begin);
    }

private:
    std::string bytes_;
    std::vector<std::size_t> ends_; ///< the end offset of each string in `bytes_`
};

/// A structure of arrays: element `i` of each array belongs to record `i`, for `i < size`.
struct Batch {
    std::string_view file_name; ///< not escaped; `<stdin>` for standard input
    std::size_t size = 0;
    bool has_puzzles = false;
    /// True if the fast path (see fast_path/) has set `fault_masks`. `grids`, `puzzles` and
    /// `origins` are then unspecified.
    bool has_precomputed_fault_masks = false;
    /// True for the last batch of a file, which may be empty.
    bool is_last_in_file = false;
    /// True if the last record is an error that ends the run. It gets a message, but no verdict.
    bool stops_run = false;
    /// Under `--grade`, if the input file is text and the `--puzzle` file has several puzzles: the
    /// 1-based number of record 0's puzzle. Otherwise 0.
    std::size_t first_puzzle_number = 0;

    /// A bit for each kind of fault; 0 is the verdict `true`.
    std::vector<sudoku::Flaws> fault_masks;
    /// Each record's `Answer::grid`. For an error, `grids` and `puzzles` hold a placeholder.
    std::vector<sudoku::Grid> grids;
    std::vector<sudoku::Grid> puzzles;
    std::vector<RecordOrigin> origins;
    std::map<std::size_t, ScopedError> errors;      ///< by the record's index
    std::map<std::size_t, Answer> non_grid_answers; ///< by the record's index
    StringList ids;                                 ///< `Record::id` of each record
    StringList groups;                              ///< `Record::group` of each record
    std::vector<SourceText> source_texts;           ///< only for `OutputStyle::source_text`
    std::string source_bytes;
    std::string table_header; ///< for `--select`; set only in the first batch of a table

    /// Returns the grids to solve: `puzzles` if `has_puzzles`, and otherwise `grids`.
    [[nodiscard]] std::span<const sudoku::Grid> get_puzzles() const {
        return std::span(has_puzzles ? puzzles : grids).first(size);
    }
};

} // namespace cli
