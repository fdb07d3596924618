#include "grading/attempts.hpp"

#include "sudoku/cells.hpp"
#include "sudoku/validator.hpp"
#include "text/characters.hpp"
#include "text/field.hpp"
#include "text/names.hpp"

#include <cstring>

namespace cli {
namespace {

using sudoku::Grid;
using sudoku::side;
using sudoku::Unit;

constexpr std::size_t npos = std::string_view::npos;

struct Delimiters {
    std::string_view opening;
    std::string_view closing;
};

/// The delimiters of a model's reasoning, which is not graded.
constexpr auto reasoning_delimiters = std::to_array<Delimiters>({
    {"<think>", "</think>"},
    {"<thinking>", "</thinking>"},
    {"<seed:think>", "</seed:think>"},
    {"[THINK]", "[/THINK]"},                     // Mistral
    {"<|channel>thought", "<channel|>"},         // Gemma
    {"<|channel|>analysis", "<|channel|>final"}, // gpt-oss
});

/// Returns the size of gpt-oss's reasoning at the start of `text`, if that has lost its special
/// tokens.
std::size_t measure_stripped_reasoning(std::string_view text) {
    constexpr Delimiters stripped{"analysis", "assistantfinal"};
    if (!text.empty() && memmem(text.data(), text.size(), stripped.closing.data(),
                                stripped.closing.size()) != nullptr) { // much faster than `rfind`
        return text.rfind(stripped.closing) + stripped.closing.size();
    }
    const std::string_view start = trim_spaces(text).substr(0, stripped.opening.size() + 1);
    return start.starts_with(stripped.opening) && !start.ends_with(' ') && !start.ends_with(':')
               ? text.size()
               : 0;
}

/// Returns `text`, or a copy in `storage` with spaces in place of all reasoning. An unmatched
/// closing delimiter masks all preceding text. An unclosed opening one truncates the text, unless a
/// sentence merely mentions it.
std::string_view mask_reasoning(std::string_view text, std::string& storage) {
    const auto mask_range = [&](std::size_t begin, std::size_t end) {
        if (storage.empty()) {
            storage = text;
        }
        std::fill(&storage[begin], &storage[end], ' ');
    };
    std::size_t masked_prefix_size = measure_stripped_reasoning(text);
    if (masked_prefix_size != 0) {
        mask_range(0, masked_prefix_size);
    }
    std::size_t opening_offset = npos; // of the unclosed opening delimiter
    bool is_truncated = false;
    for (std::size_t offset = masked_prefix_size;
         (offset = find_any(text, offset, '<', '[')) < text.size(); ++offset) {
        for (const auto [opening, closing] : reasoning_delimiters) {
            if (!is_truncated && starts_with_ignoring_case(text.substr(offset), opening)) {
                const std::size_t previous = text.substr(0, offset).find_last_not_of(" \t");
                is_truncated = previous == npos || is_space(text[previous]) ||
                               text[previous] == '>' || opening[1] == '|';
                opening_offset = offset;
            } else if (starts_with_ignoring_case(text.substr(offset), closing)) {
                const std::size_t end = offset + closing.size();
                mask_range(opening_offset != npos ? opening_offset
                                                  : std::exchange(masked_prefix_size, end),
                           end);
                opening_offset = npos;
                is_truncated = false;
            }
        }
    }
    return (storage.empty() ? text : storage).substr(0, is_truncated ? opening_offset : npos);
}

/// Returns the contents of the `<answer>` elements, or all of `text` if none qualifies. An element
/// qualifies if it contains a grid, even a malformed one. A closed element also qualifies if its
/// content is not only dots and white space, and either no word follows `</answer>` or the content
/// is a message such as `No solution`. This excludes `use <answer>...</answer> tags`.
std::vector<std::string_view> find_answer_element_contents(std::string_view text) {
    constexpr std::string_view opening_tag = "<answer>";
    constexpr std::string_view closing_tag = "</answer>";
    std::vector<std::string_view> contents;
    for (std::size_t offset = text.find(opening_tag); offset != npos;) {
        const std::size_t begin = offset + opening_tag.size();
        offset = text.find(opening_tag, begin);
        const std::string_view rest = text.substr(begin, offset - begin);
        const std::string_view content = rest.substr(0, rest.find(closing_tag));
        const std::size_t offset_after_element =
            rest.find_first_not_of(" `", content.size() + closing_tag.size());
        const bool is_qualifying_closed_element =
            content.size() < rest.size() && content.find_first_not_of(". \t\r\n") != npos &&
            (offset_after_element == npos || !is_letter(rest[offset_after_element]) ||
             is_no_answer_message(content));
        if (is_qualifying_closed_element || summarize_field(content).is_grid_like()) {
            contents.push_back(content);
        }
    }
    return contents.empty() ? std::vector{text} : contents;
}

/// Returns the number of rows of `block` that equal a row, a column or a box of `grid`. `unit`
/// selects which.
std::size_t count_copied_units(const Block& block, const Grid& grid, Unit unit) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < side; ++index) {
        Row cells{};
        for (std::size_t position = 0; position < side; ++position) {
            cells[position] = grid[sudoku::get_cell_index(unit, index, position)];
        }
        for (std::size_t offset = 0; offset + side <= block.parsed_cell_count; offset += side) {
            count += std::memcmp(&block.grid[offset], cells.data(), side) == 0 ? 1UZ : 0UZ;
        }
    }
    return count;
}

