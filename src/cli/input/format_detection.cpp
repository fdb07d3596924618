#include "input/format_detection.hpp"

#include "input/json_reader.hpp"
#include "input/maps.hpp"
#include "text/characters.hpp"
#include "text/names.hpp"

namespace cli {
namespace {

void validate_signature_and_skip_bom(InputBuffer& input) {
    constexpr std::size_t signature_size = 4;
    input.ensure_byte(signature_size - 1);
    const std::string_view signature = input.get_bytes().substr(0, signature_size);
    if (signature.starts_with("\x1F\x8B") || signature.starts_with("PK\x03\x04")) {
        throw RecordError{"this is a gzip or zip file: unpack it first (save a spreadsheet as CSV)",
                          {1}};
    }
    if (signature.contains('\0') || signature.starts_with("\xFF\xFE") ||
        signature.starts_with("\xFE\xFF")) {
        throw RecordError{"this is a UTF-16 or binary file: save it as UTF-8 text", {1}};
    }
    if (signature.starts_with(byte_order_mark)) {
        input.consume_bytes(byte_order_mark.size());
    }
}

/// Moves `offset` past white space and `skipped_bytes`. Returns the next byte, or 0 at the end.
char skip_spaces_and_peek(InputBuffer& input, std::size_t& offset,
                          std::string_view skipped_bytes = {}) {
    while (is_space(input.peek_byte(offset)) || skipped_bytes.contains(input.peek_byte(offset))) {
        ++offset;
    }
    return input.peek_byte(offset);
}

/// Returns true if the array at `offset` contains a grid and should be parsed as JSON.
bool is_json_array_of_grids(InputBuffer& input, std::size_t offset, const InputOptions& options) {
    input.size_limit = document_size_limit;
    Document document;
    const bool is_valid = parse_json(input, offset, document).has_value();
    if (is_valid && document.nodes.size() == 1 && options.columns.empty()) {
        // If the array is a single grid, use `Format::text`, so that prose or other grids may
        // follow it. Exception: without `--grade`, an array whose first line is only `[` is JSON.
        const std::string_view text = document.get_bytes(Document::root);
        if (contains_grid(text) &&
            (options.grade || trim_spaces(find_line(text, 0).get_text(text)) != "[")) {
            return false;
        }
    }
    document.nodes[Document::root].end = static_cast<NodeIndex>(document.nodes.size());
    return find_grid_field(document, Document::root).has_value();
}

/// Returns true if the value at `offset` is a single-member object and no second object follows.
bool is_sole_object_with_single_member(InputBuffer& input, std::size_t offset) {
    Document document;
    std::expected<std::size_t, ParseError> end = parse_json(input, offset, document);
    return end && document.nodes[Document::root].kind == NodeKind::object &&
           document.get_children(Document::root).size() == 1 &&
           skip_spaces_and_peek(input, *end) != '{';
}

bool is_json(InputBuffer& input, const InputOptions& options) {
    const std::uint64_t start_offset = input.get_file_offset();
    std::size_t begin = 0;
    const std::optional<char> first_byte = skip_to_json_token(input, begin);
    const bool follows_comment_or_code_fence = input.get_file_offset() != start_offset;
    if (first_byte == '{' && follows_comment_or_code_fence && options.grade &&
        options.role == FileRole::answers && is_sole_object_with_single_member(input, begin)) {
        // An object such as `{"solution": ...}` in a code block is part of a free-form answer.
        return false;
    }
    std::size_t offset = begin;
    if (skip_spaces_and_peek(input, offset, "[") == '{') {
        // A brace may also open a C initializer.
        return std::string_view("\"'}").contains(skip_spaces_and_peek(input, ++offset));
    }
    return offset != begin && is_json_array_of_grids(input, begin, options);
}

} // namespace

DetectedFormat detect_format(InputBuffer& input, const InputOptions& options) {
    validate_signature_and_skip_bom(input);
    if (options.format && options.format != Format::table) {
        return {*options.format};
    }
    input.set_checkpoint();
    const bool is_json_input = !options.format && is_json(input, options);
    input.restore_checkpoint();
    if (is_json_input) {
        return {Format::json};
    }
    input.size_limit = {record_size_limit.byte_count,
                        "found no complete grid or header in the first 16 MiB, or a line longer "
                        "than that; use --format to skip format detection"};
    std::optional<TableSchema> schema = detect_table(input, options);
    input.size_limit = record_size_limit;
    return {schema ? Format::table : Format::text, std::move(schema).value_or(TableSchema{})};
}

} // namespace cli
