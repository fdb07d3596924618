// A *record* is one grid, or a *pair* of a puzzle and its answer. The program prints one verdict,
// `true` or `false`, for each record.
#pragma once

#include "input/document.hpp"
#include "text/answer.hpp"
#include "text/field.hpp"

#include <variant>

namespace cli {

/// The views in a record are valid until the next record is requested. A field of a table or JSON
/// file may stay a `RawField`, so that any thread can parse it.
struct Record {
    std::uint64_t line = 0; ///< the line number that `-H` prints
    std::string_view text;  ///< the source text, which `--select` prints
    /// The values of the `--id` fields, each followed by a NUL. A missing field adds only the NUL.
    std::string id;
    std::string group; ///< the values of the `--group-by` fields, in the same form
    bool has_puzzle = false;
    std::variant<sudoku::Grid, RawField> puzzle;
    std::variant<Answer, RawField> answer; ///< the answer of a pair, or the single grid
    bool is_multiline = false;             ///< the first grid is parsed, and spans several lines

    const Document* document = nullptr; ///< null in a text file
    bool is_whole_document = false; ///< the record is the root of `*document`, not a nested item
    /// The record count that a line above the first record states.
    std::optional<std::uint64_t> declared_record_count;
    /// All bytes from the end of the previous record to the end of this one, from which the fast
    /// path may infer a `Layout`. Empty if the fast path does not apply.
    std::string_view layout_sample;
};

using RecordOrError = std::expected<Record, RecordError>;

} // namespace cli
