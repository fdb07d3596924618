#include "input/maps.hpp"

#include "text/characters.hpp"
#include "text/names.hpp"

#include <utility>

namespace cli {
namespace {

/// Returns `{` for an object, `[` for an array, `"` for a string, and 0 for any other JSON value.
char get_json_type_tag(const Document& document, NodeIndex node) {
    const Node& value = document.nodes[node];
    if (value.encoding == FieldEncoding::json_unquoted) {
        return '\0';
    }
    const bool is_array =
        value.encoding == FieldEncoding::json_cells || value.encoding == FieldEncoding::json_rows;
    return value.is_container() || is_array ? document.bytes[value.offset] : '"';
}

} // namespace

FieldSummary summarize_node(const Document& document, NodeIndex node) {
    if (document.nodes[node].kind == NodeKind::null) {
        return {ContentKind::null};
    }
    std::string storage;
    return summarize_field(document.nodes[node].is_text_value() ? document.get_text(node, storage)
                                                                : "");
}

std::optional<NodeIndex> find_grid_field(const Document& document, NodeIndex node) {
    for (const NodeIndex end = document.nodes[node].end; node < end; ++node) {
        if (document.nodes[node].kind == NodeKind::field &&
            summarize_node(document, node).is_grid_like()) {
            return node;
        }
    }
    return std::nullopt;
}

bool is_map(const Document& document, NodeIndex object) {
    const auto has_puzzle_or_answer_name = [&document](NodeIndex member) {
        const std::string_view key = document.get_key(member);
        return classify_name(key) >= NameClass::puzzle || is_reference_word(key);
    };
    if (document.delimiter != 0 ||
        std::ranges::any_of(document.get_children(object), has_puzzle_or_answer_name)) {
        return false;
    }
    std::string_view previous_stem;              // the previous key without its trailing digits
    std::string_view grid_key;                   // the key of the grid in the first container
    std::size_t matching_container_count = 0;    // containers whose first grid has `grid_key`
    std::vector<ContentKind> other_member_kinds; // of the remaining members that have a grid
    for (const NodeIndex member : document.get_children(object)) {
        const std::optional<NodeIndex> field = find_grid_field(document, member);
        if (!field) {
            continue;
        }
        const std::string_view key = document.get_key(member);
        const std::string_view stem = remove_final_digits(key);
        if ((stem != key && stem == std::exchange(previous_stem, stem)) || is_digit_sequence(key) ||
            matching_container_count > 2) {
            return true;
        }
        grid_key = matching_container_count == 0 ? document.get_key(*field) : grid_key;
        if (field != member && document.get_key(*field) == grid_key &&
            document.nodes[member].kind != NodeKind::conversation) {
            ++matching_container_count;
        } else {
            other_member_kinds.push_back(summarize_node(document, member).content);
        }
    }
    const auto full_grid_count = std::ranges::count(other_member_kinds, ContentKind::full_grid);
    const auto unfinished_grid_count =
        std::ranges::count(other_member_kinds, ContentKind::unfinished_grid);
    // Two containers and another grid may be one record (a reference solution, an answer and a
    // puzzle), so three containers are required in that case.
    return matching_container_count >= (other_member_kinds.empty() ? 2U : 3U) ||
           (std::min(full_grid_count, unfinished_grid_count) == 0 &&
            full_grid_count + unfinished_grid_count >= 3);
}

std::vector<NodeIndex> get_map_records(const Document& document, NodeIndex object) {
    const std::optional<NodeIndex> field = find_grid_field(document, object);
    NodeIndex first_record = field.value_or(object);
    while (field && document.nodes[first_record].parent != object) {
        first_record = document.nodes[first_record].parent;
    }
    std::vector<NodeIndex> records;
    for (const NodeIndex member : document.get_children(object)) {
        const char type = get_json_type_tag(document, member);
        if (document.nodes[member].kind == NodeKind::null ||
            is_digit_sequence(document.get_key(member)) ||
            (field ? type == get_json_type_tag(document, first_record) : type != '\0') ||
            find_grid_field(document, member) ||
            (type == '"' && is_no_answer_message(document.get_bytes(member)))) {
            records.push_back(member);
        }
    }
    return records;
}

} // namespace cli
