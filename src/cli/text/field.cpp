#include "text/field.hpp"

#include "sudoku/validator.hpp"
#include "text/assembler.hpp"
#include "text/characters.hpp"
#include "text/diagnostics.hpp"

#include <format>

namespace cli {
namespace {

bool is_partly_filled(const sudoku::Grid& grid) {
    return !sudoku::is_full(grid) && grid != sudoku::Grid{};
}

ParseError diagnose_missing_grid(std::string_view text) {
    for (const Block& block : assemble_blocks(text, Strictness::lenient)) {
        if (block.has_error()) {
            return block.error;
        }
    }
    text = trim_spaces(text);
    return {std::format("found {} where a grid should be{}",
                        text.empty() ? "an empty field" : quote_text(text),
                        describe_unsupported_grid_size(text))};
}

std::expected<FieldGrid, ParseError> parse_single_grid(std::string_view text) {
    std::optional<FieldGrid> grid;
    for (const Block& block : assemble_blocks(text, Strictness::strict)) {
        if (block.kind == BlockKind::malformed) {
            return std::unexpected(block.error);
        }
        if (block.kind == BlockKind::grid &&
            std::exchange(grid, FieldGrid{block.grid, block.is_multiline})) {
            return std::unexpected(ParseError{"found a second grid in one field", block.begin});
        }
    }
    if (!grid) {
        return std::unexpected(diagnose_missing_grid(text));
    }
    return *grid;
}

struct PuzzleSearchResult {
    /// The last partly filled grid, or the last grid if none is partly filled.
    std::optional<FieldGrid> grid;
    /// The error of the first malformed grid after `grid`, or in the whole text if `grid` is unset.
    std::optional<ParseError> trailing_error;
};

PuzzleSearchResult find_puzzle_in_text(std::string_view text) {
    PuzzleSearchResult result;
    for (const Block& block : assemble_blocks(text, Strictness::lenient)) {
        if (block.kind == BlockKind::grid && (!result.grid || is_partly_filled(block.grid) ||
                                              !is_partly_filled(result.grid->cells))) {
            result = {FieldGrid{block.grid, block.is_multiline}, std::nullopt};
        } else if (block.kind == BlockKind::malformed && !result.trailing_error) {
            result.trailing_error = block.error;
            if (block.is_multiline && result.grid && block.grid == result.grid->cells) {
                result.grid.reset(); // `block` is `result.grid` followed by surplus rows
            }
        }
    }
    return result;
}

std::expected<FieldGrid, ParseError> parse_puzzle_in_free_form_text(std::string_view text) {
    const auto [grid, trailing_error] = find_puzzle_in_text(text);
    if (!grid || trailing_error) {
        return std::unexpected(grid ? *trailing_error : diagnose_missing_grid(text));
    }
    return *grid;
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
    const auto [grid, trailing_error] = find_puzzle_in_text(text);
    if (!grid) {
        return {trailing_error ? ContentKind::malformed_grid : ContentKind::text};
    }
    return {sudoku::is_full(grid->cells) ? ContentKind::full_grid : ContentKind::unfinished_grid,
            grid->cells};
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

std::expected<FieldGrid, ParseError> RawField::parse_grid(bool is_free_form) const {
    if (const auto cells = parse_digits_and_dots<sudoku::cell_count>(bytes)) { // the usual case
        return FieldGrid{*cells, false};
    }
    std::string storage;
    const std::string_view text = decode_field(bytes, encoding, storage);
    auto grid = is_free_form ? parse_puzzle_in_free_form_text(text) : parse_single_grid(text);
    if (grid && encoding == FieldEncoding::json_rows) {
        grid->is_multiline = bytes.contains('\n'); // the decoded text always has several lines
    }
    return grid;
}

RecordError RawField::locate_error(ParseError error) const {
    const std::size_t offset = find_encoded_offset(bytes, encoding, error.offset);
    return {std::move(error.message), advance_position(position, bytes.substr(0, offset))};
}

} // namespace cli
