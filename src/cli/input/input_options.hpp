// The options that decide how a file is read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

enum class Format : std::uint8_t { json, table, text };

enum class FileRole : std::uint8_t {
    grids,   ///< single grids, or pairs of a puzzle and its answer
    answers, ///< answers to the puzzles of `--puzzle`
    puzzles, ///< the `--puzzle` file; a record's answer, if any, is ignored
};

inline constexpr const char* missing_puzzle_advice =
    "name a file of puzzles with --puzzle, or the puzzle's field with --columns PUZZLE,ANSWER, or "
    "add --allow-missing-puzzle to check only rows, columns and boxes";

struct InputOptions {
    std::optional<Format> format;          ///< `--format`; if unset, the format is detected
    std::vector<std::string> columns;      ///< `--columns`: at most two field paths
    std::vector<std::string> id_fields;    ///< `--id`: field paths
    std::vector<std::string> group_fields; ///< `--group-by`: field paths
    bool grade = false;                    ///< `--grade`
    bool allows_missing_puzzle = false;    ///< `--allow-missing-puzzle`
    FileRole role = FileRole::grids;
    /// How many table rows or JSON values are read. Limited only to score `--columns` choices.
    std::optional<std::size_t> max_document_count;

    /// Returns true if each answer is free-form text, which may have prose and several grids.
    [[nodiscard]] bool has_free_form_answers() const { return grade && role != FileRole::puzzles; }
    /// Returns true if an attempt is an error unless its own record has a puzzle.
    [[nodiscard]] bool requires_own_puzzle() const {
        return grade && role == FileRole::grids && !allows_missing_puzzle;
    }
};

} // namespace cli
