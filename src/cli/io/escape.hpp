// Escapes untrusted text for messages, terminals and JSON.
#pragma once

#include <string>
#include <string_view>

namespace cli {

/// Returns `text` with control characters and invalid UTF-8 bytes written as `\xNN`.
std::string escape_text(std::string_view text);

/// Returns `text` escaped, truncated after 24 bytes, and in single quotes.
std::string quote_text(std::string_view text);

/// Returns `name` escaped. A name over 255 bytes becomes `...` and its last 255 bytes.
std::string escape_file_name(std::string_view name);

/// Returns `text` as a JSON string, including the quotes. Invalid UTF-8 becomes U+FFFD.
std::string quote_json(std::string_view text);

} // namespace cli
