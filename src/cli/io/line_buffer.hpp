// Reads lines from an `InputBuffer`, and keeps them available by their file offsets.
#pragma once

#include "io/input_buffer.hpp"

namespace cli {

/// All offsets are file offsets. If no line is unconsumed, others may consume from the input.
class LineBuffer {
public:
    explicit LineBuffer(InputBuffer& input) : input_(input) {}

    LineSpan read_line() {
        const LineSpan line = input_.read_line(unconsumed_size_);
        const std::size_t base = input_.get_file_offset();
        unconsumed_size_ = line.next;
        line_end_count_ += line.end != line.next ? 1 : 0;
        return {base + line.begin, base + line.end, base + line.next};
    }

    /// Returns the lines that are read and not consumed.
    [[nodiscard]] std::string_view get_lines() const {
        return input_.get_bytes().substr(0, unconsumed_size_);
    }

    /// Returns the unconsumed bytes between two offsets.
    [[nodiscard]] std::string_view get_text(std::size_t begin, std::size_t end) const {
        return input_.get_bytes().substr(to_index(begin), std::max(to_index(begin), to_index(end)) -
                                                              to_index(begin));
    }

    Position get_position(std::size_t offset) {
        if (cursor_origin_ != input_.get_file_offset()) {
            cursor_origin_ = input_.get_file_offset();
            cursor_ = PositionCursor(input_.get_position());
        }
        return cursor_.get_position(input_.get_bytes(), to_index(offset));
    }

    /// Views of the consumed bytes stay valid until the next read.
    void consume_until(std::size_t offset) {
        const std::uint64_t first_line = input_.get_position().line;
        const bool is_after_all_lines =
            to_index(offset) == unconsumed_size_ && get_lines().ends_with('\n');
        const Position end =
            is_after_all_lines ? Position{first_line + line_end_count_, 1} : get_position(offset);
        line_end_count_ -= end.line - first_line;
        unconsumed_size_ -= to_index(offset);
        input_.consume_bytes(to_index(offset), end);
    }

private:
    [[nodiscard]] std::size_t to_index(std::size_t offset) const {
        return std::max<std::size_t>(offset, input_.get_file_offset()) - input_.get_file_offset();
    }

    InputBuffer& input_;
    std::size_t unconsumed_size_ = 0;
    std::uint64_t line_end_count_ = 0; ///< in `get_lines()`
    PositionCursor cursor_{{1, 1}};
    std::size_t cursor_origin_ = 0; ///< the offset at which `cursor_` starts
};

} // namespace cli
