#include "text/field.hpp"

#include "sudoku/clues.hpp"
#include "sudoku/validator.hpp"
#include "text/assembler.hpp"
#include "text/characters.hpp"
#include "text/diagnostics.hpp"

namespace cli {
namespace {

bool is_partly_filled(const sudoku::Grid& grid) {
    return !sudoku::is_full(grid) && grid != sudoku::Grid{};
}

ParseError diagnose_missing_grid(std::string_view text) {
    for (const Block& block : assemble_blocks(text, Strictness::strict)) {
        if (block.has_error()) {
            return block.error;
        }
    }
    text = trim_spaces(text);
    return {concatenate("found ", text.empty() ? "an empty field" : quote_text(text),
                        " where a grid should be", describe_unsupported_grid_size(text))};
}

std::expected<std::optional<FieldGrid>, ParseError> parse_single_grid(std::string_view text,
                                                                      bool is_array) {
    std::optional<FieldGrid> grid;
    for (const Block& block : assemble_blocks(text, Strictness::strict)) {
        if (block.kind == BlockKind::malformed) {
            return std::unexpected(block.error);
        }
        if (const std::string_view item = trim_spaces(block.get_text(text));
            is_array && grid && block.kind != BlockKind::grid &&
            std::ranges::any_of(item, is_digit)) {
            return std::unexpected(
                ParseError{"found " + quote_text(item) + " after the ninth row", block.begin});
        }
        if (block.kind == BlockKind::grid &&
            std::exchange(grid, FieldGrid{block.grid, block.is_multiline})) {
            return std::unexpected(ParseError{"found a second grid in one field", block.begin});
        }
    }
    if (!grid) {
        return std::unexpected(diagnose_missing_grid(text));
    }
    return grid;
}

/// A well-formed or malformed grid in a prompt.
struct PromptBlock : Block {
    std::size_t message_index;
    bool is_format_example; ///< a few rows after a grid, which show the format of the answer

