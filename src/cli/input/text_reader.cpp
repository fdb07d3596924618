#include "input/text_reader.hpp"

#include "sudoku/validator.hpp"
#include "text/assembler.hpp"
#include "text/characters.hpp"
#include "text/diagnostics.hpp"
#include "text/names.hpp"

#include <format>
#include <ranges>

namespace cli {
namespace {

/// `read_line` consumes parsed lines that belong to no record once they exceed this total size.
constexpr std::size_t max_unconsumed_size = std::size_t{64} << 10U;
constexpr std::size_t max_numbered_title_word_count = 16;

/// A title that requires a grid below it, such as a numbered title, until that grid is read.
struct PendingTitle {
    std::string text;
    Position position;
    bool is_error_at_eof; ///< if false, the title is not reported at the end of the file
};

/// A puzzle's block, and the file offset at which its `--select` output starts.
struct PendingPuzzle {
    Block block;
    std::size_t text_begin;
};

/// Converts lines to `records`. `Block` offsets are file offsets, so they remain valid after
/// `consume_bytes`.
class TextReader {
public:
    explicit TextReader(InputBuffer& input) : input_(input) {}

    /// Reads one line, and appends the records that it completes. Returns false at the end.
    bool read_line() {
        if (next_line_offset_ > max_unconsumed_size && !assembler_.has_pending_lines() &&
            !pending_puzzle_) {
            input_.consume_bytes(std::exchange(next_line_offset_, 0));
            is_previous_record_multiline_.reset();
        }
        const LineSpan line = input_.read_line(next_line_offset_);
        next_line_offset_ = line.next;
        if (base_offset_ != input_.get_file_offset()) {
            base_offset_ = input_.get_file_offset();
            cursor_ = PositionCursor(input_.get_position());
        }
        assembler_.add_line(
            line.get_text(input_.get_bytes()),
            {base_offset_ + line.begin, base_offset_ + line.end, base_offset_ + line.next});
        const auto have_same_begin_offset = [](const Block& left, const Block& right) {
            return left.begin == right.begin;
        };
        for (const std::span<const Block> blocks :
             std::views::chunk_by(assembler_.blocks, have_same_begin_offset)) {
            if (blocks[0].kind == BlockKind::words) {
                handle_words_block(blocks[0]);
            } else {
                add_grids(blocks);
            }
        }
        assembler_.blocks.clear();
        if (line.is_eof()) {
            finish_file();
        }
        if (!records.empty()) {
            consume_record_bytes();
        }
        return !line.is_eof();
    }

    std::vector<RecordOrError> records;
    std::optional<RecordError> file_error; ///< follows `records`, and ends the file

private:
    /// Returns the bytes between two file offsets, without any that have been consumed.
    [[nodiscard]] std::string_view get_text(std::size_t begin, std::size_t end) const {
        begin = std::max(begin, base_offset_);
        return input_.get_bytes().substr(begin - base_offset_, std::max(begin, end) - begin);
    }

    Position get_position(std::size_t file_offset) {
        return cursor_.get_position(input_.get_bytes(),
                                    std::max(file_offset, base_offset_) - base_offset_);
    }

    void add_result(RecordOrError result) {
        if (!file_error) {
            records.push_back(std::move(result));
        }
        has_records_ = true;
    }

    void add_error(std::string message, Position position, bool ends_file = false) {
        if (ends_file && !file_error) {
            file_error = {message, position};
        }
        add_result(std::unexpected<RecordError>({std::move(message), position}));
    }

    /// Consumes the input up to `record_end_`. May set the last record's `layout_sample`: the bytes
    /// from which the fast path infers the byte pattern of later records.
    void consume_record_bytes() {
        RecordOrError& last = records.back();
        const std::string_view bytes = input_.get_bytes().substr(0, next_line_offset_);
        const bool is_at_record_end = last && record_end_ == base_offset_ + next_line_offset_ &&
                                      !pending_puzzle_ && !assembler_.has_pending_lines();
        // Use `bytes` as a sample only directly after a record with the same `is_multiline`.
        // Otherwise `bytes` may include lines that are valid only before the first record.
        if (is_at_record_end && records.size() == 1 &&
            is_previous_record_multiline_ == last->is_multiline && bytes.ends_with('\n')) {
            last->layout_sample = bytes;
        }
        is_previous_record_multiline_ =
            is_at_record_end ? std::optional(last->is_multiline) : std::nullopt;
        if (record_end_ > base_offset_) {
            input_.consume_bytes(record_end_ - base_offset_, get_position(record_end_));
            next_line_offset_ -= record_end_ - base_offset_;
        }
    }

