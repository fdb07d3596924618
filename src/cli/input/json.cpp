#include "input/json.hpp"

#include "text/characters.hpp"
#include "text/tokens.hpp"

namespace cli {
namespace {

// An array of `min_row_cell_count` to `max_row_cell_count` cells is a row, perhaps malformed. A
// shorter array is an ordinary list, and a longer array is a grid, also perhaps malformed.
constexpr std::size_t min_row_cell_count = 4;
constexpr std::size_t max_row_cell_count = 24;

/// Returns true if `text` may be one cell, valid or not: at most one byte, `NA` or `NaN` in any
/// letter case, or at most three bytes without a letter.
bool is_cell_string(std::string_view text) {
    return text.size() <= 1 || equals_any_ignoring_case(text, {"na", "nan"}) ||
           (text.size() <= 3 && std::ranges::none_of(text, is_letter));
}

/// Returns true for a string such as `"375428619"` or `"3 7 . | . 2 8 | . . ."`.
bool is_row_string(std::string_view text) {
    const auto is_non_cell_letter = [](char byte) {
        return is_letter(byte) && !is_cell_symbol(byte);
    };
    if (text.size() >= sudoku::cell_count || std::ranges::any_of(text, is_non_cell_letter)) {
        return false;
    }
    const auto count = static_cast<std::size_t>(std::ranges::count_if(text, is_cell_symbol));
    return count >= min_row_cell_count && count <= max_row_cell_count;
}

// NOLINTBEGIN(misc-no-recursion): JSON nests at most 100 deep
/// Syntax errors are thrown as `ParseError`, and caught in `parse_json`.
class JsonParser {
public:
    JsonParser(InputBuffer& input, std::size_t offset, Document& document)
        : input_(input), document_(document), nodes_(document.nodes), offset_(offset) {}

    std::size_t parse_document() {
        parse_value({}, 0);
        return offset_;
    }

private:
    char peek_byte() { return input_.peek_byte(offset_); }

    char skip_spaces() {
        char byte = 0;
        while (is_space(byte = peek_byte())) {
            ++offset_;
        }
        return byte;
    }

    /// Throws a `ParseError` whose message quotes the `token_size` bytes at `offset_`.
    [[noreturn]] void throw_syntax_error(std::string_view expected, std::size_t token_size = 1) {
        const std::string_view rest = input_.get_bytes().substr(offset_);
        const std::string found =
            rest.empty() ? "the end of input" : quote_text(rest.substr(0, token_size));
        throw ParseError{
            concatenate("invalid JSON: found ", found, " where ", expected, " should be"), offset_};
    }

    /// Reads a string, and returns the offset of its content, which ends at `offset_ - 1`.
    std::size_t read_string() {
        const char quote = peek_byte();
        const std::size_t begin = ++offset_;
        for (bool is_escaped = true; is_escaped; ++offset_) {
            offset_ = input_.read_until(offset_, quote, '\n', '\r');
            if (peek_byte() != quote) {
                throw ParseError{"invalid JSON: the string has no closing quote", begin - 1};
            }
            const std::size_t backslash_count =
                offset_ - 1 - input_.get_bytes().find_last_not_of('\\', offset_ - 1);
            is_escaped = backslash_count % 2 == 1;
        }
        return begin;
    }

    /// Reads a string, a number, a Boolean or `null`.
    void read_scalar(Node& node) {
        std::size_t begin = offset_;
        std::size_t end = 0;
        if (const char byte = peek_byte(); byte == '"' || byte == '\'') {
            begin = read_string();
            end = offset_ - 1;
            node.encoding = FieldEncoding::json_string;
        } else {
            while (is_json_number_byte(peek_byte()) || is_letter(peek_byte())) {
                ++offset_;
            }
            end = offset_;
            const std::string_view token = input_.get_bytes().substr(begin, end - begin);
            if (token.empty() || skip_json_number_or_literal(token, 0) != token.size()) {
                offset_ = begin;
                throw_syntax_error("a value", std::max(token.size(), 1UZ));
            }
            node.encoding = FieldEncoding::json_unquoted;
            node.kind = token == "null" || token == "None" || token == "NaN" ? NodeKind::null
                                                                             : NodeKind::field;
        }
        node.offset = static_cast<std::uint32_t>(begin);
        node.size = static_cast<std::uint32_t>(end - begin);
    }

    /// Moves to a container's next item. Returns false after its closing bracket.
    bool advance_to_next_item(char closing_bracket, bool is_first) {
        char byte = skip_spaces();
        if (!is_first && byte != closing_bracket) {
            if (byte != ',') {
                throw_syntax_error(concatenate("',' or '", closing_bracket, "'"));
            }
            ++offset_;
            byte = skip_spaces();
        }
        offset_ += byte == closing_bracket ? 1 : 0;
        return byte != closing_bracket;
    }

