// Finds delimiters and line ends in text, and converts byte offsets to lines and columns.
#pragma once

#include "io/error.hpp"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace cli {

/// Returns the offset of the first of `delimiters` at or after `offset`, or `text.size()` if none
/// occurs. Returns `offset` if `offset` exceeds `text.size()`.
[[gnu::always_inline]] inline std::size_t find_any(std::string_view text, std::size_t offset,
                                                   auto... delimiters) {
#ifdef __SSE2__
    // NOLINTBEGIN(portability-simd-intrinsics)
    for (; offset + sizeof(__m128i) <= text.size(); offset += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&text[offset]));
        const int match_mask =
            _mm_movemask_epi8((_mm_cmpeq_epi8(bytes, _mm_set1_epi8(delimiters)) | ...));
        if (match_mask != 0) {
            return offset +
                   static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(match_mask)));
        }
    }
    // NOLINTEND(portability-simd-intrinsics)
#endif
    while (offset < text.size() && ((text[offset] != delimiters) && ...)) {
        ++offset;
    }
    return offset;
}

/// A line of a text, as offsets. Lines end in LF, CRLF or CR.
struct LineSpan {
    std::size_t begin = 0;
    std::size_t end = 0;  ///< the offset of the line terminator
    std::size_t next = 0; ///< the offset of the next line

    [[nodiscard]] std::string_view get_text(std::string_view text) const {
        return text.substr(begin, end - begin);
    }
    /// Returns true if the text has no more lines.
    [[nodiscard]] bool is_eof() const { return next == begin; }
};

/// Returns the line from `begin` to `end`, which is the offset of a terminator or `text.size()`.
inline LineSpan make_line_span(std::string_view text, std::size_t begin, std::size_t end) {
    const std::size_t terminator_size = text.substr(end).starts_with("\r\n") ? 2 : 1;
    return {begin, end, end == text.size() ? end : end + terminator_size};
}

/// Returns the line of `text` that starts at `offset`.
inline LineSpan find_line(std::string_view text, std::size_t offset) {
    return make_line_span(text, offset, find_any(text, offset, '\n', '\r'));
}

/// Returns the position after `text`, which starts at `position`.
inline Position advance_position(Position position, std::string_view text) {
    LineSpan line = find_line(text, 0);
    for (; line.end != line.next; line = find_line(text, line.next)) {
        position = {position.line + 1, 1};
    }
    return {position.line, position.column + (line.end - line.begin)};
}

/// Returns the position after a text that starts at `position`. `delta.line` is the number of line
/// terminators in the text, and `delta.column` is 1 plus the byte count of its last line.
inline Position add_position_delta(Position position, Position delta) {
    return {position.line + delta.line, delta.column + (delta.line == 0 ? position.column - 1 : 0)};
}

/// Converts offsets to positions, in linear time if the offsets ascend.
class PositionCursor {
public:
    explicit PositionCursor(Position start) : start_(start), position_(start) {}

    /// Returns the position of `text[offset]`. `text` must begin at the same byte in each call.
    Position get_position(std::string_view text, std::size_t offset) {
        if (offset < offset_) {
            *this = PositionCursor(start_);
        }
        position_ = advance_position(position_, text.substr(offset_, offset - offset_));
        offset_ = offset;
        return position_;
    }

private:
    Position start_;    ///< the position of `text[0]`
    Position position_; ///< the position of `text[offset_]`
    std::size_t offset_ = 0;
};

} // namespace cli
