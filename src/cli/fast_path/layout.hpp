// A *layout* is the byte pattern of a record, inferred from a record that was parsed. Each byte
// is a cell, a literal that later records must repeat, or part of a wildcard:
//
//   {"id": 17, "grid": "3754...751"}
//   LLLLLLLWWLLLLLLLLLLLCCCCCCCCCCLL     L: literal    W: wildcard    C: cell
//   [seg. 0] [      segment 1      ]
#pragma once

#include "input/json.hpp"
#include "input/record.hpp"
#include "text/names.hpp"

namespace cli {

/// Bytes whose value and size may differ between records: a field that is shorter than 81 bytes and
/// is neither the puzzle nor the answer, or a number in a title such as `Grid 12`.
struct Wildcard {
    char delimiter = 0; ///< the field delimiter of a table; 0 for JSON and titles
    char quote = 0;     ///< the byte that may enclose the field; 0 if the field must be unquoted
    std::uint8_t max_digit_count = 0; ///< nonzero for the digits of a title
};

/// Consecutive literals and cells.
struct Segment {
    std::size_t size = 0;
    std::optional<Wildcard> wildcard; ///< follows every segment but the last
};

struct LiteralByte {
    std::uint32_t offset;
    std::uint8_t byte;
};

/// Each cell or literal offset is relative to the concatenated segments, without the wildcards.
struct Layout {
    using CellOffsets = std::array<std::uint32_t, sudoku::cell_count>;

    std::vector<Segment> segments;
    std::vector<LiteralByte> literals;
    CellOffsets grid_cell_offsets{}; ///< the cells of the answer, or of the record's only grid
    std::optional<CellOffsets> puzzle_cell_offsets;
    std::size_t size = 0;       ///< the total size of the segments
    std::size_t line_count = 0; ///< the number of line terminators outside wildcards
    /// The number of lines between the end of the previous record and `Record::line`.
    std::size_t leading_line_count = 0;
    /// The offset of `Record::text` in a record; `std::nullopt` if a wildcard precedes that text.
    std::optional<std::size_t> text_offset;
    bool is_multiline = false; ///< the puzzle, or the only grid, spans several lines

    /// Returns an upper bound on the size of a record, including its wildcards.
    [[nodiscard]] std::size_t get_max_size() const {
        return size + sudoku::cell_count * (segments.size() - 1);
    }
};

/// Returns the offset after the wildcard at `offset`, or `npos` if the bytes there are not a valid
/// value of `wildcard`. Sets `has_line_end` if a quoted table field contains a line end.
[[gnu::always_inline]] inline std::size_t skip_wildcard(std::string_view bytes, std::size_t offset,
                                                        Wildcard wildcard, bool& has_line_end) {
    const auto [delimiter, quote, max_digit_count] = wildcard;
    if (max_digit_count != 0) {
        const std::size_t size =
            bytes.substr(offset, max_digit_count + 1U).find_first_not_of("0123456789");
        return size == 0 || size == std::string_view::npos ? std::string_view::npos : offset + size;
    }
    std::size_t end = offset;
    if (quote == 0 || !bytes.substr(offset).starts_with(quote)) {
        end = delimiter != 0 ? find_any(bytes, offset, delimiter, quote, '\n', '\r')
                             : skip_json_number_or_literal(bytes, offset);
    } else if (delimiter == 0) {
        end = find_any(bytes, offset + 1, quote, '\\', '\n', '\r');
        end = bytes.substr(end).starts_with(quote) ? end + 1 : bytes.size();
    } else {
        while (end < bytes.size() && bytes[end] == quote) { // a doubled quote continues the field
            end = find_any(bytes, end + 1, quote) + 1;
        }
        has_line_end |= find_line(bytes, offset).end < end;
    }
    const bool is_valid =
        end < bytes.size() && end - offset < sudoku::cell_count &&
        (delimiter == 0 ? end != offset : !may_start_comment_or_code_fence(bytes[offset]));
    return is_valid ? end : std::string_view::npos;
}

/// Infers a layout from the bytes `record.layout_sample`. `end_position` is the file position after
/// those bytes. Returns `std::nullopt` if no layout describes the record, for example if a cell is
/// not `0-9` or `.`.
std::optional<Layout> infer_layout(const Record& record, Position end_position);

} // namespace cli
