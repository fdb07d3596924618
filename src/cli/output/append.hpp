// Concatenation for text that is written for every record, where `std::format` is too slow.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace cli {

inline void append_part(std::string& output, std::string_view text) { output += text; }

inline void append_part(std::string& output, char character) { output += character; }

void append_part(std::string& output, std::unsigned_integral auto number) {
    if (number < 10) { // the usual case: a row number, a column number or a digit
        output += static_cast<char>('0' + number);
        return;
    }
    std::array<char, 20> digits{};
    output.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

/// Appends strings, characters, and unsigned numbers in decimal.
void append_parts(std::string& output, const auto&... parts) { (append_part(output, parts), ...); }

} // namespace cli
