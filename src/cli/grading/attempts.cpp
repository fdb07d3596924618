#include "grading/attempts.hpp"

#include "sudoku/cells.hpp"
#include "sudoku/validator.hpp"
#include "text/characters.hpp"
#include "text/field.hpp"
#include "text/names.hpp"

namespace cli {
namespace {

using sudoku::Grid;
using sudoku::side;
using sudoku::Unit;

constexpr std::size_t npos = std::string_view::npos;

/// Returns `text`, or a copy in `storage` with spaces in place of each `<think>` or `<thinking>`
/// element. An unmatched closing tag masks all preceding text. An unclosed opening tag truncates
/// the text if only white space precedes the tag on its line.
std::string_view mask_think_elements(std::string_view text, std::string& storage) {
    // The output of the model gpt-oss has the form `analysis<reasoning>assistantfinal<answer>`.
    constexpr std::string_view final_marker = "assistantfinal";
    const std::size_t marker_offset =
        text.starts_with("analysis") ? text.rfind(final_marker) : npos;
    std::size_t masked_prefix_size =
        marker_offset == npos ? 0 : marker_offset + final_marker.size();
    if (masked_prefix_size == 0 && !text.contains('<')) {
        return text;
    }
    storage.assign(masked_prefix_size, ' ').append(text.substr(masked_prefix_size));
    std::size_t opening_offset = npos; // the offset of the unclosed opening tag
    bool opening_starts_line = false;  // a tag inside a sentence does not truncate the text
    for (std::size_t offset = masked_prefix_size; (offset = text.find('<', offset)) != npos;
         ++offset) {
        const std::string_view tag = text.substr(offset, text.substr(offset, 11).find('>') + 1);
        if (equals_any_ignoring_case(tag, {"<think>", "<thinking>"}) && !opening_starts_line) {
            const std::size_t previous_nonblank_offset =
                text.substr(0, offset).find_last_not_of(" \t");
            opening_starts_line =
                previous_nonblank_offset == npos || is_space(text[previous_nonblank_offset]);
            opening_offset = offset;
        } else if (equals_any_ignoring_case(tag, {"</think>", "</thinking>"})) {
            const std::size_t end = offset + tag.size();
            const std::size_t begin =
                opening_offset != npos ? opening_offset : std::exchange(masked_prefix_size, end);
            std::fill(&storage[begin], &storage[end], ' ');
            opening_offset = npos;
            opening_starts_line = false;
        }
    }
    return std::string_view(storage).substr(0, opening_starts_line ? opening_offset : npos);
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
        for (std::size_t first_cell_index = 0; first_cell_index + side <= block.parsed_cell_count;
             first_cell_index += side) {
            count +=
                std::ranges::equal(std::span(block.grid).subspan(first_cell_index, side), cells)
                    ? 1UZ
                    : 0UZ;
        }
    }
    return count;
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
    const bool lists_units =
        copies_columns_or_boxes || block.has_row_labels ||
        (is_column_or_box_label(title) && std::ranges::none_of(title, is_digit));
    if (block.kind == BlockKind::malformed) {
        return lists_units ||
               (block.is_multiline && row_count <= 4 && count_copies(Unit::row) >= row_count);
    }
    // If each box is written as a row, 27 cells keep their cell index, so `matches_puzzle` may be
    // true for such a block.
    return (copies_columns_or_boxes && !sudoku::is_solved(block.grid)) ||
           (lists_units && !matches_puzzle(block, previous_grid));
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

std::generator<const Block&> find_attempts(std::string_view text, PuzzleCount puzzle_count,
                                           MatchPredicate matches_puzzle) {
    std::string storage;
    text = mask_think_elements(text, storage);
    const std::vector<std::string_view> contents = find_answer_element_contents(text);
    for (const std::string_view content :
         std::span(contents).last(puzzle_count == PuzzleCount::several ? contents.size() : 1)) {
        const std::size_t begin = get_offset(text, content);
        std::optional<Grid> previous_grid;
        std::string_view title; // the last line of words since the previous grid
        for (const Block& block :
             assemble_blocks(text.substr(0, begin + content.size()), Strictness::lenient, begin)) {
            if (block.kind == BlockKind::words) {
                title = text.substr(block.begin, block.end - block.begin);
                if (puzzle_count == PuzzleCount::several && is_no_answer_message(title)) {
                    co_yield block;
                }
            } else if (block.kind != BlockKind::fragment) {
                if (!previous_grid ||
                    !restates_previous_grid(block, title, *previous_grid, matches_puzzle)) {
                    previous_grid = block.kind == BlockKind::grid ? block.grid : previous_grid;
                    co_yield block;
                }
                title = {};
            }
        }
    }
}

Answer make_answer(const Block& attempt) {
    return {attempt.kind == BlockKind::grid ? AnswerKind::grid : AnswerKind::broken, attempt.grid,
            attempt.error.message, attempt.begin};
}

Answer find_last_attempt(std::string_view text, const Grid* puzzle) {
    const auto is_puzzle_copy = [puzzle](const Grid& grid) {
        return puzzle != nullptr && grid == *puzzle && !sudoku::is_full(grid);
    };
    if (const auto grid = parse_digits_and_dots<sudoku::cell_count>(text);
        grid && !is_puzzle_copy(*grid)) {
        return {AnswerKind::grid, *grid};
    }
    const auto matches_puzzle = [puzzle](const Block& attempt, const Grid& previous_grid) {
        return score_clues(puzzle != nullptr ? *puzzle : previous_grid, attempt).is_match();
    };
    Answer last_attempt;
    for (const Block& block : find_attempts(text, PuzzleCount::one, matches_puzzle)) {
        if (block.kind == BlockKind::malformed || !is_puzzle_copy(block.grid)) {
            last_attempt = make_answer(block);
        }
    }
    return last_attempt;
}

} // namespace cli
