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

struct InputOptions {
    std::optional<Format> format;       ///< `--format`; if unset, the format is detected
    std::vector<std::string> columns;   ///< `--columns`: at most two field paths
    std::vector<std::string> id_fields; ///< `--id`: field paths
    bool grade = false;                 ///< `--grade`
    FileRole role = FileRole::grids;

    /// Returns true if each answer is free-form text, which may have prose and several grids.
    [[nodiscard]] bool has_free_form_answers() const { return grade && role != FileRole::puzzles; }
};

} // namespace cli
