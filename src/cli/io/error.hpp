// Input errors, which make the exit status 2, and helpers for the wording of messages.

#pragma once

#include "io/append.hpp"
#include "io/escape.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace cli {

/// A position in a file. Lines and columns count from 1, columns in bytes.
struct Position {
    std::uint64_t line = 0; ///< 0 if the position is unknown
    std::uint64_t column = 1;
};

/// Input that cannot be read. A reader yields the error in place of a record if the next record can
/// still be found, and throws it otherwise.
struct RecordError {
    std::string message; ///< any input text in it is escaped (see io/escape.hpp)
    Position position{};
    std::string file_name{}; ///< set if the error is not in the current input file
};

/// A syntax error at a byte offset in the text that was parsed.
struct ParseError {
    std::string message;
    std::size_t offset = 0;
};

inline std::string format_message(const std::string& text) {
    return "sudoku-validator: " + text + '\n';
}

/// Returns `sudoku-validator: FILE:LINE:COLUMN: message` and a newline, without the parts that are
/// unknown. `error.file_name` overrides `file_name`.
inline std::string format_error(const RecordError& error, std::string_view file_name = {}) {
    std::string location = escape_file_name(error.file_name.empty() ? file_name : error.file_name);
    if (error.position.line != 0) {
        location +=
            ':' + std::to_string(error.position.line) + ':' + std::to_string(error.position.column);
    }
    return format_message(location + ": " + error.message);
}

/// Returns, for example, "1 row" or "8 rows".
inline std::string format_count(std::size_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// Returns `a`, `a and b` or `a, b and c` if `last_separator` is ` and `.
template <class Formatter = std::identity>
std::string format_list(const auto& items, std::string_view last_separator,
                        Formatter format_item = {}) {
    std::string text;
    for (std::size_t index = 0; const auto& item : items) {
        if (index++ > 0) {
            text += index == items.size() ? last_separator : ", ";
        }
        text += format_item(item);
    }
    return text;
}

} // namespace cli