    void handle_words_block(const Block& block) {
        const std::string_view text = trim_spaces(get_text(block.begin, block.end));
        const Position position = get_position(block.begin);
        // A closing tag is markup, except `</s>`, which is a language model's end-of-text token.
        const bool is_markup = is_code_fence(text) || (text.starts_with("</") && text != "</s>");
        const bool is_short_numeric_line =
            text.size() < sudoku::side &&
            text.find_first_not_of("0123456789 ") == std::string_view::npos;
        title_line_offset_ =
            is_markup || is_short_numeric_line ? std::nullopt : std::optional(block.begin);
        if (is_markup) {
            return;
        }
        if (!has_records_ && last_title_.empty() && is_digit_sequence(text)) {
            declared_record_count_ = parse_number<std::uint64_t>(text).value_or(0);
        }
        add_title_or_error(text, position);
    }

    /// Stores `text` as a title. Adds an error record instead if `text` is a no-answer message, or
    /// follows a one-line grid and is not in the form of a title.
    void add_title_or_error(std::string_view text, Position position) {
        const ShortTitle title = parse_short_title(text);
        const NameClass name_class = classify_title(text);
        const bool is_seen_title_word = std::ranges::contains(numbered_title_words_, title.word);
        const bool is_known_title = is_seen_title_word || is_title_word(title.word) ||
                                    (text.ends_with(':') && name_class != NameClass::none);
        if (is_no_answer_message(text) || (is_after_one_line_grid_ && !is_known_title)) {
            title_line_offset_.reset();
            return add_missing_grid_error(
                std::format("found {} where a grid should be", quote_text(text)), position);
        }
        const bool starts_next_pair =
            name_class == NameClass::puzzle && pending_puzzle_ && title_class_ == NameClass::answer;
        if (pending_title_ && (starts_next_pair || is_after_one_line_grid_ ||
                               (is_seen_title_word && is_next_title_in_series(title)))) {
            report_title_without_grid();
        }
        if (name_class == NameClass::puzzle) {
            flush_pending_puzzle();
        }
        if (!title.number.empty() && !is_seen_title_word &&
            numbered_title_words_.size() < max_numbered_title_word_count) {
            numbered_title_words_.emplace_back(title.word);
        }
        last_title_ = text.substr(0, 100);
        title_class_ = name_class != NameClass::none ? name_class : title_class_;
        if (is_after_one_line_grid_ || (!title.number.empty() && !pending_title_) ||
            (pending_puzzle_ && name_class == NameClass::answer && is_known_title)) {
            pending_title_ = {last_title_, position,
                              title.number.empty() || is_seen_title_word ||
                                  is_after_one_line_grid_};
        }
    }

    /// Returns true if `title` has the word of `pending_title_`, and a different number.
    [[nodiscard]] bool is_next_title_in_series(ShortTitle title) const {
        const auto [word, number] = parse_short_title(pending_title_->text);
        return !title.number.empty() && title.word == word && title.number != number;
    }

    /// Adds an error record for a missing grid, and discards `pending_puzzle_` and the titles.
    void add_missing_grid_error(std::string message, Position position) {
        add_error(std::move(message), position);
        pending_puzzle_.reset();
        pending_title_.reset();
        title_class_ = NameClass::none;
    }

    void report_title_without_grid() {
        add_missing_grid_error(
            std::format("the title {} has no grid", quote_text(pending_title_->text)),
            pending_title_->position);
    }

    [[nodiscard]] NameClass classify_label(const Block& block) const {
        return block.label_end > block.label_begin
                   ? classify_title(get_text(block.label_begin, block.label_end))
                   : NameClass::none;
    }

    /// `blocks` are one grid or malformed grid, or several grids on one line.
    void add_grids(std::span<const Block> blocks) {
        const Block& first = blocks[0];
        if (pending_title_ && is_next_title_in_series(parse_short_title(
                                  get_text(first.label_begin, first.label_end)))) {
            report_title_without_grid();
        }
        const std::size_t text_begin = first.is_multiline
                                           ? title_line_offset_.value_or(first.border_begin)
                                           : first.border_begin;
        const NameClass label_class = classify_label(first);
        const NameClass name_class = label_class != NameClass::none ? label_class : title_class_;
        const bool follows_puzzle =
            std::exchange(is_after_puzzle_, name_class == NameClass::puzzle);
        title_line_offset_.reset();
        pending_title_.reset();
        title_class_ = NameClass::none;
        if (blocks.size() == 1 && name_class == NameClass::answer && pending_puzzle_) {
            return flush_pending_puzzle(&first);
        }
        flush_pending_puzzle();
        if (blocks.size() > 2) {
            add_error(
                std::format("found {} grids on one line: choose with --columns", blocks.size()),
                get_position(first.begin));
        } else if (blocks.size() == 2) {
            const bool is_answer_first =
                label_class == NameClass::answer && classify_label(blocks[1]) == NameClass::puzzle;
            add_record(blocks[is_answer_first ? 1 : 0], &blocks[is_answer_first ? 0 : 1],
                       text_begin);
        } else if (name_class == NameClass::puzzle && has_pairs_ != false) {
            pending_puzzle_ = {first, text_begin};
        } else {
            // If `has_pairs_` is false, the preceding puzzle was added as a single grid. Pass its
            // answer as both grids, so that `add_record` reports an unexpected pair.
            add_record(first, name_class == NameClass::answer && follows_puzzle ? &first : nullptr,
                       text_begin);
        }
        is_after_one_line_grid_ =
            !first.is_multiline || (is_after_one_line_grid_ && first.kind != BlockKind::grid);
    }

