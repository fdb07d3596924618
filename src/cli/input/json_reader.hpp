// Splits a JSON file into documents.
#pragma once

#include "input/json.hpp"

namespace cli {

/// Moves `offset` past white space, and consumes comments and code fences. Returns the next byte,
/// which is then at `offset`, or `std::nullopt` at the end of input.
std::optional<char> skip_to_json_token(InputBuffer& input, std::size_t& offset);

/// Consumes and yields each top-level value. For a top-level array of objects, yields its items
/// instead. While the generator is suspended, the caller may consume whole documents from `input`.
Documents read_json_documents(InputBuffer& input);

} // namespace cli
