#include "text/encoding.hpp"

#include "io/scan.hpp"
#include "text/characters.hpp"

#include <cstring>

namespace cli {
namespace {

/// Reads `\uXXXX` from the start of `bytes`.
std::optional<char32_t> parse_code_unit(std::string_view bytes) {
    unsigned value = 0;
    const bool is_valid =
        bytes.size() >= 6 && bytes.starts_with("\\u") &&
        std::from_chars(&bytes[2], bytes.data() + 6, value, 16).ptr == bytes.data() + 6;
    return is_valid ? std::optional<char32_t>(value) : std::nullopt;
}

void write_utf8(char32_t code_point, char*& output) {
    const unsigned continuation_count = (code_point >= 0x80 ? 1U : 0U) +
                                        (code_point >= 0x800 ? 1 : 0) +
                                        (code_point >= 0x10000 ? 1 : 0);
    // The first byte of a multibyte sequence starts with one set bit per byte of the sequence.
    const unsigned lead_bits = continuation_count == 0 ? 0 : 0xFF80U >> continuation_count;
    *output++ = static_cast<char>(lead_bits | code_point >> (6 * continuation_count));
    for (unsigned index = continuation_count; index-- > 0;) {
        *output++ = static_cast<char>(0x80 | (code_point >> (6 * index) & 0x3F));
    }
}

/// Writes the value of the escape at the start of `bytes`, and returns the escape's size. A doubled
/// quote is an escape too.
std::size_t decode_escape(std::string_view bytes, char*& output) {
    if (const std::optional<char32_t> code_unit =
            bytes[1] == 'u' ? parse_code_unit(bytes) : std::nullopt) {
        const char32_t next_code_unit = parse_code_unit(bytes.substr(6)).value_or(0);
        // A high surrogate (D800-DBFF) and a low surrogate (DC00-DFFF) each hold ten bits.
        const bool is_surrogate_pair =
            (*code_unit & 0xFC00) == 0xD800 && (next_code_unit & 0xFC00) == 0xDC00;
        const char32_t pair_value =
            0x10000 + ((*code_unit & 0x3FF) << 10U) + (next_code_unit & 0x3FF);
        write_utf8(is_surrogate_pair ? pair_value : *code_unit, output);
        return is_surrogate_pair ? 12 : 6;
    }
    const std::size_t control_index =
        bytes[1] == 'n' ? 0 : std::string_view("nrtbf").find(bytes[1]);
    *output++ = control_index != std::string_view::npos ? "\n\r\t\b\f"[control_index] : bytes[1];
    return 2;
}

/// Decodes `bytes`, whose escapes start with the byte `escape`, until `output` has `max_size`
/// bytes. Returns the number of input bytes consumed.
std::size_t unescape_text(std::string_view bytes, char escape, std::string& output,
                          std::size_t max_size = std::string::npos) {
    constexpr std::size_t chunk_size = 32; // a copy of constant size needs no call
    std::size_t offset = 0;
    output.resize_and_overwrite(bytes.size(), [&](char* const data, std::size_t /*capacity*/) {
        std::size_t size = 0;
        while (offset < bytes.size() && size < max_size) {
            const std::string_view chunk =
                bytes.substr(offset, std::min(chunk_size, max_size - size));
            if (chunk.size() == chunk_size) {
                std::memcpy(data + size, chunk.data(), chunk_size);
            } else {
                chunk.copy(data + size, chunk.size());
            }
            const std::size_t plain_size = find_any(chunk, 0, escape);
            char* end = data + size + plain_size;
            offset += plain_size;
            offset += plain_size < chunk.size() ? decode_escape(bytes.substr(offset), end) : 0;
            size = static_cast<std::size_t>(end - data);
        }
        return size;
    });
    return offset;
}

/// Sets `output` to the JSON array `bytes` with spaces in place of line ends and tabs. With
/// `has_rows`, the commas between top-level items become line ends. Every byte keeps its offset.
void normalize_array_separators(std::string_view bytes, bool has_rows, std::string& output) {
    output = bytes;
    int depth = 0;
    char quote = 0;
    for (char& byte : output) {
        if (byte == '\n' || byte == '\r' || byte == '\t') {
            byte = ' ';
        } else if (quote != 0) {
            quote = byte == quote ? '\0' : quote;
        } else if (byte == '"' || byte == '\'') {
            quote = byte;
        } else if (byte == '[' || byte == ']') {
            depth += byte == '[' ? 1 : -1;
        } else if (byte == ',' && depth == 1 && has_rows) {
            byte = '\n';
        }
    }
}

/// Returns the byte that starts an escape in `encoding`, or 0 if `encoding` has no escapes.
char get_escape_byte(FieldEncoding encoding) {
    switch (encoding) {
    case FieldEncoding::csv_quoted: return '"';
    case FieldEncoding::json_string: return '\\';
    default: return '\0';
    }
}

} // namespace

std::string_view decode_field(std::string_view bytes, FieldEncoding encoding,
                              std::string& storage) {
    if (encoding == FieldEncoding::json_cells || encoding == FieldEncoding::json_rows) {
        normalize_array_separators(bytes, encoding == FieldEncoding::json_rows, storage);
        return storage;
    }
    if (const char escape = get_escape_byte(encoding); escape != 0 && bytes.contains(escape)) {
        unescape_text(bytes, escape, storage);
        return storage;
    }
    return bytes;
}

std::size_t find_encoded_offset(std::string_view bytes, FieldEncoding encoding,
                                std::size_t text_offset) {
    std::string text;
    const char escape = get_escape_byte(encoding);
    return escape != 0 ? unescape_text(bytes, escape, text, text_offset) : text_offset;
}

} // namespace cli
