// ASCII character classes and small string operations, independent of the locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>

namespace cli {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr char to_lower(char byte) {
    return is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
}
constexpr bool is_letter(char byte) { return to_lower(byte) >= 'a' && to_lower(byte) <= 'z'; }
/// Includes Ctrl-Z, with which DOS ends a file.
constexpr bool is_space(char byte) {
    return byte == ' ' || byte == '\x1a' || (byte >= '\t' && byte <= '\r');
}
constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Returns true if `text` is one or more digits.
constexpr bool is_digit_sequence(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

constexpr std::string_view remove_final_digits(std::string_view text) {
    return text.substr(0, text.find_last_not_of("0123456789") + 1);
}

constexpr bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, to_lower, to_lower);
}

/// `prefix` must not be empty.
constexpr bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
    return text.size() >= prefix.size() && to_lower(text[0]) == to_lower(prefix[0]) &&
           equals_ignoring_case(text.substr(0, prefix.size()), prefix);
}

/// Returns true if `word` is one of `words`, ignoring letter case. The loop is inlined and
/// unrolled, so that the compiler compares sizes and first letters with constants.
[[gnu::always_inline]] constexpr bool
equals_any_ignoring_case(std::string_view word, std::initializer_list<std::string_view> words) {
    bool is_found = false;
#pragma GCC unroll 16
    for (const std::string_view other : words) {
        is_found =
            is_found || (word.size() == other.size() && to_lower(word[0]) == to_lower(other[0]) &&
                         equals_ignoring_case(word, other));
    }
    return is_found;
}

constexpr std::size_t count_occurrences(std::string_view text, char target_byte) {
    unsigned count = 0; // vectorises better than the 64-bit counter of `std::count`
    for (const char byte : text) {
        count += static_cast<unsigned>(byte == target_byte);
    }
    return count;
}

/// Removes white space from both ends, and a byte order mark from the start.
constexpr std::string_view trim_spaces(std::string_view text) {
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// Returns the value if all of `text` is one number.
template <class Number> std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const char* const end = std::to_address(text.end());
    const auto result = std::from_chars(std::to_address(text.begin()), end, value);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

/// Returns the offset of `part`, which is a view into `text`.
inline std::size_t get_offset(std::string_view text, std::string_view part) {
    return static_cast<std::size_t>(part.data() - text.data());
}

} // namespace cli
