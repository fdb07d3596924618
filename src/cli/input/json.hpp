// The JSON grammar: RFC 8259, with trailing commas, `NaN`, and Python's quotes and literals.
#pragma once

#include "input/document.hpp"
#include "io/input_buffer.hpp"

#include <expected>

namespace cli {

/// The parser accepts any sequence of these bytes as a number, except a lone `-`. Cell values are
/// validated later, by `tokenize_line`. Other numbers are never converted, so they need no
/// validation.
constexpr bool is_json_number_byte(char byte) {
    return (byte >= '0' && byte <= '9') || byte == '.' || byte == '-' || byte == '+' ||
           byte == 'e' || byte == 'E';
}

/// Returns the end offset of the number or literal at `offset`, or `offset` if there is none.
inline std::size_t skip_json_number_or_literal(std::string_view bytes, std::size_t offset) {
    std::size_t end = offset;
    while (end < bytes.size() && is_json_number_byte(bytes[end])) {
        ++end;
    }
    if (end - offset > 1 || (end != offset && bytes[offset] != '-')) {
        return end;
    }
    for (const std::string_view literal :
         {"null", "true", "false", "None", "True", "False", "NaN", "Infinity"}) {
        if (bytes.substr(end).starts_with(literal)) {
            return end + literal.size();
        }
    }
    return offset;
}

/// Parses the value at `offset` into `document`, and returns the offset of its end. An array of
/// cells or of rows becomes one node. On error, `document` keeps the nodes parsed so far.
std::expected<std::size_t, ParseError> parse_json(InputBuffer& input, std::size_t offset,
                                                  Document& document);

} // namespace cli