    /// If the array has at least `min_row_cell_count` items and all are cells, consumes them and
    /// returns their count. Otherwise restores `offset_` and returns 0. An array of only `null` or
    /// `""` must have exactly 81 items; if `may_be_row`, 9 items are also accepted.
    std::size_t try_read_cell_array(bool may_be_row) {
        const std::size_t begin = offset_;
        std::size_t count = 0;
        bool has_nonempty_cell = false;
        bool is_cell = true;
        for (; is_cell && advance_to_next_item(']', count == 0); ++count) {
            Node item;
            is_cell = peek_byte() != '[' && peek_byte() != '{';
            if (is_cell) {
                read_scalar(item);
                const std::string_view text = input_.get_bytes().substr(item.offset, item.size);
                is_cell = item.encoding == FieldEncoding::json_unquoted || is_cell_string(text);
                has_nonempty_cell |= item.kind != NodeKind::null && item.size != 0;
            }
        }
        if (is_cell && count >= min_row_cell_count &&
            (has_nonempty_cell || (may_be_row && count == sudoku::side) ||
             count == sudoku::cell_count)) {
            return count;
        }
        offset_ = begin;
        return 0;
    }

    /// Parses the items of the array `nodes_[index]`. Returns true if it is a row of a grid.
    bool parse_array(NodeIndex index, std::size_t depth) {
        if (const std::size_t cell_count =
                try_read_cell_array(depth > 0 && nodes_[nodes_[index].parent].is_list());
            cell_count != 0) {
            nodes_[index].encoding = FieldEncoding::json_cells;
            return cell_count <= max_row_cell_count;
        }
        nodes_[index].kind = NodeKind::list;
        std::size_t item_count = 0;
        std::size_t row_count = 0;
        std::size_t digit_count = 0;
        std::size_t array_count = 0;
        bool has_grid_sized_string = false;
        for (; advance_to_next_item(']', item_count == 0); ++item_count) {
            const auto item = static_cast<NodeIndex>(nodes_.size());
            array_count += peek_byte() == '[' ? 1UZ : 0UZ;
            row_count += parse_value({.parent = index}, depth + 1) ? 1UZ : 0UZ;
            digit_count += nodes_[item].size == 1 ? 1UZ : 0UZ;
            has_grid_sized_string |= nodes_[item].encoding == FieldEncoding::json_string &&
                                     nodes_[item].size >= sudoku::cell_count;
            if (nodes_[item].is_container() && document_.is_chat_turn(item)) {
                nodes_[index].kind = NodeKind::conversation;
            }
        }
        // Cells among which some are lists are a row or a grid with pencil marks.
        const bool has_pencil_marks =
            (item_count == sudoku::side || item_count == sudoku::cell_count) && digit_count > 0 &&
            digit_count + array_count == item_count;
        if ((2 * row_count > item_count || has_pencil_marks) && !has_grid_sized_string) {
            nodes_.resize(index + 1);
            nodes_[index].kind = NodeKind::field;
            nodes_[index].encoding =
                has_pencil_marks ? FieldEncoding::json_cells : FieldEncoding::json_rows;
        }
        return has_pencil_marks && item_count == sudoku::side;
    }

    void parse_object(NodeIndex index, std::size_t depth) {
        nodes_[index].kind = NodeKind::object;
        for (bool is_first = true; advance_to_next_item('}', is_first); is_first = false) {
            if (const char byte = peek_byte(); byte != '"' && byte != '\'' && !is_digit(byte)) {
                throw_syntax_error("a quoted key");
            }
            Node key;
            read_scalar(key);
            const auto key_index = static_cast<std::uint32_t>(document_.keys.size());
            document_.keys.emplace_back(decode_field(
                input_.get_bytes().substr(key.offset, key.size), key.encoding, key_storage_));
            if (skip_spaces() != ':') {
                throw_syntax_error("':'");
            }
            ++offset_;
            skip_spaces();
            parse_value({.key_index = key_index, .parent = index}, depth + 1);
        }
        nodes_[index].end = static_cast<NodeIndex>(nodes_.size());
        document_.bytes = input_.get_bytes();
        if (document_.find_message_content(index)) {
            nodes_[index].kind = NodeKind::message;
        }
    }

    /// Parses the value at `offset_` into `node` and appends `node`. Returns true for a grid row.
    bool parse_value(Node node, std::size_t depth) {
        const auto index = static_cast<NodeIndex>(nodes_.size());
        const char byte = peek_byte();
        if (byte != '[' && byte != '{') {
            read_scalar(node);
            node.end = index + 1;
            nodes_.push_back(node);
            return node.encoding == FieldEncoding::json_string && node.key_index == 0 &&
                   is_row_string(input_.get_bytes().substr(node.offset, node.size));
        }
        if (depth == max_json_depth) {
            throw ParseError{"JSON is nested more than 100 deep", offset_};
        }
        node.offset = static_cast<std::uint32_t>(offset_++);
        nodes_.push_back(node);
        bool is_row = false;
        if (byte == '[') {
            is_row = parse_array(index, depth);
        } else {
            parse_object(index, depth);
        }
        nodes_[index].size = static_cast<std::uint32_t>(offset_) - node.offset;
        nodes_[index].end = static_cast<NodeIndex>(nodes_.size());
        return is_row;
    }

    InputBuffer& input_;
    Document& document_;
    std::vector<Node>& nodes_;
    std::size_t offset_;
    std::string key_storage_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::expected<std::size_t, ParseError> parse_json(InputBuffer& input, std::size_t offset,
                                                  Document& document) {

    document.start = input.get_position();
    document.keys.resize(1);
    document.nodes.clear();
    try {
        const std::size_t end = JsonParser(input, offset, document).parse_document();
        document.bytes = input.get_bytes().substr(0, end);
        return end;
    } catch (const ParseError& error) {
        document.bytes = input.get_bytes();
        return std::unexpected(error);
    }
}

} // namespace cli