/// The most rows of a grid that are a quotation, and not a new attempt.
constexpr std::size_t max_quoted_row_count = 4;

bool is_labelled_as_units(const Block& block, std::string_view title) {
    return block.has_row_labels ||
           (is_column_or_box_label(title) && std::ranges::none_of(title, is_digit));
}

/// Returns true if `block` is an attempt at `puzzle`, whatever precedes it: it keeps nine tenths of
/// the clues, which a list of columns or boxes does not, and cannot be a quotation or a self-check.
bool is_certain_attempt(const Block& block, std::string_view title, const Grid& puzzle) {
    const ClueScore score = score_clues(puzzle, block);
    return score.is_match() && 10 * score.kept_count >= 9 * score.clue_count &&
           (block.kind == BlockKind::grid ? block.grid != puzzle || sudoku::is_full(puzzle)
                                          : block.parsed_cell_count > max_quoted_row_count * side &&
                                                !is_labelled_as_units(block, title));
}

/// Returns true if `block`, below the line `title`, repeats `previous_grid` and so is not a new
/// attempt: it lists that grid's columns or boxes, has labelled rows, or is a copy of three or four
/// of its rows. A well-formed block that matches the puzzle is a new attempt, unless its rows are
/// copies of columns or boxes and it is not solved.
bool restates_previous_grid(const Block& block, std::string_view title, const Grid& previous_grid,
                            const MatchPredicate& matches_puzzle) {
    const auto count_copies =
        std::bind_front(count_copied_units, std::cref(block), std::cref(previous_grid));
    const std::size_t row_count = block.parsed_cell_count / side;
    const bool copies_columns_or_boxes =
        std::max(count_copies(Unit::column), count_copies(Unit::box)) >
        std::max(count_copies(Unit::row), row_count / 2);
    const bool lists_units = copies_columns_or_boxes || is_labelled_as_units(block, title);
    if (block.kind == BlockKind::malformed) {
        return lists_units || (block.is_multiline && row_count <= max_quoted_row_count &&
                               count_copies(Unit::row) >= row_count);
    }
    // If each box is written as a row, 27 cells keep their cell index, so `matches_puzzle` may be
    // true for such a block.
    return (copies_columns_or_boxes && !sudoku::is_solved(block.grid)) ||
           (lists_units && !matches_puzzle(block, previous_grid));
}

/// A well-formed or malformed grid, and the last line of words between it and the previous one.
struct TitledBlock {
    Block block;
    std::string_view title;
    bool is_certain; ///< see `is_certain_attempt`
};

/// Decides which of the consecutive grids of a text are attempts.
struct AttemptFilter {
    const MatchPredicate& matches_puzzle;
    std::optional<Grid> previous_grid{}; ///< the last well-formed attempt

    bool is_attempt(const Block& block, std::string_view title, bool is_certain = false) {
        const bool is_new = is_certain || !previous_grid ||
                            !restates_previous_grid(block, title, *previous_grid, matches_puzzle);
        previous_grid = is_new && block.kind == BlockKind::grid ? block.grid : previous_grid;
        return is_new;
    }
};

/// Returns the last line of `text` that `is_plain_prose` and ends before `offset`, or else an empty
/// span at the start.
LineSpan find_prose_line_before(std::string_view text, std::size_t offset) {
    for (std::size_t end = text.substr(0, offset).find_last_of("\r\n"); end != npos;) {
        std::size_t begin = end;
        while (begin > 0 && text[begin - 1] != '\n' && text[begin - 1] != '\r') {
            --begin;
        }
        if (const std::string_view line = text.substr(begin, end - begin);
            is_plain_prose(line, count_bytes(line))) {
            return make_line_span(text, begin, end);
        }
        end = begin - 1;
    }
    return {};
}

