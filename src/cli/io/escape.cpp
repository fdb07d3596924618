#include "io/escape.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>

namespace cli {
namespace {

constexpr std::size_t max_quoted_size = 24;
constexpr std::size_t max_printed_file_name_size = 255;

struct CodePoint {
    char32_t value = U'\N{REPLACEMENT CHARACTER}';
    std::size_t byte_count = 1;
    bool is_valid = false;
};

/// Decodes the first UTF-8 sequence of `text`, which must not be empty. The C library's decoders
/// need a locale, whose loading would slow start-up.
CodePoint decode_utf8(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto byte_count = static_cast<std::size_t>(std::countl_one(lead));
    if (byte_count == 0) {
        return {lead, 1, true};
    }
    if (byte_count == 1 || byte_count > 4 || byte_count > text.size()) {
        return {};
    }
    char32_t value = lead & (0x7FU >> byte_count);
    for (const char byte : text.substr(1, byte_count - 1)) {
        const auto bits = static_cast<unsigned char>(byte);
        if (std::countl_one(bits) != 1) {
            return {};
        }
        value = value << 6U | (bits & 0x3FU);
    }
    // The smallest code points that need 2, 3 and 4 bytes. Overlong sequences are invalid.
    constexpr std::array<char32_t, 3> min_values{0x80, 0x800, 0x10000};
    const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < min_values[byte_count - 2] || value > 0x10FFFF || is_surrogate) {
        return {};
    }
    return {value, byte_count, true};
}

/// Returns true for C0 and C1 controls, DEL, U+2028, U+2029 and the bidirectional embedding,
/// override and isolate codes.
bool is_control(char32_t value) {
    return value < 0x20 || (value >= 0x7F && value <= 0x9F) ||
           (value >= 0x2028 && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
}

std::string format_hex(unsigned value, std::size_t digit_count) {
    std::array<char, 5> digits{}; // a leading 1 keeps the zeros
    std::to_chars(digits.begin(), digits.end(), value | 1U << (4 * digit_count), 16);
    return {&digits[1], digit_count};
}

enum class EscapeFormat : std::uint8_t { terminal, json };

/// Escapes the characters that start in the first `max_size` bytes. Appends `...` if more remain.
std::string escape_and_truncate(std::string_view text, EscapeFormat format, std::size_t max_size) {
    std::string escaped;
    std::size_t offset = 0;
    while (offset < std::min(text.size(), max_size)) {
        const auto [value, byte_count, is_valid] = decode_utf8(text.substr(offset));
        const std::string_view bytes = text.substr(offset, byte_count);
        if (is_valid && !is_control(value)) {
            if (format == EscapeFormat::json && (value == '"' || value == '\\')) {
                escaped += '\\';
            }
            escaped += bytes;
        } else if (format == EscapeFormat::json) {
            escaped += "\\u" + format_hex(value, 4);
        } else {
            for (const char byte : bytes) {
                escaped += "\\x" + format_hex(static_cast<unsigned char>(byte), 2);
            }
        }
        offset += byte_count;
    }
    if (offset < text.size()) {
        escaped += "...";
    }
    return escaped;
}

} // namespace

std::string escape_text(std::string_view text) {
    return escape_and_truncate(text, EscapeFormat::terminal, text.size());
}

std::string quote_text(std::string_view text) {
    return '\'' + escape_and_truncate(text, EscapeFormat::terminal, max_quoted_size) + '\'';
}

std::string escape_file_name(std::string_view name) {
    if (name.size() <= max_printed_file_name_size) {
        return escape_text(name);
    }
    return "..." + escape_text(name.substr(name.size() - max_printed_file_name_size));
}

std::string quote_json(std::string_view text) {
    return '"' + escape_and_truncate(text, EscapeFormat::json, text.size()) + '"';
}

} // namespace cli
