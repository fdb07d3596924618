// Converts the bytes of a CSV or JSON field to its text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

/// How `decode_field` converts a field's bytes to text.
enum class FieldEncoding : std::uint8_t {
    plain,         ///< unchanged: an unquoted CSV field
    csv_quoted,    ///< each doubled quote becomes one quote
    json_string,   ///< backslash escapes are decoded
    json_unquoted, ///< unchanged: a number, a Boolean or `null`
    json_cells,    ///< an array of cells, which becomes one line
    json_rows,     ///< an array of rows, which becomes one line per row
};

/// Returns the decoded text. The result is either `bytes` or a view of `storage`.
std::string_view decode_field(std::string_view bytes, FieldEncoding encoding, std::string& storage);

/// Returns the offset in `bytes` of the text that `decode_field` puts at `text_offset`.
std::size_t find_encoded_offset(std::string_view bytes, FieldEncoding encoding,
                                std::size_t text_offset);

} // namespace cli