/// Returns the last grids of `text`, back to a certain attempt that is well-formed or the last, or
/// else all. Reads backward in parts that start at a line of prose. The first has `part_size` bytes
/// or more, and later ones grow.
std::vector<TitledBlock> find_last_grids(std::string_view text, const Grid* puzzle,
                                         std::size_t part_size) {
    std::vector<TitledBlock> grids; // in reverse order, until the end
    bool is_complete = false;
    for (LineSpan start{text.size(), text.size(), text.size()}; !is_complete;
         part_size += part_size / 2) {
        const std::size_t end = start.next; // a message may quote the line after a grid
        start = find_prose_line_before(text, start.begin - std::min(start.begin, part_size));
        is_complete = start.begin == 0;
        const auto later_grid_count = std::ssize(grids);
        for (std::string_view title; const Block& block : assemble_blocks(
                                         text.substr(0, end), Strictness::lenient, start.begin)) {
            if (block.kind == BlockKind::words) {
                title = block.get_text(text);
            } else if (block.kind != BlockKind::fragment) {
                const bool is_certain =
                    puzzle != nullptr && is_certain_attempt(block, title, *puzzle);
                grids.emplace_back(block, std::exchange(title, {}), is_certain);
                is_complete = is_complete || (is_certain && block.kind == BlockKind::grid);
            }
        }
        std::reverse(grids.begin() + later_grid_count, grids.end());
        is_complete = is_complete || (!grids.empty() && grids[0].is_certain);
    }
    std::ranges::reverse(grids);
    return grids;
}

} // namespace

ClueScore score_clues(const Grid& puzzle, const Block& attempt) {
    std::uint8_t kept_count = 0; // 8-bit counters let the compiler vectorise the loop well
    std::uint8_t clue_count = 0;
    for (std::size_t cell = 0; cell < attempt.parsed_cell_count; ++cell) {
        const std::uint8_t is_clue = puzzle[cell] != sudoku::empty_cell ? 1 : 0;
        clue_count += is_clue;
        kept_count += puzzle[cell] == attempt.grid[cell] ? is_clue : std::uint8_t{0};
    }
    return {kept_count, clue_count};
}

std::generator<const Block&> find_attempts(std::string_view text, MatchPredicate matches_puzzle) {
    std::string storage;
    text = mask_reasoning(text, storage);
    for (const std::string_view content : find_answer_element_contents(text)) {
        const std::size_t begin = get_offset(text, content);
        AttemptFilter filter{matches_puzzle};
        for (std::string_view title;
             const Block& block :
             assemble_blocks(text.substr(0, begin + content.size()), Strictness::lenient, begin)) {
            title = block.kind == BlockKind::words ? block.get_text(text) : title;
            if (block.kind == BlockKind::words
                    ? is_no_answer_message(title)
                    : block.kind != BlockKind::fragment &&
                          filter.is_attempt(block, std::exchange(title, {}))) {
                co_yield block;
            }
        }
    }
}

Answer make_answer(const Block& attempt) {
    return {attempt.kind == BlockKind::grid ? AnswerKind::grid : AnswerKind::broken, attempt.grid,
            attempt.error.message, attempt.begin};
}

Answer find_last_attempt(std::string_view text, const Grid* puzzle, std::size_t part_size) {
    const auto is_puzzle_copy = [puzzle](const Grid& grid) {
        return puzzle != nullptr && grid == *puzzle && !sudoku::is_full(grid);
    };
    if (const auto grid = parse_digits_and_dots<sudoku::cell_count>(text);
        grid && !is_puzzle_copy(*grid)) {
        return {AnswerKind::grid, *grid};
    }
    const MatchPredicate matches_puzzle = [puzzle](const Block& attempt,
                                                   const Grid& previous_grid) {
        return score_clues(puzzle != nullptr ? *puzzle : previous_grid, attempt).is_match();
    };
    std::string storage;
    text = mask_reasoning(text, storage);
    const std::string_view content = find_answer_element_contents(text).back();
    Answer answer;
    AttemptFilter filter{matches_puzzle};
    for (const auto& [block, title, is_certain] : find_last_grids(content, puzzle, part_size)) {
        if (filter.is_attempt(block, title, is_certain) &&
            (block.kind == BlockKind::malformed || !is_puzzle_copy(block.grid))) {
            answer = make_answer(block);
            answer.offset += get_offset(text, content);
        }
    }
    if (answer.kind == AnswerKind::none && puzzle != nullptr && claims_no_solution(content)) {
        answer.kind = AnswerKind::no_solution;
    }
    return answer;
}

} // namespace cli
