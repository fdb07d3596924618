#include "input/json_reader.hpp"

#include "text/characters.hpp"
#include "text/names.hpp"

namespace cli {
namespace {

/// Returns true if `offset` starts an array whose first item is an object, and not a message of an
/// LLM conversation.
bool is_list_of_objects(InputBuffer& input, std::size_t offset) {
    if (input.peek_byte(offset) != '[') {
        return false;
    }
    do {
        ++offset;
    } while (is_space(input.peek_byte(offset)));
    Document item;
    return input.peek_byte(offset) == '{' &&
           (!parse_json(input, offset, item) || !item.is_chat_turn(Document::root));
}

/// Moves `offset` to the next item. At the end of the list, consumes `]` and returns false.
bool advance_to_next_list_item(InputBuffer& input, std::size_t& offset) {
    const bool has_comma = skip_to_json_token(input, offset) == ',';
    offset += has_comma ? 1 : 0;
    const std::optional<char> byte = skip_to_json_token(input, offset);
    if (byte == ']') {
        input.consume_bytes(std::exchange(offset, 0) + 1);
        return false;
    }
    if (!byte || !has_comma) {
        throw RecordError{byte ? "invalid JSON: a comma is missing before this item"
                               : "invalid JSON: the input ends before the list is closed",
                          input.get_position(offset)};
    }
    return true;
}

/// Consumes the invalid value at `offset`. Stops at the next nonblank line that is indented no more
/// than that value and does not start with `}` or `]`.
void skip_invalid_value(InputBuffer& input, std::size_t offset) {
    const std::size_t column_offset = input.get_position(offset).column - 1;
    // If `column_offset > offset`, an earlier value on this line was consumed. The indentation is
    // then unknown, so `max_indentation` is 0.
    const std::size_t max_indentation = column_offset <= offset ? column_offset : 0;
    do {
        offset = input.read_line(offset).next;
        for (std::size_t count = 0;
             count < max_indentation && std::string_view(" \t").contains(input.peek_byte(offset));
             ++count) {
            ++offset;
        }
    } while (std::string_view(" \t\r\n}]").contains(input.peek_byte(offset)));
    input.consume_bytes(offset);
}

} // namespace

std::optional<char> skip_to_json_token(InputBuffer& input, std::size_t& offset) {
    while (input.ensure_byte(offset)) {
        const char byte = input.peek_byte(offset);
        if (is_space(byte)) {
            ++offset;
            continue;
        }
        if (!may_start_comment_or_code_fence(byte) && byte != byte_order_mark[0]) {
            return byte;
        }
        const LineSpan line = input.read_line(offset);
        const std::string_view text = line.get_text(input.get_bytes());
        if (text.starts_with(byte_order_mark)) {
            offset += byte_order_mark.size();
        } else if (is_comment(text) || is_code_fence(text)) {
            input.consume_bytes(line.next);
            offset = 0;
        } else {
            return byte;
        }
    }
    return std::nullopt;
}

Documents read_json_documents(InputBuffer& input) {
    input.size_limit = document_size_limit;
    std::expected<Document, RecordError> result;
    Document& document = *result;
    for (bool is_in_list = false;;) {
        std::size_t offset = 0;
        is_in_list = is_in_list && advance_to_next_list_item(input, offset);
        if (!skip_to_json_token(input, offset)) {
            co_return;
        }
        document.is_first_array_item = !is_in_list && is_list_of_objects(input, offset);
        if (document.is_first_array_item) {
            input.consume_bytes(std::exchange(offset, 0) + 1);
            is_in_list = skip_to_json_token(input, offset).has_value();
        }
        const std::expected<std::size_t, ParseError> end = parse_json(input, offset, document);
        if (end) {
            input.consume_bytes(*end);
            co_yield result;
            continue;
        }
        RecordError error{end.error().message, input.get_position(end.error().offset)};
        const LineSpan first_line = find_line(input.get_bytes(), offset);
        const bool is_multiline = end.error().offset > first_line.end;
        if (is_in_list || (is_multiline && input.peek_byte(offset) == '[')) {
            throw std::move(error); // the start of the next item is unknown
        }
        if (is_multiline && input.peek_byte(first_line.next, '{') == '{') { // truncated JSON Lines
            error = {"invalid JSON: incomplete value at the end of the line",
                     input.get_position(first_line.end)};
        }
        co_yield std::unexpected(error);
        skip_invalid_value(input, offset);
    }
}

} // namespace cli
