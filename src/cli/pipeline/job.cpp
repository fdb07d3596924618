#include "pipeline/job.hpp"

#include "text/characters.hpp"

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
    batch.has_puzzles = batch.has_precomputed_fault_masks = batch.is_last_in_file =
        batch.stops_run = is_paired_by_order = false;
    batch.table_header.clear();
    batch.errors.clear();
    batch.non_grid_answers.clear();
    batch.ids.clear();
    batch.groups.clear();
    batch.source_texts.clear();
    batch.source_bytes.clear();
    puzzles_for_order_check = nullptr;
}

void Job::reserve_records(std::size_t record_count) {
    const std::size_t size = record_count + max_lane_count;
    batch.fault_masks.resize(std::max(batch.fault_masks.size(), size));
    if (!batch.has_precomputed_fault_masks && batch.grids.size() < size) {
        batch.grids.resize(size);
        batch.puzzles.resize(size);
        batch.origins.resize(size);
    }
}

void Job::add_source_texts(std::string_view bytes, std::span<const std::size_t> end_offsets,
                           std::size_t prefix_size, bool needs_empty_line) {
    const std::size_t base = batch.source_bytes.size();
    batch.source_bytes += bytes;
    for (std::size_t begin = 0; const std::size_t end : end_offsets) {
        batch.source_texts.emplace_back(base + std::exchange(begin, end) + prefix_size, base + end,
                                        needs_empty_line);
    }
}

void Job::add_field(const RawField& field, bool is_puzzle) {
    fields_.emplace_back(batch.size, is_puzzle, field);
    field_bytes_.append_text(field.bytes);
    field_bytes_.finish_string();
}

void Job::add_record(const Record& record) {
    const std::size_t index = batch.size;
    reserve_records(index + 1);
    if (options_.output_style == OutputStyle::source_text) {
        add_source_texts(record.text, std::array{record.text.size()}, 0,
                         record.is_multiline && record.document == nullptr);
    }
    batch.ids.append_text(record.id);
    batch.ids.finish_string();
    batch.groups.append_text(record.group);
    batch.groups.finish_string();
    batch.origins[index] = {record.line, record.is_multiline};
    batch.has_puzzles |= record.has_puzzle;
    if (const auto* const field = std::get_if<RawField>(&record.puzzle)) {
        add_field(*field, /*is_puzzle=*/true);
    } else {
        batch.puzzles[index] = std::get<Grid>(record.puzzle);
    }
    if (const auto* const field = std::get_if<RawField>(&record.answer)) {
        add_field(*field, /*is_puzzle=*/false);
    } else {
        set_answer(index, std::get<Answer>(record.answer));
    }
    ++batch.size;
}

void Job::add_error(RecordError error, ErrorScope scope) {
    add_record({.line = error.position.line});
    set_error(batch.size - 1, std::move(error), scope);
}

void Job::set_answer(std::size_t index, const Answer& answer) {
    batch.grids[index] = answer.grid;
    if (answer.kind != AnswerKind::grid) {
        batch.non_grid_answers.emplace(index, answer);
    }
}

void Job::set_error(std::size_t index, RecordError error, ErrorScope scope) {
    batch.errors.emplace(index, ScopedError{std::move(error), scope});
    batch.non_grid_answers.erase(index);
    batch.puzzles[index] = batch.grids[index] = solved_grid;
}

bool Job::stops_run(ErrorScope scope) const {
    if (scope == ErrorScope::whole_file && options_.input.grade && options_.puzzle_file &&
        options_.input.columns.empty()) {
        return false; // one student's unreadable file does not concern the others
    }
    // After an unreadable part of a file, the position of the next answer is unknown.
    const bool can_continue =
        scope == ErrorScope::record ||
        (scope != ErrorScope::run && options_.files.size() > 1 && !is_paired_by_order);
    return !can_continue || !options_.keep_going;
}

void Job::truncate_at_fatal_error() {
    for (const auto& [index, error] : batch.errors) {
        if (stops_run(error.scope)) {
            batch.stops_run = true;
            batch.size = index + 1;
            batch.errors.erase(batch.errors.upper_bound(index), batch.errors.end());
            batch.non_grid_answers.erase(batch.non_grid_answers.lower_bound(batch.size),
                                         batch.non_grid_answers.end());
            return;
        }
    }
}

void Job::parse_grid_or_set_error(std::size_t index, const RawField& field, bool is_puzzle) {
    FieldResult grid = field.parse_grid();
    if (grid && (*grid || (is_puzzle && options_.input.grade))) {
        const auto [cells, is_multiline] = grid->value_or(FieldGrid{});
        (is_puzzle ? batch.puzzles : batch.grids)[index] = cells;
        if (is_puzzle || !batch.has_puzzles) {
            batch.origins[index] = {batch.origins[index].line, is_multiline, !*grid};
        }
        return;
    }
    if (grid) {
        return set_error(index, {"the prompt has no puzzle", {batch.origins[index].line}});
    }
    std::string storage;
    const std::string_view text = decode_field(field.bytes, field.encoding, storage);
    if (!is_puzzle && options_.input.role != FileRole::puzzles) {
        if (batch.has_puzzles && claims_no_solution(text) &&
            !summarize_field(text).is_grid_like()) {
            return set_answer(index, {AnswerKind::no_solution});
        }
        if (text.empty() || std::ranges::any_of(text, is_letter)) {
            grid.error().message += "; for free-form text, use --grade";
        }
    }
    set_error(index, std::move(grid.error()));
}

void Job::parse_reply(std::size_t index, const RawField& field) {
    std::string storage;
    const Grid* const puzzle =
        batch.has_puzzles && !batch.origins[index].lacks_puzzle ? &batch.puzzles[index] : nullptr;
    const Answer answer =
        find_last_attempt(decode_field(field.bytes, field.encoding, storage), puzzle);
    set_answer(index, answer);
    if (puzzle == nullptr && answer.kind != AnswerKind::none &&
        options_.input.requires_own_puzzle()) {
        set_error(index, {std::string("the record has an attempt, but no puzzle: ") +
                              missing_puzzle_advice,
                          {batch.origins[index].line}});
    }
}

void Job::check_attempt(std::size_t index) {
    const Grid& puzzle = batch.puzzles[index];
    const Grid& grid = batch.grids[index];
    if (grid == puzzle && !sudoku::is_full(grid) && !batch.non_grid_answers.contains(index) &&
        !batch.origins[index].lacks_puzzle) {
        set_answer(index, {AnswerKind::none});
    }
    if (puzzles_for_order_check == nullptr || sudoku::keeps_clues(puzzle, grid) ||
        score_clues(puzzle, {.grid = grid}).is_match()) {
        return;
    }
    if (const auto entries = puzzles_for_order_check->find_entries_by_solution(grid);
        !entries.empty()) {
        set_error(index,
                  {concatenate("the answer solves puzzle ", entries[0].puzzle_index + 1,
                               ", and not the puzzle at its position: join the files with --id"),
                   {batch.origins[index].line}});
    }
}

void Job::parse_fields() {
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        auto& [record_index, is_puzzle, field] = fields_[index];
        field.bytes = field_bytes_[index];
        if (batch.errors.contains(record_index)) {
            continue;
        }
        if (field.syntax == FieldSyntax::reply) {
            parse_reply(record_index, field);
        } else {
            parse_grid_or_set_error(record_index, field, is_puzzle);
        }
    }
    for (std::size_t index = 0; options_.input.grade && batch.has_puzzles && index < batch.size;
         ++index) {
        check_attempt(index);
    }
    fields_.clear();
    field_bytes_.clear();
}

} // namespace cli
