#include "input/format_detection.hpp"

#include "input/field_list.hpp"
#include "input/json_reader.hpp"
#include "text/characters.hpp"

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
        throw RecordError{"this is a UTF-16 or binary file, which starts with " +
                              quote_text(signature) + ": save it as UTF-8 text",
                          {1}};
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

/// Returns true if `document` may have both a response and a reference solution.
bool has_several_answer_fields(const Document& document) {
    FieldList fields;
    fields.add_document(document);
    return std::ranges::count_if(fields.groups, [](const FieldGroup& field) {
               return field.summary.has_any_full_grid || field.name_class == NameClass::response;
           }) > 1;
}

bool is_json(InputBuffer& input, const InputOptions& options, bool may_be_submission) {
    const InputBuffer::Checkpoint checkpoint(input);
    std::size_t begin = 0;
    if (may_be_submission) { // in which a heading or a code fence is part of the answer
        skip_spaces_and_peek(input, begin);
    } else {
        skip_to_json_token(input, begin);
    }
    std::size_t offset = begin;
    if (skip_spaces_and_peek(input, offset, "[") == '{') {
        // A brace may also open a C initializer.
        return std::string_view("\"'}").contains(skip_spaces_and_peek(input, ++offset));
    }
    return offset != begin && is_json_array_of_grids(input, begin, options);
}

} // namespace

DetectedFormat detect_format(InputBuffer& input, const InputOptions& options,
                             std::string_view path) {
    validate_signature_and_skip_bom(input);
    const bool is_free_form = options.has_free_form_answers();
    const std::string_view extension =
        is_free_form && !options.format ? path.substr(std::min(path.rfind('.'), path.size())) : "";
    const bool may_be_submission =
        is_free_form && !equals_any_ignoring_case(extension, {".csv", ".tsv"});
    if (options.format == Format::json ||
        equals_any_ignoring_case(extension, {".json", ".jsonl", ".ndjson"}) ||
        (!options.format &&
         is_json(input, options, may_be_submission && options.columns.empty()))) {
        return {Format::json};
    }
    input.size_limit = {record_size_limit.byte_count,
                        "found no complete grid or header in the first 16 MiB, or a line longer "
                        "than that; use --format to skip format detection"};
    const std::optional<TableSchema> schema = options.format == Format::text
                                                  ? std::nullopt
                                                  : detect_table(input, options, may_be_submission);
    input.size_limit = record_size_limit;
    if (schema) {
        return {Format::table, false, *schema};
    }

    return {Format::text, may_be_submission};
}

void load_free_form_text(InputBuffer& input, bool allows_json) {
    input.size_limit = document_size_limit;
    while (input.read_more()) {
    }
    const std::string_view text = input.get_bytes();
    std::optional<LineSpan> other_line; // the first line that is not JSON
    bool follows_object = false;
    Document document;
    for (LineSpan line; !allows_json && !(line = find_line(text, line.next)).is_eof();) {
        const std::string_view trimmed_line = trim_spaces(line.get_text(text));
        if (trimmed_line.empty()) {
            continue;
        }
        const bool may_be_json = trimmed_line[0] == '{' || trimmed_line[0] == '[';
        const std::size_t end =
            may_be_json ? parse_json(input, get_offset(text, trimmed_line), document).value_or(0)
                        : 0;
        const bool is_object = end != 0 && trimmed_line[0] == '{';
        if (end != 0 && ((is_object && follows_object) || has_several_answer_fields(document))) {
            const LineSpan cause = other_line.value_or(line);
            throw RecordError{concatenate("the line ", quote_text(cause.get_text(text)),
                                          " is not JSON, but line ",
                                          input.get_position(line.begin).line,
                                          " has JSON records: remove it, or use --format text to "
                                          "grade the file as one answer"),
                              input.get_position(cause.begin)};
        }
        follows_object = is_object;
        other_line = end == 0 ? other_line.value_or(line) : other_line;
        line = end > line.end ? find_line(text, end) : line;
    }
}

} // namespace cli