    void flush_pending_puzzle(const Block* answer = nullptr) {
        if (pending_puzzle_) {
            add_record(pending_puzzle_->block, answer, pending_puzzle_->text_begin);
            pending_puzzle_.reset();
        }
    }

    /// Adds the grid `first`, or if `answer` is not null, the pair of `first` and `answer`.
    void add_record(const Block& first, const Block* answer, std::size_t text_begin) {
        const bool is_pair = answer != nullptr;
        const Block& last = is_pair ? *answer : first;
        record_end_ = last.end;
        if (const Block& block = first.has_error() ? first : last; block.has_error()) {
            // After malformed rows, the start of the next grid is unknown.
            const bool is_file_error = block.is_multiline && (!is_after_one_line_grid_ ||
                                                              block.kind == BlockKind::malformed);
            return add_error(block.error.message, get_position(block.error.offset), is_file_error);
        }
        const Position position = get_position(first.begin);
        if (!has_pairs_.has_value() && is_pair && sudoku::is_full(first.grid) &&
            !sudoku::is_full(last.grid)) {
            return add_error("the puzzle is full and its answer is not: if the answer comes first, "
                             "give the fields with --columns",
                             position, /*ends_file=*/true);
        }
        if (has_pairs_.value_or(is_pair) != is_pair) {
            return add_error(
                is_pair ? "found a puzzle and an answer, where earlier records are one grid"
                        : "found one grid, where earlier records are a puzzle and an answer",
                position);
        }
        has_pairs_ = is_pair;
        is_after_one_line_grid_ = !last.is_multiline;
        if (first.is_multiline) {
            declared_record_count_.reset(); // the leading integer may be the grid size, 9
        }
        add_result(Record{.line = position.line,
                          .text = get_text(text_begin, last.end),
                          .has_puzzle = is_pair,
                          .puzzle = first.grid,
                          .answer = Answer{AnswerKind::grid, last.grid},
                          .is_multiline = first.is_multiline,
                          .declared_record_count = declared_record_count_});
    }

    void finish_file() {
        if (pending_title_ && pending_title_->is_error_at_eof) {
            report_title_without_grid();
        }
        flush_pending_puzzle();
        if (!has_records_) {
            add_error("found no grid" + describe_unsupported_grid_size(last_title_), {1},
                      /*ends_file=*/true);
        }
    }

    InputBuffer& input_;
    GridAssembler assembler_{Strictness::strict};
    PositionCursor cursor_{{1, 1}};
    std::size_t base_offset_ = 0;      ///< the file offset of the first byte that is not consumed
    std::size_t next_line_offset_ = 0; ///< the start of the next line, relative to `base_offset_`
    std::size_t record_end_ = 0;       ///< the file offset after the last record

    // The titles since the last grid:
    NameClass title_class_ = NameClass::none;
    std::optional<std::size_t> title_line_offset_; ///< the title that `--select` prints
    std::optional<PendingTitle> pending_title_;

    // The titles of the whole file:
    std::string last_title_; ///< truncated to 100 bytes
    /// The words of numbered titles, such as `Grid` from `Grid 1`.
    std::vector<std::string> numbered_title_words_;
    /// The expected record count, from an integer line before the first title and record.
    std::optional<std::uint64_t> declared_record_count_;

    // The earlier grids:
    bool has_records_ = false;
    std::optional<PendingPuzzle> pending_puzzle_; ///< a puzzle whose answer may follow
    std::optional<bool> has_pairs_;               ///< unset until the first valid record
    bool is_after_puzzle_ = false;                ///< the last grid's title or label names a puzzle
    bool is_after_one_line_grid_ = false;         ///< stays true until a well-formed multiline grid
    /// `is_multiline` of the previous record, if that was valid and ended at the last line read.
    std::optional<bool> is_previous_record_multiline_;
};

} // namespace

std::generator<const RecordOrError&> read_text_records(InputBuffer& input) {
    TextReader reader(input);
    for (bool has_more = true; has_more; reader.records.clear()) {
        has_more = reader.read_line();
        for (const RecordOrError& record : reader.records) {
            co_yield record;
        }
        if (reader.file_error) {
            throw RecordError{*reader.file_error};
        }
    }
}

} // namespace cli
