// Input and usage errors, which make the exit status 2, and helpers for the wording of messages.
// This header omits <format>, which adds about 1 s of compile time per translation unit.
#pragma once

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

/// How much input an error makes unreadable, which determines whether the program continues.
enum class ErrorScope : std::uint8_t {
    record,     ///< `--keep-going` continues with the next record
    file,       ///< `--keep-going` continues with the next file
    submission, ///< under `--grade --puzzle`, the next file is graded even without `--keep-going`
    program,    ///< the program stops, even with `--keep-going`
};

/// An input or usage error. The record readers return an error of the scope `record` in
/// `Record::error`, and throw all others.
struct Error {
    std::string message; ///< any input text in it is escaped (see io/escape.hpp)
    Position position{};
    ErrorScope scope = ErrorScope::file;
    std::string file_name{}; ///< set if the error is not in the current input file
};

/// A syntax error at a byte offset in the text that was parsed.
struct ParseError {
    std::string message;
    std::size_t offset = 0;
};

/// Returns `sudoku-validator: FILE:LINE:COLUMN: message` and a newline, without the parts that are
/// unknown. `error.file_name` overrides `file_name`.
inline std::string format_error(const Error& error, std::string_view file_name = {}) {
    std::string location = escape_file_name(error.file_name.empty() ? file_name : error.file_name);
    if (error.position.line != 0) {
        location +=
            ':' + std::to_string(error.position.line) + ':' + std::to_string(error.position.column);
    }
    return "sudoku-validator: " + location + (location.empty() ? "" : ": ") + error.message + '\n';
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
