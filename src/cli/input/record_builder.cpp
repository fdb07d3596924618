#include "input/record_builder.hpp"

#include "sudoku/validator.hpp"
#include "text/characters.hpp"
#include "text/diagnostics.hpp"

namespace cli {
namespace {

constexpr std::size_t max_numbered_title_word_count = 16;

/// Returns true if the two titles have the same word, and `next` has another number.
bool is_next_in_series(std::string_view title, std::string_view next) {
    const auto [word, number] = parse_short_title(title);
    const auto [next_word, next_number] = parse_short_title(next);
    return !next_number.empty() && next_word == word && next_number != number;
}

bool has_empty_line(std::string_view text) {
    for (LineSpan line; !(line = find_line(text, line.next)).is_eof();) {
        if (trim_spaces(line.get_text(text)).empty()) {
            return true;
        }
    }
    return false;
}

/// Returns true if `text` is a prefix of `grid_text`, except for the values of cells.
bool has_shape_of_prefix(std::string_view text, std::string_view grid_text) {
    const auto is_cell = [](char byte) { return is_digit(byte) || byte == '.'; };
    return std::ranges::equal(text, grid_text.substr(0, text.size()), [&](char left, char right) {
        return left == right || (is_cell(left) && is_cell(right));
    });
}

} // namespace

void RecordBuilder::add_blocks(std::span<const Block> blocks) {
    const Block& first = blocks[0];
    if (first.kind == BlockKind::words) {
        return add_words(first);
    }
    check_titles_above(first);
    add_grids(blocks);
    titles_ = {};
    const bool stays_among_lines = context_ == Context::among_one_line_grids && first.has_error();
    context_ = !first.is_multiline || stays_among_lines ? Context::among_one_line_grids
                                                        : Context::among_rows;
}

void RecordBuilder::finish_file() {
    if (titles_.unanswered && !titles_.may_end_file) {
        add_missing_grid(*titles_.unanswered, "the title ", " has no grid");
    }
    flush_pending_puzzle();
    if (context_ == Context::file_start) {
        const std::string& text = titles_.last.text;
        add_error({"found no grid" +
                       (text.empty() ? "" : ", only words such as " + quote_text(text)) +
                       describe_unsupported_grid_size(text),
                   {1}},
                  /*ends_file=*/true);
    }
}

void RecordBuilder::add_words(const Block& block) {
    const std::string_view text = trim_spaces(lines_.get_text(block.begin, block.end));
    // A closing tag is markup, except `</s>`, which is a language model's end-of-text token.
    if (is_code_fence(text) || (text.starts_with("</") && text != "</s>")) {
        return titles_.printed_offset.reset();
    }
    const bool is_count = text.size() < sudoku::side &&
                          text.find_first_not_of("0123456789 ") == std::string_view::npos;
    titles_.printed_offset = is_count ? std::nullopt : std::optional(block.begin);
    if (context_ == Context::file_start && titles_.last.text.empty()) {
        declared_record_count_ = parse_number<std::uint64_t>(text);
        titles_.first = {std::string(text), lines_.get_position(block.begin)};
    }
    if (titles_.name_class != NameClass::none &&
        has_empty_line(lines_.get_text(titles_.last_end, block.begin))) {
        titles_.name_class = NameClass::none;
    }
    titles_.last_end = block.end;
    add_title(text, lines_.get_position(block.begin));
}

void RecordBuilder::add_title(std::string_view text, Position position) {
    const auto [word, number] = parse_short_title(text);
    const NameClass name_class = classify_title(text);
    const bool is_seen_word = std::ranges::contains(numbered_title_words_, word);
    const bool is_known_title = is_seen_word || is_title_word(word) ||
                                (text.ends_with(':') && name_class != NameClass::none);
    const bool is_among_lines = context_ == Context::among_one_line_grids;
    if (is_no_answer_message(text) || (is_among_lines && !is_known_title)) {
        return add_missing_grid({std::string(text), position}, "found ", " where a grid should be");
    }
    const bool starts_next_pair = name_class == NameClass::puzzle && has_pending_puzzle() &&
                                  titles_.name_class == NameClass::answer;
    if (titles_.unanswered &&
        (starts_next_pair || is_among_lines ||
         (is_seen_word && is_next_in_series(titles_.unanswered->text, text)))) {
        add_missing_grid(*titles_.unanswered, "the title ", " has no grid");
    }
    if (name_class == NameClass::puzzle) {
        flush_pending_puzzle();
    }
    if (!number.empty() && !is_seen_word &&
        numbered_title_words_.size() < max_numbered_title_word_count) {
        numbered_title_words_.emplace_back(word);
    }
    titles_.last = {std::string(text), position};
    titles_.name_class = name_class != NameClass::none ? name_class : titles_.name_class;
    if (is_among_lines || (!number.empty() && !titles_.unanswered) ||
        (has_pending_puzzle() && name_class == NameClass::answer && is_known_title)) {
        titles_.unanswered = titles_.last;
        titles_.may_end_file = !number.empty() && !is_seen_word && !is_among_lines;
    }
}

/// Adds a record for `line`, which stands in place of a grid. If that is an error, its message
/// quotes the line between `prefix` and `suffix`.
void RecordBuilder::add_missing_grid(const Title& line, const char* prefix, const char* suffix) {
    const Block* const puzzle = has_pending_puzzle() ? &puzzle_ : nullptr;
    const bool is_claim =
        (puzzle != nullptr || options_.role == FileRole::answers) && claims_no_solution(line.text);
    if (is_claim || options_.has_free_form_answers()) {
        const std::size_t begin = titles_.printed_offset.value_or(titles_.last_end);
        add_record(puzzle, {.begin = begin, .end = titles_.last_end},
                   puzzle != nullptr ? puzzle_.border_begin : begin,
                   is_claim ? AnswerKind::no_solution : AnswerKind::none);
    } else {
        add_error({prefix + quote_text(line.text) + suffix, line.position});
    }
    context_ = std::max(context_, Context::among_rows);
    pair_state_ = PairState::none;
    titles_ = {.last_end = titles_.last_end};
}

/// Reports a title that has no grid, or is itself a truncated record, given the next `grid`.
void RecordBuilder::check_titles_above(const Block& grid) {
    const std::string_view label = get_label(grid);
    if (context_ == Context::file_start && !grid.is_multiline &&
        has_grid_fragment(titles_.last.text, label)) {
        declared_record_count_ = parse_record_count(titles_.last.text);
        if (!declared_record_count_) {
            add_missing_grid(titles_.last, "found ", " where a grid should be");
        }
    } else if (const Title& first = titles_.first;
               !first.text.empty() && label.empty() && !grid.has_error() &&
               has_grid_fragment(first.text) && !parse_record_count(first.text) &&
               has_shape_of_prefix(first.text,
                                   trim_spaces(lines_.get_text(grid.begin, grid.end)))) {
        add_missing_grid(first, "found ", ", which is a truncated grid");
    } else if (titles_.unanswered && !label.empty() &&
               (is_next_in_series(titles_.unanswered->text, label) ||
                titles_.unanswered->text.starts_with(label))) {
        add_missing_grid(*titles_.unanswered, "the title ", " has no grid");
    }
    if (grid.is_multiline) {
        declared_record_count_.reset(); // the number may be the grid size, 9
    }
}

void RecordBuilder::add_grids(std::span<const Block> blocks) {
    const Block& first = blocks[0];
    const std::size_t text_begin = first.is_multiline
                                       ? titles_.printed_offset.value_or(first.border_begin)
                                       : first.border_begin;
    const NameClass label_class = classify_title(get_label(first));
    const NameClass name_class = label_class != NameClass::none ? label_class : titles_.name_class;
    if (blocks.size() == 1 && name_class == NameClass::answer && pair_state_ != PairState::none) {
        // After `puzzle_emitted`, `add_record` reports an unexpected pair.
        const bool is_pending =
            std::exchange(pair_state_, PairState::none) == PairState::puzzle_pending;
        return add_record(is_pending ? &puzzle_ : &first, first, puzzle_.border_begin);
    }
    flush_pending_puzzle();
    pair_state_ = PairState::none;
    if (blocks.size() > 2) {
        add_error(
            {concatenate("found ", blocks.size(), " grids on one line: choose with --columns"),
             lines_.get_position(first.begin)});
    } else if (blocks.size() == 2) {
        const bool is_answer_first = label_class == NameClass::answer &&
                                     classify_title(get_label(blocks[1])) == NameClass::puzzle;
        add_record(&blocks[is_answer_first ? 1 : 0], blocks[is_answer_first ? 0 : 1], text_begin);
    } else if (name_class == NameClass::puzzle && has_pairs_ != false) {
        pair_state_ = PairState::puzzle_pending;
        puzzle_ = first;
        puzzle_.border_begin = text_begin;
    } else {
        pair_state_ = name_class == NameClass::puzzle ? PairState::puzzle_emitted : PairState::none;
        add_record(nullptr, first, text_begin);
    }
}

void RecordBuilder::flush_pending_puzzle() {
    if (has_pending_puzzle()) {
        pair_state_ = PairState::none;
        add_record(nullptr, puzzle_, puzzle_.border_begin);
    }
}

/// Adds the grid `last`, with `puzzle` unless that is null. If `kind` is set, `last` is words.
void RecordBuilder::add_record(const Block* puzzle, const Block& last, std::size_t text_begin,
                               std::optional<AnswerKind> kind) {
    const bool is_pair = puzzle != nullptr;
    const Block& first = is_pair ? *puzzle : last;
    record_end = last.end;
    if (const Block& block = first.has_error() ? first : last; block.has_error()) {
        // After malformed rows, the start of the next grid is unknown.
        const bool ends_file = block.is_multiline && (context_ != Context::among_one_line_grids ||
                                                      block.kind == BlockKind::malformed);
        if (ends_file || &block == puzzle || !options_.has_free_form_answers()) {
            return add_error({block.error.message, lines_.get_position(block.error.offset)},
                             ends_file);
        }
        kind = AnswerKind::broken;
    }
    const Position position = lines_.get_position(first.begin);
    if (!has_pairs_.has_value() && is_pair && sudoku::is_full(first.grid) &&
        !sudoku::is_full(last.grid)) {
        return add_error({"the puzzle is full and its answer is not: if the answer comes first, "
                          "give the fields with --columns",
                          position},
                         /*ends_file=*/true);
    }
    if (has_pairs_.value_or(is_pair) != is_pair) {
        return add_error({is_pair
                              ? "found a puzzle and an answer, where earlier records are one grid"
                              : "found one grid, where earlier records are a puzzle and an answer",
                          position});
    }
    has_pairs_ = is_pair;
    if (!file_error) {
        records.emplace_back(
            Record{.line = position.line,
                   .text = lines_.get_text(text_begin, last.end),
                   .has_puzzle = is_pair,
                   .puzzle = first.grid,
                   .answer = Answer{kind.value_or(AnswerKind::grid), last.grid, last.error.message},
                   .is_multiline = first.is_multiline,
                   .declared_record_count = declared_record_count_});
    }
}

void RecordBuilder::add_error(RecordError error, bool ends_file) {
    if (file_error) {
        return;
    }
    if (ends_file) {
        file_error = std::move(error);
    } else {
        records.emplace_back(std::unexpected(std::move(error)));
    }
}

std::string_view RecordBuilder::get_label(const Block& block) const {
    return lines_.get_text(block.label_begin, block.label_end);
}

} // namespace cli
