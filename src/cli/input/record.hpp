// A *record* is one grid, or a *pair* of a puzzle and its answer. The program prints one verdict,
// `true` or `false`, for each record.
#pragma once

#include "input/document.hpp"
#include "text/field.hpp"

namespace cli {

/// The views in a record are valid until the next record is requested.
struct Record {
    std::optional<Error> error; ///< if set, the other members are unspecified
    std::uint64_t line = 0;     ///< the line number that `-H` prints
    bool has_puzzle = false;
    std::string_view text; ///< the source text, which `--select` prints
    /// The values of the `--id` fields, each followed by a NUL. A missing field adds only the NUL.
    std::string id;

    // A record of a text file:
    sudoku::Grid puzzle{};
    sudoku::Grid grid{};       ///< the answer of a pair, or the single grid
    bool is_multiline = false; ///< the record's first grid spans several lines

    // A record from a table or JSON file. Its fields stay unparsed, so that any thread can parse
    // them.
    const Document* document = nullptr;
    RawField puzzle_field;          ///< set only if `has_puzzle`
    RawField answer_field;          ///< the answer of a pair, or the single grid
    bool is_whole_document = false; ///< the record is the root of `*document`, not a nested item

    // For the fast path (see fast_path/layout.hpp):
    /// All bytes from the end of the previous record to the end of this record; empty if the fast
    /// path does not apply. The caller may infer a `Layout` from these bytes, and consume
    /// subsequent records that match it. It must then set `layout_match_count` to the count of
    /// records consumed.
    std::string_view layout_sample;
    std::uint64_t layout_match_count = 0;
};

} // namespace cli
