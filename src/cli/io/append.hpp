// Concatenates text and numbers. `std::format` is too slow for the output of each record, and would
// add a tenth to the build time.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace cli {

inline void append_part(std::string& output, std::string_view text) { output += text; }

inline void append_part(std::string& output, char character) { output += character; }

void append_part(std::string& output, std::integral auto number) {
    if (number < 10) { // the usual case: a row number, a column number or a digit
        output += static_cast<char>('0' + number);
        return;
    }
    std::array<char, 20> digits{};
    output.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

/// Appends strings, characters, and non-negative numbers in decimal.
void append_parts(std::string& output, const auto&... parts) { (append_part(output, parts), ...); }

std::string concatenate(const auto&... parts) {
    std::string text;
    append_parts(text, parts...);
    return text;
}

} // namespace cli
