#include "input/json_reader.hpp"

#include "sudoku/grid.hpp"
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
        throw RecordError{byte
                              ? "invalid JSON: a comma is missing before " + quote_text({&*byte, 1})
                              : "invalid JSON: the input ends before the list is closed",
                          input.get_position(offset)};
    }
    return true;
}

/// Returns `end`, the offset after a top-level value that starts with `first_byte`, if its line
/// ends there or continues with a comment or a value of the same type.
std::expected<std::size_t, ParseError> check_value_end(InputBuffer& input, std::size_t end,
                                                       char first_byte) {
    std::size_t offset = end;
    while (input.peek_byte(offset) == ' ' || input.peek_byte(offset) == '\t') {
        ++offset;
    }
    const char byte = input.peek_byte(offset, '\n');
    if (is_space(byte) || may_start_comment_or_code_fence(byte) ||
        (byte == first_byte && !is_digit(byte))) {
        return end;
    }
    return std::unexpected<ParseError>(
        {"invalid JSON: found " + quote_text({&byte, 1}) + " after a value", offset});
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
    char previous_first_byte = '{';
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
        const char first_byte = input.peek_byte(offset);
        std::expected<std::size_t, ParseError> end = parse_json(input, offset, document);
        // What is left of a line that lost its start may begin with a value, as `7, "grid": ...`
        // does.
        if (end && !is_in_list &&
            (first_byte != previous_first_byte || *end - offset < sudoku::cell_count)) {
            end = check_value_end(input, *end, first_byte);
            document.bytes = input.get_bytes().substr(0, end.value_or(0));
        }
        if (end) {
            previous_first_byte = first_byte;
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