    [[nodiscard]] bool is_puzzle() const {
        return kind == BlockKind::grid && is_partly_filled(grid);
    }
};

std::vector<PromptBlock> find_prompt_blocks(std::string_view text) {
    constexpr std::size_t max_example_cell_count = 4 * sudoku::side;
    std::vector<PromptBlock> blocks;
    for (std::size_t message_index = 0;
         const Block& block : assemble_blocks(text, Strictness::lenient)) {
        if (block.has_surplus_rows) {
            blocks.pop_back();
        }
        const bool is_format_example = block.is_multiline && !blocks.empty() &&
                                       block.parsed_cell_count <= max_example_cell_count;
        if (block.kind == BlockKind::words) {
            message_index += text[block.begin] == message_separator ? 1UZ : 0UZ;
        } else if (block.kind != BlockKind::fragment) {
            blocks.push_back({block, message_index, is_format_example});
        }
    }
    return blocks;
}

/// Returns true if `block`, one of `blocks`, is a *worked example*: a puzzle whose solution follows
/// in the same message.
bool is_worked_example(const PromptBlock& block, std::span<const PromptBlock> blocks) {
    return block.is_puzzle() && std::ranges::any_of(blocks, [&block](const PromptBlock& other) {
               return &other > &block && other.message_index == block.message_index &&
                      sudoku::keeps_clues(block.grid, other.grid) && sudoku::is_solved(other.grid);
           });
}

/// Returns the last puzzle that is neither a worked example nor a *board in progress*, which adds
/// digits to an earlier puzzle. Without such a puzzle, returns the last worked example, or else the
/// last well-formed grid, or else null.
const PromptBlock* find_puzzle(std::span<const PromptBlock> blocks) {
    const PromptBlock* result = nullptr;
    for (std::size_t index = blocks.size(); index-- > 0;) {
        const PromptBlock& block = blocks[index];
        const auto is_earlier_state = [&block](const PromptBlock& other) {
            return other.is_puzzle() && other.grid != block.grid &&
                   sudoku::keeps_clues(other.grid, block.grid);
        };
        if (!block.is_puzzle()) {
            result = result == nullptr && block.kind == BlockKind::grid ? &block : result;
        } else if (std::ranges::none_of(blocks.first(index), is_earlier_state)) {
            if (!is_worked_example(block, blocks)) {
                return &block;
            }
            result = result == nullptr || !result->is_puzzle() ? &block : result;
        }
    }
    return result;
}

std::expected<std::optional<FieldGrid>, ParseError> parse_prompt(std::string_view text,
                                                                 bool accepts_reference) {
    const std::vector<PromptBlock> blocks = find_prompt_blocks(text);
    const PromptBlock* const puzzle = find_puzzle(blocks);
    // A malformed grid may be the intended puzzle, unless another puzzle is more likely.
    const bool lacks_puzzle = puzzle == nullptr || is_worked_example(*puzzle, blocks);
    for (const PromptBlock& block : blocks) {
        if (block.has_error() && (lacks_puzzle || (&block > puzzle && !block.is_format_example))) {
            return std::unexpected(block.error);
        }
    }
    if (puzzle == nullptr && !describe_unsupported_grid_size(trim_spaces(text)).empty()) {
        return std::unexpected(diagnose_missing_grid(text));
    }
    const bool has_clues =
        puzzle != nullptr &&
        (puzzle->is_puzzle() || (accepts_reference && sudoku::is_full(puzzle->grid)));
    return has_clues ? std::optional(FieldGrid{puzzle->grid, puzzle->is_multiline}) : std::nullopt;
}

} // namespace

FieldSummary summarize_field(std::string_view text) {
    const std::string_view trimmed_text = trim_spaces(text);
    if (trimmed_text.empty()) {
        return {ContentKind::empty};
    }
    if (is_number_or_boolean(trimmed_text)) {
        return {ContentKind::number_or_boolean};
    }
    const std::vector<PromptBlock> blocks = find_prompt_blocks(text);
    const PromptBlock* const block = find_puzzle(blocks);
    if (block == nullptr) {
        return {blocks.empty() ? ContentKind::text : ContentKind::malformed_grid};
    }
    return {sudoku::is_full(block->grid) ? ContentKind::full_grid : ContentKind::unfinished_grid,
            block->grid, std::ranges::any_of(blocks, sudoku::is_full, &Block::grid)};
}

bool contains_grid(std::string_view text) {
    return text.size() >= sudoku::cell_count && summarize_field(text).has_grid();
}

bool is_number_or_boolean(std::string_view text) {
    constexpr std::size_t max_integer_text_length = 15; // 16 digits may be a 4x4 grid
    constexpr std::size_t max_float_text_length = 24;   // the longest round-trip form of a `double`
    return equals_any_ignoring_case(text, {"true", "false"}) ||
           (!text.empty() &&
            text.size() <=
                (is_digit_sequence(text) ? max_integer_text_length : max_float_text_length) &&
            !is_letter(text[0]) && parse_number<double>(text) &&
            !is_grid_in_scientific_notation(text));
}

FieldResult RawField::parse_grid() const {
    if (const auto cells = parse_digits_and_dots<sudoku::cell_count>(bytes)) { // the usual case
        return FieldGrid{*cells, false};
    }
    std::string storage;
    const std::string_view text = decode_field(bytes, encoding, storage);
    auto grid = syntax == FieldSyntax::grid
                    ? parse_single_grid(text, encoding == FieldEncoding::json_rows)
                    : parse_prompt(text, syntax == FieldSyntax::prompt_or_reference);
    if (grid && *grid && encoding == FieldEncoding::json_rows) {
        (*grid)->is_multiline = bytes.contains('\n'); // the decoded text always has several lines
    }
    return std::move(grid).transform_error(std::bind_front(&RawField::locate_error, this));
}

RecordError RawField::locate_error(ParseError error) const {
    const std::size_t offset = find_encoded_offset(bytes, encoding, error.offset);
    return {std::move(error.message), advance_position(position, bytes.substr(0, offset))};
}

} // namespace cli
