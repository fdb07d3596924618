#include "pipeline/job.hpp"

#include "text/characters.hpp"

#include <format>

namespace cli {
namespace {

using sudoku::Grid;

/// The placeholder for the grids of an unreadable record. It is a solved grid, because solved grids
/// are the fastest to evaluate. Each row is the previous row rotated left by three cells, or by
/// four for the row indexes 3 and 6.
constexpr Grid solved_grid = [] {
    Grid grid{};
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        grid[cell] = static_cast<sudoku::Cell>((cell + cell / 9 * 3 + cell / 27) % 9 + 1);
    }
    return grid;
}();

} // namespace

void Job::clear_records() {
    batch.size = batch.first_puzzle_number = 0;
    batch.has_puzzles = batch.has_precomputed_flaws = batch.is_last_in_file = false;
    batch.table_header.clear();
    batch.failures.clear();
    batch.ids.clear();
    batch.source_texts.clear();
    puzzles_for_order_check = nullptr;
}

void Job::reserve_records(std::size_t record_count) {
    const std::size_t size = record_count + max_lane_count;
    batch.flaws.resize(std::max(batch.flaws.size(), size));
    if (!batch.has_precomputed_flaws && batch.grids.size() < size) {
        batch.grids.resize(size);
        batch.puzzles.resize(size);
        batch.origins.resize(size);
    }
}

void Job::add_source_text(std::string_view text, bool appends_empty_line) {
    batch.source_texts.append_text(text);
    if (!text.ends_with('\n') && !text.ends_with('\r')) {
        batch.source_texts.append_text("\n");
    }
    if (appends_empty_line) {
        const char* const line_end = text.ends_with('\r') ? "\r" : "\n";
        batch.source_texts.append_text(text.ends_with("\r\n") ? "\r\n" : line_end);
    }
    batch.source_texts.finish_string();
}

void Job::add_field(const RawField& field, bool is_puzzle) {
    fields_.emplace_back(batch.size, is_puzzle, field.encoding, field.position);
    field_bytes_.append_text(field.bytes);
    field_bytes_.finish_string();
}

void Job::add_record(const Record& record) {
    const std::size_t index = batch.size;
    reserve_records(index + 1);
    if (options_.output_style == OutputStyle::source_text) {
        add_source_text(record.error ? "" : record.text, record.is_multiline);
    }
    batch.ids.append_text(record.error ? std::string_view{} : record.id);
    batch.ids.finish_string();
    batch.origins[index] = {record.error ? record.error->position.line : record.line,
                            record.is_multiline};
    batch.has_puzzles |= !record.error && record.has_puzzle;
    if (record.error) {
        set_error(index, *record.error);
    } else if (record.document == nullptr) {
        batch.puzzles[index] = record.puzzle;
        batch.grids[index] = record.grid;
    } else {
        if (record.has_puzzle) {
            add_field(record.puzzle_field, true);
        }
        add_field(record.answer_field, false);
    }
    ++batch.size;
}

void Job::add_attempt(const std::optional<Block>& attempt, const Grid* puzzle, std::uint64_t line) {
    std::string text;
    if (options_.output_style == OutputStyle::source_text) {
        append_grid(text, attempt ? attempt->grid : Grid{}, GridStyle::line);
    }
    add_record({.line = line,
                .has_puzzle = puzzle != nullptr,
                .text = text,
                .puzzle = puzzle != nullptr ? *puzzle : Grid{}});
    set_attempt(batch.size - 1, attempt);
}

void Job::set_attempt(std::size_t index, const std::optional<Block>& attempt) {
    batch.grids[index] = attempt ? attempt->grid : Grid{};
    if (!attempt) {
        batch.failures.try_emplace(index, RecordStatus::no_answer);
    } else if (attempt->kind == BlockKind::malformed) {
        batch.failures.try_emplace(index, RecordStatus::broken_answer,
                                   Error{attempt->error.message});
    }
}

void Job::set_error(std::size_t index, Error error) {
    batch.failures.emplace(index, RecordFailure{RecordStatus::error, std::move(error)});
    batch.puzzles[index] = batch.grids[index] = solved_grid;
}

void Job::parse_grid_or_set_error(std::size_t index, const RawField& field, bool is_puzzle) {
    std::expected<FieldGrid, ParseError> grid = field.parse_grid(options_.input.grade);
    if (grid) {
        (is_puzzle ? batch.puzzles : batch.grids)[index] = grid->cells;
        if (is_puzzle || !batch.has_puzzles) {
            batch.origins[index].is_multiline = grid->is_multiline;
        }
        return;
    }
    std::string storage;
    const std::string_view text = decode_field(field.bytes, field.encoding, storage);
    if (!is_puzzle && options_.input.role != FileRole::puzzles &&
        (text.empty() || std::ranges::any_of(text, is_letter))) {
        grid.error().message += "; for free-form text, use --grade";
    }
    set_error(index, field.locate_error(std::move(grid.error())));
}

void Job::parse_free_form_answer(std::size_t index, const RawField& field) {
    std::string storage;
    const Grid* const puzzle = batch.has_puzzles ? &batch.puzzles[index] : nullptr;
    const std::optional<Block> attempt =
        find_last_attempt(decode_field(field.bytes, field.encoding, storage), puzzle);
    set_attempt(index, attempt);
    if (puzzles_for_order_check == nullptr || !attempt ||
        score_clues(*puzzle, *attempt).is_match() || sudoku::keeps_clues(*puzzle, attempt->grid)) {
        return;
    }
    if (const auto entries = puzzles_for_order_check->find_entries_by_solution(attempt->grid);
        !entries.empty()) {
        set_error(index, field.locate_error({std::format(
                             "the answer solves puzzle {}, and not the puzzle at its position: "
                             "join the files with --id",
                             entries[0].puzzle_index + 1)}));
    }
}

void Job::parse_fields() {
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        const auto [record_index, is_puzzle, encoding, position] = fields_[index];
        const RawField field{field_bytes_[index], encoding, position};
        if (options_.input.has_free_form_answers() && !is_puzzle) {
            parse_free_form_answer(record_index, field);
        } else {
            parse_grid_or_set_error(record_index, field, is_puzzle);
        }
    }
    fields_.clear();
    field_bytes_.clear();
}

} // namespace cli
